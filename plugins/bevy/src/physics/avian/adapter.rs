//! avian, in either number of dimensions and either precision.
#![allow(clippy::unnecessary_cast, reason = "a game may choose f64")]

use bevy_ecs::prelude::*;
use bevy_ecs::system::{If, SystemChangeTick, SystemParam};
use bevy_math::bounding::Aabb3d;
use bevy_math::{Quat, Ray3d, Vec3};
use bevy_time::Time;
use bevy_transform::prelude::*;

use super::avian::dynamics::integrator::CustomPositionIntegration;
use super::avian::math::{AdjustPrecision, Vector};
use super::avian::parry::query::PointQuery;
use super::avian::physics_transform::PhysicsTransformConfig;
use super::avian::prelude::*;
use super::{angle, direction, disc, hiding_layers, in_3d, spin, vector};
use crate::physics::interface::{FootstepPhysics, PhysicsBody, PhysicsHit};
use crate::physics::parts::nearest_part;
use crate::physics::rays::OcclusionRays;

/// A disc's thickness, as a share of its radius.
const THIN: f32 = 0.03;

type Mover = (
    &'static RigidBody,
    (&'static Position, &'static Rotation, Option<&'static ComputedCenterOfMass>),
    (&'static LinearVelocity, &'static AngularVelocity, Has<CustomPositionIntegration>),
);

#[derive(SystemParam)]
pub(in crate::physics) struct Avian<'w, 's> {
    query: If<SpatialQuery<'w, 's>>,
    time: If<Res<'w, Time<Physics>>>,
    config: Option<Res<'w, PhysicsTransformConfig>>,
    rays: Option<Res<'w, OcclusionRays>>,
    bodies: Query<'w, 's, Mover, Without<RigidBodyDisabled>>,
    places: Query<'w, 's, (Ref<'static, Position>, Ref<'static, Transform>), With<RigidBody>>,
    changes: SystemChangeTick,
    parts: Query<'w, 's, &'static RigidBodyColliders>,
    owners: Query<'w, 's, &'static ColliderOf>,
    solids: Query<
        'w,
        's,
        (Entity, &'static Collider, &'static ColliderTransform),
        (Without<Sensor>, Without<ColliderDisabled>),
    >,
    shapes: Query<'w, 's, (&'static Collider, &'static Position, &'static Rotation)>,
    sensors: Query<'w, 's, (), With<Sensor>>,
    layers: Query<'w, 's, &'static CollisionLayers>,
}

impl Avian<'_, '_> {
    fn solids_of(
        &self,
        body: Entity,
    ) -> impl Iterator<Item = (Entity, &Collider, &ColliderTransform)> {
        self.solids.iter_many(self.parts.get(body).into_iter().flatten())
    }

    fn layers_of(&self, collider: Entity) -> CollisionLayers {
        self.layers.get(collider).copied().unwrap_or_default()
    }
}

impl FootstepPhysics for Avian<'_, '_> {
    fn cast_ray(
        &self,
        ray: Ray3d,
        reach: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<PhysicsHit> {
        let (from, way, all) =
            (vector(ray.origin), direction(ray.direction)?, &SpatialQueryFilter::DEFAULT);
        let hit = self.query.cast_ray_predicate(
            from,
            way,
            reach.adjust_precision(),
            true,
            all,
            counts,
        )?;
        let distance = hit.distance as f32;
        let contact = Some((ray.get_point(distance), in_3d(hit.normal)));
        Some(PhysicsHit { collider: hit.entity, distance, contact })
    }

    fn cast_disc(
        &self,
        ray: Ray3d,
        radius: f32,
        reach: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<PhysicsHit> {
        let hit = self.query.cast_shape_predicate(
            &disc(radius, THIN * radius),
            vector(ray.get_point(-THIN * radius / 2.0)),
            angle(Quat::from_rotation_arc(Vec3::Y, -*ray.direction)),
            direction(ray.direction)?,
            &ShapeCastConfig::from_max_distance(reach.adjust_precision()),
            &SpatialQueryFilter::DEFAULT,
            counts,
        )?;
        let contact = Some((in_3d(hit.point1), in_3d(hit.normal1)));
        Some(PhysicsHit { collider: hit.entity, distance: hit.distance as f32, contact })
    }

    fn body(&self, character: Entity, turned: Quat) -> Option<PhysicsBody> {
        let (kind, _, (velocity, _, moves_itself)) = self.bodies.get(character).ok()?;
        let turned = Rotation::from(angle(turned));
        let parts = self.solids_of(character).map(|(_, collider, local)| {
            collider.aabb(turned * local.translation, turned * local.rotation)
        });
        let bounds = parts.reduce(ColliderAabb::merged)?;
        Some(PhysicsBody {
            bounds: Aabb3d { min: in_3d(bounds.min).into(), max: in_3d(bounds.max).into() },
            velocity: in_3d(velocity.0),
            is_simulated: kind.is_dynamic() || !(moves_itself || velocity.0 == Vector::ZERO),
        })
    }

    fn position(&self, character: Entity) -> Option<Vec3> {
        let (position, transform) = self.places.get(character).ok()?;
        let is_synced = self.config.as_ref().is_some_and(|it| it.position_to_transform);
        // A game may set it between ticks. A new body's is a placeholder.
        let is_newer = position
            .last_changed()
            .is_newer_than(transform.last_changed(), self.changes.this_run());
        (*position != Position::PLACEHOLDER && (is_newer || !is_synced)).then(|| in_3d(position.0))
    }

    fn is_sensor(&self, collider: Entity) -> bool {
        self.sensors.contains(collider)
    }

    fn meets(&self, character: Entity, collider: Entity) -> bool {
        let (mut own, other) = (self.solids_of(character).peekable(), self.layers_of(collider));
        own.peek().is_none() || own.any(|it| self.layers_of(it.0).interacts_with(other))
    }

    fn is_wall(&self, collider: Entity) -> bool {
        let layers = self.layers_of(collider).memberships;
        self.rays.as_ref().is_none_or(|rays| hiding_layers(rays) & layers != LayerMask::NONE)
    }

    fn velocity_at(&self, collider: Entity, point: Vec3) -> Vec3 {
        let body = self.owners.get(collider).and_then(|owner| self.bodies.get(owner.body));
        body.map_or(Vec3::ZERO, |(_, (position, rotation, centre), (linear, angular, _))| {
            let centre = position.0 + *rotation * centre.map_or(Vector::ZERO, |it| it.0);
            in_3d(linear.0 + spin(angular, vector(point) - centre))
        })
    }

    fn part_at(&self, collider: Entity, point: Vec3) -> Option<u32> {
        let (collider, position, rotation) = self.shapes.get(collider).ok()?;
        let parts = collider.shape_scaled().as_composite_shape()?;
        nearest_part!(parts, rotation.inverse() * (vector(point) - position.0))
    }

    fn speed(&self) -> f32 {
        if self.time.is_paused() { 0.0 } else { self.time.relative_speed() }
    }
}
