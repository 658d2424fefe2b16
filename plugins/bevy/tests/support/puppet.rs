//! Legs that swing with no animation player.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_footpace::prelude::*;

use super::game::Game;

/// Moves an entity as a foot that walks along X, and comes down at `phase` of each second.
#[derive(Clone, Component, Copy)]
pub struct Swings {
    pub rest: Vec3,
    /// The way ahead and the way up in its parent's space, each as long as its leg.
    pub axes: [Vec3; 2],
    pub phase: f32,
}

pub fn swing(time: Res<Time<Virtual>>, feet: Query<(&mut Transform, &Swings)>) {
    for (mut transform, Swings { rest, axes: [ahead, up], phase }) in feet {
        let (sin, cos) = (TAU * (time.elapsed_secs() - phase)).sin_cos();
        transform.translation = rest + ahead * 0.35 * cos + up * 0.12 * (-sin).max(0.0);
    }
}

impl Game {
    /// Two marked feet this far under a character, which walk along X. The left comes down on each second.
    pub fn shoes(&mut self, character: Entity, depth: f32) -> [Entity; 2] {
        self.add_systems(PreUpdate, swing);
        let body = self.spawn((Transform::default(), ChildOf(character)));
        [(Foot::Left, -0.2, 0.0), (Foot::Right, 0.2, 0.5)].map(|(foot, z, phase)| {
            let swings =
                Swings { rest: Vec3::new(0.0, 0.05 - depth, z), axes: [Vec3::X, Vec3::Y], phase };
            self.spawn((Transform::default(), swings, FootBone(foot), ChildOf(body)))
        })
    }
}

/// Each of the last steps is within 50 ms of its foot's time.
#[track_caller]
pub fn assert_on_shoes(steps: &[Footstep]) {
    let told: Vec<_> = steps.iter().map(|it| (it.time_s(), it.foot())).collect();
    assert!(told.len() >= 5, "{told:.3?}");
    for pair in told[1..].windows(2) {
        let phase_s = pair[1].0 - if pair[1].1 == Foot::Left { 0.0 } else { 0.5 };
        assert!(
            (phase_s - phase_s.round()).abs() < 0.05 && pair[1].0 - pair[0].0 < 0.6,
            "{told:.3?}"
        );
    }
}
