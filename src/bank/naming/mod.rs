//! Working out what each file is for, from its name, its folders' names and its neighbours'.

mod clues;
mod order;
mod unrelated;
mod vocabulary;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use clues::{Clues, DeclaredNames};
pub(super) use order::{natural_order, without_format};
pub(super) use vocabulary::synonyms;
use vocabulary::{Meaning, Rank};

use super::TakeLabel;
use super::builder::UNNAMED_SURFACE;
use crate::{EventKind, Surface};

pub(super) struct Guess {
    pub label: TakeLabel,
    /// Why the file seems to be no footstep, if it does.
    pub unrelated: Option<String>,
}

struct Name<'a> {
    folder_path: &'a str,
    file: Clues,
    /// Innermost first.
    folders: Vec<Clues>,
}

/// A guess for each of `paths`, whose parts are separated by `/`. `pack_name` is their folder's.
pub(super) fn guess(paths: &[&str], pack_name: &str, declared: &DeclaredNames) -> Vec<Guess> {
    let names: Vec<_> = paths.iter().map(|path| Name::read(path, declared)).collect();
    let lettered_folders: BTreeSet<_> =
        names.iter().filter(|name| name.file.is_lettered).map(|name| name.folder_path).collect();
    let causes = unrelated::causes(&names);
    let steps = names.iter().zip(&causes).filter(|(_, cause)| cause.is_none());
    let vendor_words = vendor_words(&steps.map(|(name, _)| name).collect::<Vec<_>>());
    let pack_surface = Clues::read(pack_name, declared).surface;
    let pack_surface = pack_surface.filter(|(_, rank)| *rank > Rank::Vague).map(|(s, _)| s);
    let guesses = names.iter().zip(causes).map(|(name, unrelated)| {
        let surface = name.known_surface().or_else(|| name.new_surface(&vendor_words));
        let surface = surface.or(pack_surface).unwrap_or(UNNAMED_SURFACE);
        let label = name.label(surface, !lettered_folders.contains(name.folder_path));
        Guess { label, unrelated }
    });
    guesses.collect()
}

impl<'a> Name<'a> {
    fn read(path: &'a str, declared: &DeclaredNames) -> Self {
        let (folder_path, file) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let folders = folder_path.rsplit('/').map(|name| Clues::read(name, declared)).collect();
        Self { folder_path, file: Clues::read(stem, declared), folders }
    }

    fn parts(&self) -> impl Iterator<Item = &Clues> {
        std::iter::once(&self.file).chain(&self.folders)
    }

    fn unknown_words(&self) -> BTreeSet<&str> {
        self.parts().flat_map(|part| &part.unknown_words).map(|(word, _)| word.as_str()).collect()
    }

    /// The innermost that is plainly a surface. `ladder/wood_1` is a ladder all the same.
    fn known_surface(&self) -> Option<Surface> {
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
    fn new_surface(&self, vendor_words: &BTreeSet<&str>) -> Option<Surface> {
        let folders = self.folders.iter().filter(|folder| !folder.has(Meaning::Pack));
        std::iter::once(&self.file).chain(folders).find_map(|part| {
            let words = part.unknown_words.iter().map(|(word, _)| word.as_str());
            let name = words.filter(|w| !vendor_words.contains(w)).collect::<Vec<_>>().join("_");
            (1..=name.len()).rev().find_map(|end| Surface::new(name.get(..end)?).ok())
        })
    }

    fn label(&self, surface: Surface, letters_are_feet: bool) -> TakeLabel {
        // A title such as `kenney-impact-sounds` says nothing about the takes inside.
        let is_plain = |folder: &&Clues| {
            let names_surface = |(word, _): &(String, bool)| surface.name().contains(word.as_str());
            !folder.has(Meaning::Pack) && folder.unknown_words.iter().all(names_surface)
        };
        let folders = || self.folders.iter().filter(is_plain);
        let folder_kind = folders().find_map(Clues::kind).filter(|&kind| {
            self.file.gait().is_none() && (kind != EventKind::Impact || !self.file.is_about_feet())
        });
        let parts = || std::iter::once(&self.file).chain(folders());
        TakeLabel {
            surface,
            kind: self.file.kind().or(folder_kind).unwrap_or(EventKind::Step),
            gait: parts().find_map(Clues::gait),
            foot: parts().find_map(|part| part.foot(letters_are_feet)),
        }
    }
}

/// Unknown words in names that already have a surface, so they cannot be one.
fn words_beside_surfaces<'a>(names: impl Iterator<Item = &'a Name<'a>>) -> BTreeSet<&'a str> {
    let mut words = BTreeSet::new();
    for name in names.filter(|name| name.known_surface().is_some()) {
        // Not those after the surface: `wood_bridge` leaves `bridge` free to be a surface.
        let before = name.parts().flat_map(|part| &part.unknown_words).filter(|(_, after)| !after);
        words.extend(before.map(|(word, _)| word.as_str()));
    }
    words
}

/// The words that name a vendor or a pack, and so are left out of new surfaces' names.
fn vendor_words<'a>(names: &[&'a Name<'a>]) -> BTreeSet<&'a str> {
    let mut words = words_beside_surfaces(names.iter().copied());
    let distinct: BTreeSet<_> = names.iter().map(|name| name.unknown_words()).collect();
    let mut counts = BTreeMap::<&str, usize>::new();
    distinct.iter().flatten().for_each(|word| *counts.entry(word).or_default() += 1);
    // What every name shares tells none apart, unless for some it is all that there is.
    counts.retain(|_, count| *count == distinct.len());
    if distinct.iter().all(|own| own.len() > counts.len()) {
        words.extend(counts.into_keys());
    }
    words
}
