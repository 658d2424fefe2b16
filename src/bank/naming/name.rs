//! What a file's name and its folders' names say together.

use std::collections::BTreeSet;

use super::clues::{Clues, DeclaredNames};
use super::vocabulary::{Meaning, Pair, Rank};
use crate::bank::TakeLabel;
use crate::{EventKind, Foot, Surface};

pub(super) struct Name<'a> {
    pub folder_path: &'a str,
    pub file: Clues,
    /// Innermost first.
    pub folders: Vec<Clues>,
}

impl<'a> Name<'a> {
    pub fn read(path: &'a str, declared: &DeclaredNames) -> Self {
        let (folder_path, file) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let folders = folder_path.rsplit('/').map(|name| Clues::read(name, declared)).collect();
        Self { folder_path, file: Clues::read(stem, declared), folders }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Clues> {
        std::iter::once(&self.file).chain(&self.folders)
    }

    pub fn unknown_words(&self) -> BTreeSet<&str> {
        self.parts().flat_map(|part| &part.unknown_words).map(|(word, _)| word.as_str()).collect()
    }

    /// The folders whose names are no titles: `Music`, but not `Acme Music Footsteps`.
    pub fn plain_folders(&self) -> impl Iterator<Item = &Clues> {
        self.folders.iter().filter(|f| f.unknown_words.is_empty() && !f.has(Meaning::Pack))
    }

    /// The word that says that the file holds many steps.
    pub fn sequence_word(&self) -> Option<&str> {
        let mut parts = std::iter::once(&self.file).chain(self.plain_folders());
        parts.find_map(|part| part.word_for(Meaning::Sequence))
    }

    /// The innermost that is plainly a surface. `ladder/wood_1` is a ladder all the same.
    pub fn known_surface(&self) -> Option<Surface> {
        let at_least = |least, depth| {
            self.parts()
                .take(depth)
                .find_map(|part| part.surface.filter(|(_, rank)| *rank >= least))
        };
        let (surface, _) = at_least(Rank::Movement, 2)
            .or_else(|| at_least(Rank::Material, usize::MAX))
            .or_else(|| at_least(Rank::Vague, usize::MAX))?;
        Some(surface)
    }

    /// The innermost words that mean nothing else.
    pub fn new_surface(&self, vendor_words: &BTreeSet<&str>) -> Option<Surface> {
        let folders = self.folders.iter().filter(|folder| !folder.has(Meaning::Pack));
        std::iter::once(&self.file).chain(folders).find_map(|part| {
            let words = part.unknown_words.iter().map(|(word, _)| word.as_str());
            let name = words.filter(|w| !vendor_words.contains(w)).collect::<Vec<_>>().join("_");
            (1..=name.len()).rev().find_map(|end| Surface::new(name.get(..end)?).ok())
        })
    }

    /// One label, or two for a take that serves both fore or both hind feet.
    pub fn labels(&self, surface: Surface, letters_are_feet: bool) -> Vec<TakeLabel> {
        // A title such as `kenney-impact-sounds` says nothing about the takes inside.
        let is_plain = |folder: &&Clues| {
            let names_surface = |(word, _): &(String, bool)| surface.name().contains(word.as_str());
            !folder.has(Meaning::Pack) && folder.unknown_words.iter().all(names_surface)
        };
        let folders = || self.folders.iter().filter(is_plain);
        // `Steps and Scuffs` holds both.
        let kind_of = |folder: &Clues| {
            let is_list = folder.is_mark() && folder.all_words().any(|word| word == "and");
            folder.kind().filter(|&kind| !(is_list && kind == EventKind::Scuff))
        };
        let folder_kind = folders().find_map(kind_of).filter(|&kind| {
            let is_sorted_by_gait = matches!(kind, EventKind::Scuff | EventKind::Stroke);
            (self.file.gait().is_none() || is_sorted_by_gait)
                && (kind != EventKind::Impact || !self.file.is_about_feet())
        });
        let parts = || std::iter::once(&self.file).chain(folders());
        let kind = self.file.kind().or(folder_kind).unwrap_or(EventKind::Step);
        // The rules put every stroke on `wade`.
        let is_in_water = self.known_surface().is_none_or(|surface| surface == Surface::WATER);
        let surface =
            if kind == EventKind::Stroke && is_in_water { Surface::WADE } else { surface };
        let foot = parts().find_map(|part| part.foot(letters_are_feet));
        let feet = match parts().find_map(Clues::pair) {
            None => vec![foot],
            Some(pair) => {
                let sides = foot.map_or(vec![Foot::Left, Foot::Right], |side| vec![side]);
                sides.into_iter().map(|side| Some(side.of_pair(pair == Pair::Hind))).collect()
            }
        };
        let gait = parts().find_map(Clues::gait);
        feet.into_iter().map(|foot| TakeLabel { surface, kind, gait, foot }).collect()
    }
}

/// Unknown words in names that already have a surface, so they cannot be one.
pub(super) fn words_beside_surfaces<'a>(
    names: impl Iterator<Item = &'a Name<'a>>,
) -> BTreeSet<&'a str> {
    let mut words = BTreeSet::new();
    for name in names.filter(|name| name.known_surface().is_some()) {
        // Not those after the surface: `wood_bridge` leaves `bridge` free to be a surface.
        let before = name.parts().flat_map(|part| &part.unknown_words).filter(|(_, after)| !after);
        words.extend(before.map(|(word, _)| word.as_str()));
    }
    words
}
