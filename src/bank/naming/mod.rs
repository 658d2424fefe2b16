//! Working out what each file is for, from its name, its folders' names and its neighbours'.

mod clues;
mod compound;
mod further;
mod layer;
mod legs;
mod marks;
mod name;
mod order;
mod unrelated;
mod vocabulary;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use clues::{Clues, DeclaredNames};
pub(super) use compound::material_of;
pub(super) use layer::guess_in_layer;
use name::{Name, words_beside_surfaces};
pub(super) use order::{natural_order, without_format};
use vocabulary::Rank;

use super::TakeLabel;
use super::label::UNNAMED_SURFACE;

pub(super) struct Guess {
    /// One, or two for a take that serves a pair of four feet.
    pub labels: Vec<TakeLabel>,
    /// Why the file seems to be no footstep, if it does.
    pub unrelated: Option<String>,
    /// Why it is of no use unless it is cut up, if its name says that it is many steps.
    pub sequence: Option<String>,
    /// Its name, or a folder's, says outright that it is a footstep.
    pub is_marked: bool,
}

/// A guess for each of `paths`, whose parts are separated by `/`. `pack_name` is their folder's.
pub(super) fn guess(paths: &[&str], pack_name: &str, declared: &DeclaredNames) -> Vec<Guess> {
    let mut names: Vec<_> = paths.iter().map(|path| Name::read(path, declared)).collect();
    legs::read_four_feet(&mut names);
    let pack = Clues::read(pack_name, declared);
    let lettered_folders = lettered_folders(&names);
    let causes = unrelated::causes(&names, &pack);
    let steps = names.iter().zip(&causes).filter(|(_, cause)| cause.is_none());
    let steps: Vec<_> = steps.map(|(name, _)| name).collect();
    let vendor_words = vendor_words(&steps);
    let pack_surface = pack.surface.filter(|(_, rank)| *rank > Rank::Vague).map(|(s, _)| s);
    let surface_of = |name: &Name| {
        let surface = name.known_surface().or_else(|| name.new_surface(&vendor_words));
        surface.or(pack_surface).unwrap_or(UNNAMED_SURFACE)
    };
    let singles = steps.iter().filter(|name| name.sequence_word().is_none());
    let further = further::judge(singles.map(|&name| (name, surface_of(name))));
    let guesses = names.iter().zip(causes).map(|(name, cause)| Guess {
        labels: name.labels(surface_of(name), !lettered_folders.contains(name.folder_path)),
        unrelated: cause.or_else(|| further(name)),
        sequence: name.sequence_word().map(unrelated::no_single_step),
        is_marked: name.parts().any(Clues::is_mark),
    });
    guesses.collect()
}

fn lettered_folders<'a>(names: &[Name<'a>]) -> BTreeSet<&'a str> {
    names.iter().filter(|name| name.file.is_lettered).map(|name| name.folder_path).collect()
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
