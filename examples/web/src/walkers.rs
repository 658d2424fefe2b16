//! The rules, on the game's thread: frames in, decisions and a trace out.

use std::collections::BTreeMap;

use footpace::trace::TraceWriter;
use footpace::{Event, Frame, Reason, Rules, Support, Surface, Walker, Water, World};
use serde::{Deserialize, Serialize};

use crate::Result;

#[derive(Clone, Deserialize)]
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
    /// Every frame so far, if they are traced.
    past: Option<Vec<CharacterFrame>>,
}

impl Walkers {
    pub fn new(rules_toml: &str, traced: bool) -> Result<Self> {
        let rules = Rules::from_toml(rules_toml)?;
        Ok(Self { rules, walkers: BTreeMap::new(), past: traced.then(Vec::new) })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Traced characters go on as if these rules had always held, so that a replay under them agrees
    /// from here on.
    pub fn change(&mut self, rules_toml: &str) -> Result<&Rules> {
        self.rules = Rules::from_toml(rules_toml)?;
        if let Some(past) = self.past.take() {
            self.walkers.clear();
            self.decide(&past);
            self.past = Some(past);
        }
        Ok(&self.rules)
    }

    pub fn advance(&mut self, frames: &[CharacterFrame]) -> Vec<CharacterDecision> {
        if let Some(past) = &mut self.past {
            past.extend_from_slice(frames);
        }
        self.decide(frames)
    }

    fn decide(&mut self, frames: &[CharacterFrame]) -> Vec<CharacterDecision> {
        let mut decisions = Vec::new();
        for given @ &CharacterFrame { character, position, .. } in frames {
            let frame = given.to_frame();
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
        decisions
    }

    pub fn trace(&self) -> Result<String> {
        let mut writer = TraceWriter::new(Vec::new(), World::METRIC)?;
        for given in self.past.as_ref().ok_or("there is no trace: start with `traced`")? {
            writer.write(given.character, &given.to_frame())?;
        }
        writer.flush()?;
        Ok(str::from_utf8(writer.get_ref())?.into())
    }
}
