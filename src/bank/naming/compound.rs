//! A known surface inside a longer word, as in `metalbar` and `squeakywood`.

use super::vocabulary::{Meaning, Rank, meaning};
use crate::Surface;

/// A surface's word and the rest. Shorter, it is there by chance: `rocket`, `event`, `office`.
const MIN_LETTERS: usize = 7;
const MIN_OTHER_LETTERS: usize = 3;
const BY_CHANCE: [&str; 12] = [
    "textile",
    "reptile",
    "projectile",
    "thousand",
    "sandwich",
    "prevent",
    "product",
    "conduct",
    "service",
    "practice",
    "lattice",
    "concert",
];

/// The surface of which this one is a sort. The last word decides, as in `snowybrick`.
pub(in crate::bank) fn material_of(surface: Surface) -> Option<Surface> {
    let words = surface.name().rsplit('_').filter(|word| meaning(word).is_none());
    words.filter(|word| word.len() >= MIN_LETTERS && !BY_CHANCE.contains(word)).find_map(|word| {
        let others = MIN_OTHER_LETTERS..word.len();
        let endings = others.clone().map(|count| word.get(count..));
        let beginnings = others.map(|count| word.get(..word.len() - count));
        endings.chain(beginnings).find_map(|part| match meaning(part?)? {
            Meaning::Surface(name, rank) if rank > Rank::Vague => Some(Surface::named(name)),
            _ => None,
        })
    })
}
