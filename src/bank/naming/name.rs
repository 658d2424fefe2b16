//! What a file's name and its folders' names say together.

use std::collections::BTreeSet;

use super::clues::{Clues, DeclaredNames};
use super::vocabulary::{Meaning, Rank};
use crate::bank::TakeLabel;
use crate::{EventKind, Surface};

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

    fn parts(&self) -> impl Iterator<Item = &Clues> {
        std::iter::once(&self.file).chain(&self.folders)
    }

    pub fn unknown_words(&self) -> BTreeSet<&str> {
        self.parts().flat_map(|part| &part.unknown_words).map(|(word, _)| word.as_str()).collect()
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

    pub fn label(&self, surface: Surface, letters_are_feet: bool) -> TakeLabel {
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
