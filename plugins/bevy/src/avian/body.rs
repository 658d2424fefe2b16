//! A character's rigid body: where its sole is, and how fast it really moves.

use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Quat, Vec3};

#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    bodies: Query<
        'w,
        's,
        (
            &'static Position,
            &'static Rotation,
            &'static LinearVelocity,
            &'static RigidBodyColliders,
        ),
        Without<RigidBodyDisabled>,
    >,
    colliders: Query<
        'w,
        's,
        (&'static Collider, &'static ColliderTransform, Option<&'static CollisionLayers>),
        (Without<Sensor>, Without<ColliderDisabled>),
    >,
}

/// An upright cylinder around a body's solid colliders.
pub(super) struct Body {
    /// Unlike the centre, this does not leap when a crouch swaps the collider.
    pub origin: Vec3,
    pub centre: Vec3,
    pub half_height: f32,
    pub radius: f32,
    pub linear_velocity: Vec3,
    pub collides_with: LayerMask,
}

impl Bodies<'_, '_> {
    pub fn get(&self, entity: Entity, up: Vec3) -> Option<Body> {
        let (position, rotation, velocity, colliders) = self.bodies.get(entity).ok()?;
        // Measured along the body's own axes, so that turning makes it no wider.
        let upright = Quat::from_rotation_arc(rotation.0 * Vec3::Y, up) * rotation.0;
        let tilt = upright.inverse() * rotation.0;
        let parts = self.colliders.iter_many(colliders).map(|(collider, local, layers)| {
            let bounds = collider.aabb(tilt * local.translation, tilt * local.rotation.0);
            (bounds, layers.map_or(LayerMask::ALL, |layers| layers.filters))
        });
        let (bounds, collides_with) = parts.reduce(|a, b| (a.0.merged(b.0), a.1 | b.1))?;
        let half_size = bounds.size() / 2.0;
        Some(Body {
            origin: position.0,
            centre: position.0 + upright * bounds.center(),
            half_height: half_size.y,
            radius: half_size.x.min(half_size.z),
            linear_velocity: velocity.0,
            collides_with,
        })
    }
}

impl Body {
    /// The velocity with the ground's in it, given how fast the body's position has moved.
    ///
    /// A controller may leave the ground's velocity out, as bevy_ahoy does, or keep no velocity at all.
    pub fn velocity(&self, moved: Vec3, ground: Vec3, up: Vec3) -> Option<Vec3> {
        let own = self.linear_velocity;
        if own == Vec3::ZERO && moved.distance(ground) > ground.length() / 2.0 {
            return None;
        }
        // bevy_ahoy does put in the ground's rise, so the two parts are told apart.
        let rise = ground.project_onto_normalized(up);
        [own, own + ground - rise, own + rise, own + ground]
            .into_iter()
            .min_by(|a, b| a.distance_squared(moved).total_cmp(&b.distance_squared(moved)))
    }
}
