//! One repeating input, and how fast and how quiet it is.

use footpace::Frame;
use serde::Serialize;

use super::family::{Family, Shape};
use crate::audit::bench::{Bench, Rig, sounds};
use crate::audit::script::Script;

/// Near-silent is at most this many sounds in [`LISTEN_MS`].
pub const MOST_SOUNDS: usize = 1;
pub const LISTEN_MS: u32 = 20_000;
/// The start is not judged: it only gets the character up to speed, and into phase.
pub const WARM_UP_MS: u32 = 2000;
/// No hand holds a key for less.
pub const SHORTEST_PART_MS: i32 = 30;
pub const FASTEST_TURN_DEGREES_PER_S: i32 = 720;
const LONGEST_PART_MS: i32 = 8000;
/// Enough to rank two patterns by speed.
const GLANCE_MS: u32 = 1000;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub family: Family,
    pub shape: Shape,
    pub parts_ms: Vec<i32>,
    pub turn_degrees_per_s: i32,
    /// Plain running before the first cycle, which sets the phase.
    pub lead_in_ms: i32,
    pub rig: Rig,
}

#[derive(Serialize)]
pub struct CyclePart {
    pub ms: i32,
    pub keys: String,
    pub turn_degrees_per_s: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Travel {
    /// Straight-line distance over time, as a share of the character's run speed.
    pub share: f64,
    pub sounds: usize,
}

impl Pattern {
    pub fn is_playable(&self) -> bool {
        self.parts_ms.iter().all(|ms| (SHORTEST_PART_MS..=LONGEST_PART_MS).contains(ms))
            && self.turn_degrees_per_s.abs() <= FASTEST_TURN_DEGREES_PER_S
    }

    pub fn cycle(&self) -> Vec<CyclePart> {
        let sides = [("left", 1), ("right", -1)];
        let parts = |&(side, sign): &(&'static str, i32)| {
            self.shape.iter().zip(&self.parts_ms).map(move |(keys, &ms)| CyclePart {
                ms,
                keys: keys.replace("left", side),
                turn_degrees_per_s: sign * self.turn_degrees_per_s,
            })
        };
        sides[..if self.family.is_mirrored() { 2 } else { 1 }].iter().flat_map(parts).collect()
    }

    /// The script that [`Pattern::near_silent_travel`] judges.
    pub fn script(&self) -> Script {
        self.script_for(LISTEN_MS).0
    }

    /// How far it gets, unless it is heard too often. Most patterns are, so this stops early.
    pub fn near_silent_travel(&self, bench: &Bench) -> Option<Travel> {
        let (script, from_ms) = self.script_for(LISTEN_MS);
        let mut played = bench.play(self.rig, &script, from_ms);
        let (first, outcome) = played.next()?;
        let (mut last, mut heard) = (first, sounds(&outcome));
        for (frame, outcome) in played {
            (last, heard) = (frame, heard + sounds(&outcome));
            if heard > MOST_SOUNDS {
                return None;
            }
        }
        let speed_u_per_s = distance_u(&first, &last) / (last.get_time_s() - first.get_time_s());
        Some(Travel { share: speed_u_per_s / bench.run_speed_u_per_s(self.rig), sounds: heard })
    }

    /// The mean speed of a few cycles, which needs no rules and hardly depends on the phase.
    pub fn rough_speed_u_per_s(&self, bench: &Bench) -> f64 {
        let (script, from_ms) = self.script_for(GLANCE_MS);
        let mut frames =
            bench.frames(self.rig, &script).skip_while(|frame| frame.get_time_s() * 1e3 < from_ms);
        let (Some(first), Some(last)) = (frames.next(), frames.last()) else { return 0.0 };
        distance_u(&first, &last) / (last.get_time_s() - first.get_time_s())
    }

    /// Also gives the time from which to judge it. Whole cycles follow, so no part is favoured.
    fn script_for(&self, judged_ms: u32) -> (Script, f64) {
        let cycle = self.cycle().iter().fold(Script::default(), |script, part| {
            script.turn(part.ms.into(), &part.keys, part.turn_degrees_per_s)
        });
        let cycles_in = |ms: u32| (f64::from(ms) / cycle.duration_ms()).ceil() as u32;
        let script = Script::default()
            .hold(self.lead_in_ms.into(), "forward")
            .repeat(cycles_in(WARM_UP_MS) + cycles_in(judged_ms), &cycle);
        let from_ms = script.duration_ms() - f64::from(cycles_in(judged_ms)) * cycle.duration_ms();
        (script, from_ms)
    }
}

fn distance_u(from: &Frame, to: &Frame) -> f64 {
    let [from, to] = [from, to].map(|frame| frame.get_position().unwrap_or_default());
    libm::hypot((to[0] - from[0]).into(), (to[1] - from[1]).into())
}
