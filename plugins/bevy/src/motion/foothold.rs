//! How fast the ground moves, from its transform alone.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;

/// The spot that was last stood on: in its entity's own space, and in the world.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Foothold(Option<(Entity, Vec3, Vec3)>);

impl Foothold {
    /// Moves on to `point`, and says how far the last spot has moved, if it is on the same ground.
    pub fn step_to(&mut self, ground: Entity, pose: Transform, point: Vec3) -> Vec3 {
        let in_world = |local: Vec3| pose.translation + pose.rotation * local;
        let local = pose.rotation.inverse() * (point - pose.translation);
        let last = self.0.replace((ground, local, in_world(local))).filter(|it| it.0 == ground);
        last.map_or(Vec3::ZERO, |(_, local, was_at)| in_world(local) - was_at)
    }
}
