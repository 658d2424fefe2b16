//! A character's rigid body: where its sole is, and how fast it really moves.

use bevy_ecs::prelude::*;
use bevy_math::bounding::BoundingVolume;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::*;

use super::interface::FootstepPhysics;

/// An upright cylinder around a body's solid colliders.
pub(super) struct Body {
    /// Unlike the centre, this does not leap when a crouch swaps the collider.
    pub origin: Vec3,
    pub centre: Vec3,
    pub half_height: f32,
    pub radius: f32,
    pub linear_velocity: Vec3,
    pub is_simulated: bool,
}

impl Body {
    pub fn of(
        physics: &dyn FootstepPhysics,
        entity: Entity,
        pose: Transform,
        up: Vec3,
    ) -> Option<Self> {
        // Measured along the body's own axes, so that turning makes it no wider.
        let upright = Quat::from_rotation_arc(pose.rotation * Vec3::Y, up) * pose.rotation;
        let body = physics.body(entity, upright.inverse() * pose.rotation)?;
        let (origin, half_size) = (pose.translation, body.bounds.half_size());
        Some(Self {
            origin,
            centre: origin + upright * Vec3::from(body.bounds.center()),
            half_height: half_size.y,
            radius: if half_size.z > 0.0 { half_size.x.min(half_size.z) } else { half_size.x },
            linear_velocity: body.velocity,
            is_simulated: body.is_simulated,
        })
    }

    /// The velocity with the ground's in it, given how fast the body's position has moved.
    ///
    /// A controller may leave the ground's velocity out, as bevy_ahoy does, or keep no velocity at all.
    pub fn velocity(&self, moved: Vec3, ground: Vec3, up: Vec3) -> Option<Vec3> {
        let own = self.linear_velocity;
        // A dynamic body that the game moves by its transform keeps only its fall, and a tremble.
        let part = |it: Vec3| if own == Vec3::ZERO { it } else { it.reject_from_normalized(up) };
        let [over_ground, ground_speed, travel, own_speed] =
            [moved - ground, ground, moved, own].map(|it| part(it).length());
        if over_ground > ground_speed / 2.0 && travel > 20.0 * own_speed {
            return None;
        }
        // bevy_ahoy does put in the ground's rise, so the two parts are told apart.
        let rise = ground.project_onto_normalized(up);
        [own, own + ground - rise, own + rise, own + ground]
            .into_iter()
            .min_by(|a, b| a.distance_squared(moved).total_cmp(&b.distance_squared(moved)))
    }
}
