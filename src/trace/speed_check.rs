//! Telling from its speeds that a trace is in the other world.

use std::collections::HashMap;

use crate::file::FileError;
use crate::movement::{Frame, World, length};

// All speeds here are in the trace's own units a second.

/// Far beyond anyone on foot in metres, and only the slowest walk in Source units.
const TOO_FAST_FOR_METRES: f32 = 50.0;
/// A trace with no `support` column does not tell a fall from a run along −Y, but by its speed.
const TOO_FAST_FOR_A_FALL: f32 = 100.0;
/// A sprint in metres, and a crawl in Source units.
const TOO_SLOW_FOR_UNITS: f32 = 15.0;
const MOVING: f32 = 1.0;
/// Fewer fast samples in a row are a teleport or a shove.
const LEAST_STREAK: u32 = 3;
/// Enough to refuse on without reading to the end.
const CONCLUSIVE_SAMPLES: u64 = 500;
/// A position that stays for longer is a character at rest, not a wait for the network.
const LONGEST_HOLD_S: f64 = 0.25;
const MAX_CHARACTERS_FOLLOWED: usize = 1024;

const USE_SOURCE: &str = "for Source units pass `--world source`, or make the first line \
    `# footpace trace 1 world=source`; `--world metric` keeps it in metres";

#[derive(Clone, Debug, Default)]
pub(super) struct SpeedCheck {
    trails: HashMap<u64, Trail>,
    frames: u64,
    moving: u64,
    too_fast: u64,
    too_fast_in_streaks: u64,
    /// The line and the speed to quote.
    example: Option<(u64, f32)>,
    /// Of speeds on the ground and run speeds.
    top_speed: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Trail {
    /// The last distinct position, and when it first came.
    place: Option<(f64, [f32; 3])>,
    streak: u32,
}

impl SpeedCheck {
    pub fn observe(
        &mut self,
        world: World,
        line: u64,
        character: u64,
        frame: &Frame,
    ) -> Result<(), FileError> {
        self.frames += 1;
        let run_speed = frame.run_speed.unwrap_or_default();
        // After likely movement, it is more probably a power-up.
        if world == World::METRIC && run_speed > TOO_FAST_FOR_METRES && self.moving == 0 {
            let cause = format!("a run_speed of {run_speed} m/s is unlikely; {USE_SOURCE}");
            return Err(FileError::new(cause).at_line(line));
        }
        self.top_speed = self.top_speed.max(run_speed);
        if self.trails.len() >= MAX_CHARACTERS_FOLLOWED && !self.trails.contains_key(&character) {
            self.trails.clear();
        }
        let trail = self.trails.entry(character).or_default();
        let Some(velocity) = trail.velocity_on_foot(frame) else { return Ok(()) };

        let [x, y, z] = velocity;
        let speed = length(velocity);
        let is_too_fast =
            length([x, y.max(0.0), z]) > TOO_FAST_FOR_METRES || -y > TOO_FAST_FOR_A_FALL;
        trail.streak = if is_too_fast { trail.streak.saturating_add(1) } else { 0 };
        self.moving += u64::from(speed > MOVING);
        self.too_fast += u64::from(is_too_fast);
        self.too_fast_in_streaks += u64::from(trail.streak >= LEAST_STREAK);
        self.top_speed = self.top_speed.max(speed);
        if is_too_fast && self.example.is_none_or(|(_, quoted)| speed > quoted) {
            self.example = Some((line, speed));
        }
        match self.too_fast_in_streaks >= CONCLUSIVE_SAMPLES {
            true => self.verdict(world),
            false => Ok(()),
        }
    }

    /// Refuses a metric trace in which much of the movement is too fast.
    pub fn verdict(&self, world: World) -> Result<(), FileError> {
        // A trace of a few rows has no room for a streak.
        let is_always = self.too_fast == self.frames;
        let is_typical = self.too_fast_in_streaks * 4 > self.moving;
        match self.example {
            Some((line, speed)) if world == World::METRIC && (is_always || is_typical) => {
                let cause = format!("{speed:.0} m/s on foot is unlikely; {USE_SOURCE}");
                Err(FileError::new(cause).at_line(line))
            }
            _ => Ok(()),
        }
    }

    /// Only a doubt, as a trace in Source units may well be of a slow drift.
    pub fn doubt(&self, world: World) -> Option<FileError> {
        let is_slow = self.moving > 0 && self.top_speed < TOO_SLOW_FOR_UNITS;
        (world == World::SOURCE && is_slow).then(|| {
            FileError::new(format!(
                "no speed is over {:.1} Source units a second; for metres pass `--world metric`",
                self.top_speed
            ))
        })
    }
}

impl Trail {
    /// Relative to the ground; `None` if the frame says nothing of it.
    fn velocity_on_foot(&mut self, frame: &Frame) -> Option<[f32; 3]> {
        if !frame.support.is_on_foot() || frame.teleport || frame.restart {
            *self = Self::default();
            return None;
        }
        let velocity =
            frame.velocity.or_else(|| self.velocity_to(frame.time_s, frame.position?))?;
        Some(std::array::from_fn(|axis| velocity[axis] - frame.ground_velocity[axis]))
    }

    fn velocity_to(&mut self, time_s: f64, position: [f32; 3]) -> Option<[f32; 3]> {
        let place = self.place;
        if let Some((since_s, _)) = place.filter(|(_, from)| *from == position) {
            return (time_s - since_s > LONGEST_HOLD_S).then_some([0.0; 3]);
        }
        self.place = Some((time_s, position));
        let (since_s, from) = place?;
        let dt_s = time_s - since_s;
        (dt_s > 0.0).then(|| std::array::from_fn(|i| (position[i] - from[i]) / dt_s as f32))
    }
}
