//! Rollback and saved games: a cloned or serialised character carries on as it would have.

mod damage;
mod replay;
mod version_1;
mod version_2;
mod version_3;
mod version_4;
mod version_5;

use crate::support::random_play;
use crate::support::stride::{self, Stride};
use footpace::{Decision, Frame, Preset, Rules, TorsoBlend, TorsoWeights, Walker};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Character {
    walker: Walker,
    torso: TorsoBlend,
}

impl Character {
    fn new() -> Self {
        Self { walker: Walker::default().numbered(5), torso: TorsoBlend::new(Default::default()) }
    }

    fn play(&mut self, rules: &Rules, frames: &[Frame]) -> Vec<(Vec<Decision>, TorsoWeights)> {
        let advance = |frame| {
            self.torso.advance(rules, frame);
            (self.walker.advance(rules, frame).decisions().collect(), self.torso.weights())
        };
        frames.iter().map(advance).collect()
    }
}

/// Random play that goes by turns with sound frames, positions only, and a stuck position.
fn frames(seed: u64, count: usize) -> Vec<Frame> {
    let poses = random_play::poses(seed, count);
    let frame = |(index, pose): (usize, &random_play::Pose)| match index / 100 % 4 {
        1 => pose.keys.position(pose.position),
        3 => pose.frame().position(poses[index / 8 * 8].position),
        _ => pose.frame(),
    };
    poses.iter().enumerate().map(frame).collect()
}

/// Each trigger under `consistent`, and then under `natural` on two legs and on four.
fn rule_sets() -> impl Iterator<Item = Rules> {
    let natural = Rules::preset(Preset::Natural);
    let bases = [Rules::default().edit(), natural.edit(), natural.edit().legs(4)];
    let triggered =
        bases.into_iter().flat_map(|base| random_play::TRIGGERS.map(|it| base.clone().trigger(it)));
    triggered.map(|rules| rules.build().unwrap())
}

/// As `frames`, but under the natural rules every other stretch gives an up of its own. Every third
/// seed has feet, which are at times not animated.
fn frames_for(rules: &Rules, seed: u64, count: usize) -> Vec<Frame> {
    let tilt = |(index, frame): (usize, Frame)| match rules.natural_rules() && index / 150 % 2 == 1
    {
        true => frame.up([0.1, 1.0, 1e-3 * (index % 150) as f32]),
        false => frame,
    };
    let gait = Stride { feet: [stride::TWO, stride::FOUR][seed as usize % 2], ..Stride::RUN };
    let with_feet = |frame: Frame| {
        let (t, body) = (frame.get_time_s(), frame.get_position().unwrap());
        let pose = gait.pose(t, if t % 5.0 < 4.0 { t } else { 0.0 }).filter(|_| seed % 3 == 2);
        pose.fold(frame, |frame, (foot, it)| {
            frame.foot(foot, [0, 1, 2].map(|i| body[i] + it[i] as f32))
        })
    };
    frames(seed, count).into_iter().enumerate().map(tilt).map(with_feet).collect()
}
