//! Runs both rule sets over an input, with each frame placed where the clips have it.

use std::collections::HashMap;

use footpace::offline::Timeline;
use footpace::{Decision, Frame, Outcome, Rules, TorsoBlend, Walker};

use crate::input::Input;

/// One frame under one rule set.
pub struct Replayed<'a> {
    /// 0 for A, 1 for B.
    pub side: usize,
    pub character: u64,
    pub frame: &'a Frame,
    pub outcome: Outcome,
    /// The torso's moving weight.
    pub moving: f32,
    /// Seconds into the clip, which is not game time after a level restart.
    pub clip_time_s: f64,
}

impl Replayed<'_> {
    /// A step can lie a little before the frame that decided it.
    pub fn clip_time_of(&self, decision: &Decision) -> f64 {
        self.clip_time_s + (decision.time_s() - self.frame.get_time_s())
    }
}

pub struct Replay<'a> {
    pub input: &'a Input,
    pub rules: &'a [Rules; 2],
    /// The game time at which the clips begin.
    pub from_s: f64,
}

impl Replay<'_> {
    /// Visits the frames that are in the clips. Earlier ones only go through the rules.
    pub fn run(&self, mut visit: impl FnMut(&Replayed)) -> anyhow::Result<()> {
        let world = self.input.world();
        let mut sides = [(); 2].map(|()| (Timeline::new(self.from_s), HashMap::new()));
        for row in self.input.frames()? {
            let (character, frame) = row?;
            for (side, (timeline, characters)) in sides.iter_mut().enumerate() {
                let rules = &self.rules[side];
                let (walker, torso) = characters.entry(character).or_insert_with(|| {
                    (Walker::new(world).numbered(character), TorsoBlend::new(world))
                });
                let outcome = walker.advance(rules, &frame);
                let moving = torso.advance(rules, &frame).unwrap_or_default().moving();
                let clip_time_s = timeline.place(character, &frame, rules);
                if clip_time_s >= 0.0 {
                    visit(&Replayed {
                        side,
                        character,
                        frame: &frame,
                        outcome,
                        moving,
                        clip_time_s,
                    });
                }
            }
        }
        Ok(())
    }
}
