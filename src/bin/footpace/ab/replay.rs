//! Runs both rule sets over an input, with each frame placed where the clips have it.

use std::collections::HashMap;

use footpace::offline::Timeline;
use footpace::{
    Decision, Event, Frame, Outcome, Rules, Surface, TorsoBlend, TorsoWeights, Walker, Water,
};

use super::takes::{Situation, Takes};
use crate::input::Input;

/// One frame under both rule sets.
pub struct Replayed<'a> {
    pub character: u64,
    pub frame: &'a Frame,
    /// A, then B.
    pub sides: [Side; 2],
    takes: &'a Takes,
    since_water_s: f64,
}

/// What one rule set made of a frame.
pub struct Side {
    pub outcome: Outcome,
    pub torso: TorsoWeights,
    /// Seconds into the clip, which is not game time after a level restart.
    pub clip_time_s: f64,
    /// How often game time has gone back so far.
    pub splices: u64,
}

impl Side {
    pub fn is_in_clip(&self) -> bool {
        self.clip_time_s >= 0.0
    }
}

impl Replayed<'_> {
    pub fn is_in_clips(&self) -> bool {
        self.sides.iter().any(Side::is_in_clip)
    }

    pub fn stand_in(&self, side: usize, event: &Event) -> Option<Surface> {
        self.takes.stand_in(side, self.character, event)
    }

    pub fn has_other_takes(&self, event: &Event) -> bool {
        self.takes.differ(event, Situation::of(self.character, self.frame, self.since_water_s))
    }

    /// A step can lie a little before the frame that decided it.
    pub fn clip_time_of(&self, side: usize, decision: &Decision) -> f64 {
        self.sides[side].clip_time_s + (decision.time_s() - self.frame.get_time_s())
    }
}

pub struct Replay<'a> {
    pub input: &'a Input,
    pub rules: &'a [Rules; 2],
    pub takes: &'a Takes,
    /// The game time at which the clips begin.
    pub from_s: f64,
}

impl Replay<'_> {
    /// Visits every frame, also those before the clips begin.
    pub fn run(&self, mut visit: impl FnMut(&Replayed)) -> anyhow::Result<()> {
        let world = self.input.world();
        let mut states = [(); 2].map(|()| (Timeline::new(self.from_s), HashMap::new()));
        let mut last_water_s = HashMap::new();
        for row in self.input.frames()? {
            let (character, frame) = row?;
            let sides = [0, 1].map(|side| {
                let (rules, (timeline, characters)) = (&self.rules[side], &mut states[side]);
                let (walker, torso) = characters.entry(character).or_insert_with(|| {
                    (Walker::new(world).numbered(character), TorsoBlend::new(world))
                });
                Side {
                    outcome: walker.advance(rules, &frame),
                    torso: torso.advance(rules, &frame).unwrap_or_default(),
                    clip_time_s: timeline.place(character, &frame, rules),
                    splices: timeline.splices(),
                }
            });
            let time_s = frame.get_time_s();
            if frame.get_water() != Water::Dry || frame.get_surface() == Some(Surface::WATER) {
                last_water_s.insert(character, time_s);
            }
            let since_water_s =
                last_water_s.get(&character).map_or(f64::INFINITY, |it| (time_s - it).abs());
            visit(&Replayed { character, frame: &frame, sides, takes: self.takes, since_water_s });
        }
        Ok(())
    }
}
