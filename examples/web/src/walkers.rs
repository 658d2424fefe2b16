//! The rules, on the game's thread: frames in, decisions and a trace out.

use std::collections::BTreeMap;

use footpace::trace::TraceWriter;
use footpace::{Event, Frame, Reason, Rules, Support, Surface, Walker, Water, World};
use serde::{Deserialize, Serialize};

use crate::Result;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharacterFrame {
    character: u64,
    time_s: f64,
    position: [f32; 3],
    velocity: [f32; 3],
    surface: Option<Surface>,
    support: Option<Support>,
    water: Option<Water>,
    crouch: Option<bool>,
    crouched: Option<bool>,
    walk: Option<bool>,
    sprint: Option<bool>,
    jump: Option<bool>,
}

impl CharacterFrame {
    fn to_frame(&self) -> Frame {
        Frame::new(self.time_s)
            .position(self.position)
            .velocity(self.velocity)
            .surface(self.surface)
            .support(self.support.unwrap_or_default())
            .water(self.water.unwrap_or_default())
            .crouch(self.crouch.or(self.crouched).unwrap_or(false))
            .crouched(self.crouched.or(self.crouch).unwrap_or(false))
            .walk(self.walk.unwrap_or(false))
            .sprint(self.sprint.unwrap_or(false))
            .jump(self.jump.unwrap_or(false))
    }
}

#[derive(Serialize)]
pub struct CharacterDecision {
    character: u64,
    time_s: f64,
    position: [f32; 3],
    reason: Reason,
    explanation: &'static str,
    event: Option<Event>,
}

pub struct Walkers {
    rules: Rules,
    walkers: BTreeMap<u64, Walker>,
    writer: Option<TraceWriter<Vec<u8>>>,
}

impl Walkers {
    pub fn new(rules_toml: &str, traced: bool) -> Result<Self> {
        let writer = traced.then(|| TraceWriter::new(Vec::new(), World::METRIC)).transpose()?;
        Ok(Self { rules: Rules::from_toml(rules_toml)?, walkers: BTreeMap::new(), writer })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn advance(&mut self, frames: &[CharacterFrame]) -> Result<Vec<CharacterDecision>> {
        let mut decisions = Vec::new();
        for given @ &CharacterFrame { character, position, .. } in frames {
            let frame = given.to_frame();
            if let Some(writer) = &mut self.writer {
                writer.write(character, &frame)?;
            }
            // Numbered as on the command line, so that a replay staggers alike.
            let fresh = || Walker::new(World::METRIC).numbered(character);
            let walker = self.walkers.entry(character).or_insert_with(fresh);
            for decision in walker.advance(&self.rules, &frame).decisions() {
                let (time_s, reason, event) =
                    (decision.time_s(), decision.reason(), decision.event());
                let explanation = reason.explanation();
                decisions.push(CharacterDecision {
                    character,
                    time_s,
                    position,
                    reason,
                    explanation,
                    event,
                });
            }
        }
        Ok(decisions)
    }

    pub fn trace(&mut self) -> Result<&str> {
        let writer = self.writer.as_mut().ok_or("there is no trace: start with `traced`")?;
        writer.flush()?;
        Ok(str::from_utf8(writer.get_ref())?)
    }
}
