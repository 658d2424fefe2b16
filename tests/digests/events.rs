//! What the rules decide under each preset, bit for bit.

use std::collections::BTreeMap;

use footpace::sim::Scenario;
use footpace::{Frame, Preset, Rules, TorsoBlend, Trigger, Walker, World};

use crate::support::random_play;
use crate::support::stride::{self, Ground, Stride};

pub fn all() -> impl Iterator<Item = (String, Vec<u8>)> {
    Preset::ALL.iter().flat_map(|&preset| {
        let rules = Rules::preset(preset);
        let scripted = Scenario::all().into_iter().map(move |scenario| {
            let bytes = decided(&preset.into(), scenario.world(), scenario.frames());
            (format!("events/{preset}/{}", scenario.name()), bytes)
        });
        let random = (0..).zip(random_play::TRIGGERS).map(move |(seed, trigger)| {
            let rules = rules.edit().trigger(trigger).build().unwrap();
            let poses = random_play::poses(seed, 2000);
            // The second character has its velocity estimated.
            let frames = poses
                .iter()
                .flat_map(|pose| [(0, pose.frame()), (1, pose.keys.position(pose.position))]);
            (format!("events/{preset}/random-{trigger:?}"), decided(&rules, World::METRIC, frames))
        });
        let gaits = [Stride::WALK, Stride::RUN, Stride { feet: stride::FOUR, ..Stride::CREEP }];
        let by_feet = (0..).zip(gaits).map(move |(number, gait)| {
            let gait = Stride { turning: 0.5, ground: Ground::Slope(0.2), ..gait };
            let rules = Rules::preset(preset).edit().trigger(Trigger::Plant).build().unwrap();
            let frames = gait.frames(47.0, 6.0).map(|frame| (0, frame));
            (format!("events/{preset}/feet-{number}"), decided(&rules, World::METRIC, frames))
        });
        scripted.chain(random).chain(by_feet)
    })
}

/// Each decision with its event, the torso's weights, and the states that a game would then save.
fn decided(rules: &Rules, world: World, frames: impl Iterator<Item = (u64, Frame)>) -> Vec<u8> {
    let (mut characters, mut bytes) = (BTreeMap::new(), Vec::new());
    for (number, frame) in frames {
        let (walker, torso) = characters
            .entry(number)
            .or_insert_with(|| (Walker::new(world), TorsoBlend::new(world)));
        for decision in walker.advance(rules, &frame).decisions() {
            let all = (number, decision.time_s(), decision.reason(), decision.event());
            bytes = postcard::to_extend(&all, bytes).unwrap();
        }
        let weights = torso.advance(rules, &frame).map(|weights| weights.moving());
        bytes = postcard::to_extend(&weights, bytes).unwrap();
    }
    postcard::to_extend(&characters, bytes).unwrap()
}
