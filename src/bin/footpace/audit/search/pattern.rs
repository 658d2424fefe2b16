//! A family's shape with its timing: what the climb changes.

use super::cycle::{Cycle, FASTEST_TURN_DEGREES_PER_S, LONGEST_PART_MS, Part, SHORTEST_PART_MS};
use super::family::{Family, SWAP, Shape};
use crate::audit::bench::{Rig, WEAPON_FACTORS};

#[derive(Clone, Debug)]
pub struct Pattern {
    pub family: Family,
    pub shape: Shape,
    pub parts_ms: Vec<i32>,
    pub turn_degrees_per_s: i32,
    pub lead_in_ms: i32,
    pub rig: Rig,
}

impl Pattern {
    pub fn is_playable(&self) -> bool {
        self.parts_ms.iter().all(|ms| (SHORTEST_PART_MS..=LONGEST_PART_MS).contains(ms))
            && self.turn_degrees_per_s.abs() <= FASTEST_TURN_DEGREES_PER_S
    }

    pub fn cycle(&self) -> Cycle {
        let ([lightest, .., heaviest], own) = (WEAPON_FACTORS, self.rig.weapon_factor);
        let other = if own == lightest { heaviest } else { lightest };
        let swaps = self.shape.iter().any(|keys| keys.ends_with(SWAP));
        let part = |(keys, &ms): (&&str, &i32)| Part {
            ms,
            keys: keys.trim_end_matches(SWAP).to_owned(),
            turn_degrees_per_s: self.turn_degrees_per_s,
            weapon_factor: swaps.then_some(if keys.ends_with(SWAP) { other } else { own }),
        };
        let parts = self.shape.iter().zip(&self.parts_ms).map(part).collect();
        let cycle = Cycle { parts, lead_in_ms: self.lead_in_ms, rig: self.rig };
        if self.family.is_mirrored() { cycle.mirrored() } else { cycle }
    }
}
