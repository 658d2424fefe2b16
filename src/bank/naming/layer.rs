//! What a layer's files are for. Their names mostly tell what makes the sound, and not the floor.

use std::collections::BTreeSet;

use super::clues::{Clues, DeclaredNames};
use super::name::Name;
use super::vocabulary::Rank;
use super::words::{regroup, split};
use super::{Guess, legs, lettered_folders};
use crate::Surface;
use crate::bank::Condition;
use crate::bank::label::UNNAMED_SURFACE;

/// In a step's name these imply a surface, but in a layer's they are the sound itself.
const SOUNDS: [&str; 3] = ["splash", "slosh", "clank"];

/// A guess for each of `paths`. `with_steps` are the surfaces of the pack's own takes.
pub(in crate::bank) fn guess_in_layer(
    paths: &[&str],
    condition: Condition,
    declared: &DeclaredNames,
    with_steps: &BTreeSet<Surface>,
) -> Vec<Guess> {
    // A pack's only surface plays everywhere, whatever it is called.
    let own = with_steps.iter().filter(|_| with_steps.len() > 1);
    let own =
        own.filter(|&&surface| !Surface::BUILT_IN.contains(&surface) && surface != UNNAMED_SURFACE);
    let floors = [declared, &own.map(|&s| (s.name().to_owned(), s)).collect::<Vec<_>>()].concat();
    let is_floor = |word: &str| match Clues::read(word, &[]).surface {
        None => true,
        Some(_) if SOUNDS.iter().any(|sound| word.starts_with(sound)) => false,
        Some((surface, rank)) => {
            let is_water = surface.is_water();
            rank > Rank::Vague && !(is_water && condition == Condition::Wet)
        }
    };
    let cleaned: Vec<_> = paths.iter().map(|path| with_words(path, is_floor)).collect();
    let mut names: Vec<_> = cleaned.iter().map(|path| Name::read(path, &floors)).collect();
    legs::read_four_feet(&mut names);
    let lettered = lettered_folders(&names);
    let is_known = |surface: &Surface| {
        Surface::BUILT_IN.contains(surface) || floors.iter().any(|(_, floor)| floor == surface)
    };
    let guesses = names.iter().zip(paths).map(|(name, path)| {
        // A declared name may hold a word that was taken out.
        let whole = Name::read(path, declared);
        let declared =
            whole.parts().find_map(|part| part.surface.filter(|s| s.1 == Rank::Declared));
        let surface =
            declared.map(|(surface, _)| surface).or(name.known_surface().filter(is_known));
        // Foliage is named after what is brushed against, whatever is underfoot.
        let surface =
            surface.filter(|_| condition != Condition::Foliage).unwrap_or(UNNAMED_SURFACE);
        let labels = name.labels(surface, !lettered.contains(name.folder_path));
        Guess { labels, unrelated: None, sequence: None, is_marked: false }
    });
    guesses.collect()
}

fn with_words(path: &str, is_kept: impl Fn(&str) -> bool) -> String {
    let (path, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    let parts = path.split('/').map(|part| {
        regroup(&split(part)).into_iter().filter(|word| is_kept(word)).collect::<Vec<_>>().join(" ")
    });
    format!("{}.{extension}", parts.collect::<Vec<_>>().join("/"))
}
