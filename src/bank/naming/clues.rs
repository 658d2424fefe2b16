//! What one name, of a file or of a folder, says by itself.

use super::vocabulary::{Meaning, Pair, Rank, meaning};
use super::words::{regroup, split};
use crate::{EventKind, Foot, Gait, Surface};

/// Names from `bank.toml`, each with the surface that it stands for.
pub(in crate::bank) type DeclaredNames = [(String, Surface)];

#[derive(Default)]
pub(super) struct Clues {
    pub surface: Option<(Surface, Rank)>,
    /// Each with whether it comes after the surface.
    pub unknown_words: Vec<(String, bool)>,
    /// The first word, if it could be a vendor's.
    pub prefix: Option<String>,
    pub is_numbered: bool,
    /// Has the letter J alone, so the takes here are lettered and L is no foot.
    pub is_lettered: bool,
    words: Vec<(String, Meaning)>,
}

impl Clues {
    pub fn read(name: &str, declared: &DeclaredNames) -> Self {
        let mut clues = Self::default();
        let mut words = split(name);
        clues.take_declared(&mut words, declared);
        let mut words = regroup(&words);
        clues.take_declared(&mut words, declared);
        let could_be_prefix = |word: &&String| {
            word.starts_with(char::is_alphabetic)
                && matches!(meaning(word), None | Some(Meaning::Filler))
        };
        clues.prefix = words.first().filter(could_be_prefix).cloned();
        for word in words {
            match meaning(&word) {
                Some(Meaning::Surface(name, rank)) => {
                    if clues.surface.is_none_or(|(_, best)| rank > best) {
                        clues.surface = Some((Surface::named(name), rank));
                    }
                }
                Some(meaning) => clues.words.push((word, meaning)),
                None if word.starts_with(char::is_numeric) => clues.is_numbered = true,
                None if word.len() == 1 => clues.is_lettered |= word == "j",
                None => clues.unknown_words.push((word, clues.surface.is_some())),
            }
        }
        // `footstep_cloth` is a step on cloth.
        if clues.has(Meaning::Step) && clues.surface.is_none() {
            let others = clues.words.iter().filter(|(_, meaning)| *meaning == Meaning::OtherSound);
            clues.unknown_words.extend(others.map(|(word, _)| (word.clone(), false)));
        }
        clues
    }

    /// Finds the longest declared name, and takes its words out so that they mean nothing else.
    fn take_declared(&mut self, words: &mut Vec<String>, declared: &DeclaredNames) {
        let found = declared.iter().filter_map(|(name, surface)| {
            let name = split(name);
            let start = words.windows(name.len().max(1)).position(|window| window == name)?;
            Some((start..start + name.len(), *surface))
        });
        if let (None, Some((range, surface))) = (self.surface, found.max_by_key(|(r, _)| r.len())) {
            words.drain(range);
            self.surface = Some((surface, Rank::Declared));
        }
    }

    /// Gives a word the meaning that the rest of the pack shows it to have.
    pub fn redefine(&mut self, word: &str, meaning: Meaning) {
        if self.all_words().any(|own| own == word) {
            self.unknown_words.retain(|(own, _)| own != word);
            self.words.retain(|(own, _)| own != word);
            self.words.push((word.to_owned(), meaning));
        }
    }

    /// Apart from surfaces, numbers and lone letters.
    pub fn all_words(&self) -> impl Iterator<Item = &str> {
        let unknown = self.unknown_words.iter().map(|(word, _)| word.as_str());
        unknown.chain(self.words.iter().map(|(word, _)| word.as_str()))
    }

    /// The unknown words that say what else the sound is. Before a surface, one is a vendor's or an adjective.
    pub fn further_words(&self) -> impl Iterator<Item = &str> {
        let further =
            self.unknown_words.iter().filter(|(_, after)| *after || self.surface.is_none());
        further.map(|(word, _)| word.as_str())
    }

    pub fn word_for(&self, meaning: Meaning) -> Option<&str> {
        self.words.iter().find(|(_, other)| *other == meaning).map(|(word, _)| word.as_str())
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.word_for(meaning).is_some()
    }

    /// `Jump_Land` is a landing.
    pub fn kind(&self) -> Option<EventKind> {
        let named = EventKind::ALL.iter().copied().filter(|&kind| self.has(Meaning::Kind(kind)));
        named.max_by_key(|kind| match kind {
            EventKind::Step | EventKind::Late | EventKind::Scuff | EventKind::Stroke => 0,
            EventKind::Jump => 1,
            EventKind::Landing => 2,
            EventKind::Impact => 3,
        })
    }

    /// `CrouchWalk` is a crouch, but `Walk and Run` is neither.
    pub fn gait(&self) -> Option<Gait> {
        let has = |gait| self.has(Meaning::Gait(gait));
        let by_precedence: [_; Gait::ALL.len()] =
            [Gait::Crouch, Gait::Sprint, Gait::Run, Gait::Walk];
        let gait = by_precedence.into_iter().find(|&gait| has(gait));
        gait.filter(|&gait| matches!(gait, Gait::Crouch | Gait::Walk) || !has(Gait::Walk))
    }

    pub fn foot(&self, letters_are_feet: bool) -> Option<Foot> {
        self.words.iter().rev().find_map(|(word, meaning)| match meaning {
            Meaning::Foot(foot) if letters_are_feet || word.len() > 1 => Some(*foot),
            _ => None,
        })
    }

    pub fn pair(&self) -> Option<Pair> {
        [Pair::Fore, Pair::Hind].into_iter().find(|&pair| self.has(Meaning::Pair(pair)))
    }

    /// Whether the name says outright that these are footsteps.
    pub fn is_mark(&self) -> bool {
        self.has(Meaning::Step) || Gait::ALL.iter().any(|&gait| self.has(Meaning::Gait(gait)))
    }

    /// Whether the name says that feet made the sound. Anything can make an impact, or scrape.
    pub fn is_about_feet(&self) -> bool {
        self.has(Meaning::Step)
            || self.gait().is_some()
            || matches!(self.kind(), Some(EventKind::Jump | EventKind::Landing))
            || self
                .word_for(Meaning::Kind(EventKind::Scuff))
                .is_some_and(|w| w.starts_with("scuff"))
    }
}
