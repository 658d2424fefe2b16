//! The words for four feet that mean something else unless the pack has the whole set.

use std::collections::BTreeSet;

use super::name::Name;
use super::vocabulary::{Meaning, Pair};
use crate::Foot;

const FEET: [Foot; 4] = [Foot::LeftFore, Foot::RightFore, Foot::LeftHind, Foot::RightHind];
/// Each in the order of `FEET`. By itself, `LF` is a left foot and `RR` a round robin.
const INITIALS: [[&str; 4]; 6] = [
    ["lf", "rf", "lh", "rh"],
    ["lf", "rf", "lb", "rb"],
    ["lf", "rf", "lr", "rr"],
    ["fl", "fr", "hl", "hr"],
    ["fl", "fr", "bl", "br"],
    ["fl", "fr", "rl", "rr"],
];

pub(super) fn read_four_feet(names: &mut [Name]) {
    let parts = || names.iter().flat_map(Name::parts);
    let words: BTreeSet<_> = parts().flat_map(|part| part.all_words()).collect();
    let initials = INITIALS.iter().find(|set| set.iter().all(|word| words.contains(word)));
    let mut meanings: Vec<_> =
        initials.into_iter().flatten().copied().zip(FEET.map(Meaning::Foot)).collect();
    // `step_back` and `step_front` are a biped's.
    let is_leg = |name: &Name| {
        name.unknown_words().contains("back") && name.parts().any(|part| part.foot(true).is_some())
    };
    let has_hind = words.contains("hind") || words.contains("rear") || names.iter().any(is_leg);
    if has_hind && (words.contains("front") || words.contains("fore")) {
        let [fore, hind] = [Pair::Fore, Pair::Hind].map(Meaning::Pair);
        meanings.extend([("front", fore), ("rear", hind), ("back", hind)]);
    }
    for name in names {
        for part in std::iter::once(&mut name.file).chain(&mut name.folders) {
            meanings.iter().for_each(|&(word, meaning)| part.redefine(word, meaning));
        }
    }
}
