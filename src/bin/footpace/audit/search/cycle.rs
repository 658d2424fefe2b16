//! An input that repeats, and how fast and how quiet it is.

use footpace::Frame;
use serde::Serialize;

use crate::audit::bench::{Bench, Rig, sounds};
use crate::audit::script::Script;

/// Near-silent is at most this many sounds in [`LISTEN_MS`].
pub const MOST_SOUNDS: usize = 1;
pub const LISTEN_MS: u32 = 20_000;
/// The start is not judged: it only gets the character up to speed, and into phase.
const WARM_UP_MS: u32 = 2000;
/// No hand holds a key for less.
pub const SHORTEST_PART_MS: i32 = 30;
pub const LONGEST_PART_MS: i32 = 8000;
pub const FASTEST_TURN_DEGREES_PER_S: i32 = 720;
/// Enough to rank two cycles by speed.
const GLANCE_MS: u32 = 1000;

#[derive(Clone, Debug)]
pub struct Cycle {
    pub parts: Vec<Part>,
    /// Plain running before the first cycle, which sets the phase.
    pub lead_in_ms: i32,
    pub rig: Rig,
}

#[derive(Clone, Debug, Serialize)]
pub struct Part {
    pub ms: i32,
    pub keys: String,
    pub turn_degrees_per_s: i32,
    /// In a cycle that changes weapon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon_factor: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Travel {
    /// Straight-line distance over time, as a share of the character's run speed.
    pub share: f64,
    pub sounds: usize,
}

impl Cycle {
    /// Followed by its mirror image, which keeps the course straight.
    pub fn mirrored(mut self) -> Self {
        fn other_side(key: &str) -> &str {
            match key {
                "left" => "right",
                "right" => "left",
                key => key,
            }
        }
        let mirror = |part: &Part| Part {
            keys: part.keys.split(' ').map(other_side).collect::<Vec<_>>().join(" "),
            turn_degrees_per_s: -part.turn_degrees_per_s,
            ..*part
        };
        self.parts.extend(self.parts.iter().map(mirror).collect::<Vec<_>>());
        self
    }

    /// The script that [`Cycle::travel`] judges.
    pub fn script(&self) -> Script {
        self.script_for(LISTEN_MS).0
    }

    /// How far it gets, unless it makes more sounds than this. Most cycles do, so this stops early.
    pub fn travel(&self, bench: &Bench, most_sounds: usize) -> Option<Travel> {
        let (script, from_ms) = self.script_for(LISTEN_MS);
        let mut played = bench.play(self.rig, &script, from_ms);
        let (first, outcome) = played.next()?;
        let (mut last, mut heard) = (first, sounds(&outcome));
        for (frame, outcome) in played {
            (last, heard) = (frame, heard + sounds(&outcome));
            if heard > most_sounds {
                return None;
            }
        }
        let share = speed_u_per_s(&first, &last) / self.run_speed_u_per_s(bench);
        Some(Travel { share, sounds: heard })
    }

    /// With the lightest weapon that it uses, since a player could sneak with that one throughout.
    fn run_speed_u_per_s(&self, bench: &Bench) -> f64 {
        let lightest = self.parts.iter().filter_map(|part| part.weapon_factor).reduce(f64::max);
        let weapon_factor = lightest.unwrap_or(self.rig.weapon_factor);
        bench.run_speed_u_per_s(Rig { weapon_factor, ..self.rig })
    }

    /// The mean speed of a few cycles, which needs no rules and hardly depends on the phase.
    pub fn rough_speed_u_per_s(&self, bench: &Bench) -> f64 {
        let (script, from_ms) = self.script_for(GLANCE_MS);
        let mut frames =
            bench.frames(self.rig, &script).skip_while(|frame| frame.get_time_s() * 1e3 < from_ms);
        let (Some(first), Some(last)) = (frames.next(), frames.last()) else { return 0.0 };
        speed_u_per_s(&first, &last)
    }

    /// Also gives the time from which to judge it. Whole cycles follow, so no part is favoured.
    fn script_for(&self, judged_ms: u32) -> (Script, f64) {
        let cycle = self.parts.iter().fold(Script::default(), |script, part| {
            let Part { ms, keys, turn_degrees_per_s, weapon_factor } = part;
            script.turn_with_weapon((*ms).into(), keys, *turn_degrees_per_s, *weapon_factor)
        });
        let cycles_in = |ms: u32| (f64::from(ms) / cycle.duration_ms()).ceil() as u32;
        let script = Script::default()
            .hold(self.lead_in_ms.into(), "forward")
            .repeat(cycles_in(WARM_UP_MS) + cycles_in(judged_ms), &cycle);
        let from_ms = script.duration_ms() - f64::from(cycles_in(judged_ms)) * cycle.duration_ms();
        (script, from_ms)
    }
}

fn speed_u_per_s(from: &Frame, to: &Frame) -> f64 {
    let seconds = to.get_time_s() - from.get_time_s();
    let [from, to] = [from, to].map(|frame| frame.get_position().unwrap_or_default());
    libm::hypot((to[0] - from[0]).into(), (to[1] - from[1]).into()) / seconds
}
