//! bevy_rapier, in either number of dimensions.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{If, SystemParam};
use bevy_math::bounding::{Aabb3d, BoundingVolume};
use bevy_math::{Quat, Ray3d, Vec3};
use bevy_time::Time;

use super::bevy_rapier::parry::query::{PointQuery, ShapeCastOptions};
use super::bevy_rapier::prelude::{
    KinematicCharacterController, RapierColliderHandle, RapierConfiguration,
    RapierContextColliders, RapierContextEntityLink, RapierContextSimulation, RapierRigidBodySet,
    TimestepMode,
};
use super::bevy_rapier::rapier::prelude::{
    Collider, ColliderHandle, QueryFilter, QueryPipeline, Ray, RigidBody, RigidBodyType,
};
use super::{disc, in_3d, pose, vector};
use crate::physics::interface::{FootstepPhysics, PhysicsBody, PhysicsHit};
use crate::physics::parts::nearest_part;

/// A disc's thickness, as a share of its radius.
const THIN: f32 = 0.03;

type Context = (
    &'static RapierContextSimulation,
    &'static RapierContextColliders,
    &'static RapierRigidBodySet,
    &'static RapierConfiguration,
);

#[derive(SystemParam)]
pub(in crate::physics) struct Rapier<'w, 's> {
    mode: If<Res<'w, TimestepMode>>,
    time: Res<'w, Time>,
    contexts: Query<'w, 's, Context>,
    members:
        Query<'w, 's, (&'static RapierContextEntityLink, Option<&'static RapierColliderHandle>)>,
    controllers: Query<'w, 's, &'static KinematicCharacterController>,
}

impl Rapier<'_, '_> {
    /// The nearest hit in any context. `meets` then tells them apart.
    fn cast(
        &self,
        counts: &dyn Fn(Entity) -> bool,
        cast: impl Fn(&QueryPipeline) -> Option<(ColliderHandle, f32, Option<(Vec3, Vec3)>)>,
    ) -> Option<PhysicsHit> {
        let counts = |_, it: &Collider| counts(RapierContextColliders::entity_from_collider(it));
        let hits = self.contexts.iter().filter_map(|(simulation, colliders, bodies, _)| {
            let (handle, distance, contact) = cast(&simulation.broad_phase.as_query_pipeline(
                simulation.narrow_phase.query_dispatcher(),
                &bodies.bodies,
                &colliders.colliders,
                QueryFilter::new().predicate(&counts),
            ))?;
            Some(PhysicsHit { collider: colliders.collider_entity(handle)?, distance, contact })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn collider(&self, entity: Entity) -> Option<(&Collider, Option<&RigidBody>)> {
        let (link, handle) = self.members.get(entity).ok()?;
        let (_, colliders, bodies, _) = self.contexts.get(link.0).ok()?;
        let collider = colliders.colliders.get(handle?.0)?;
        Some((collider, collider.parent().and_then(|it| bodies.bodies.get(it))))
    }

    /// A character's body and its solid colliders. A character controller needs only a collider.
    fn parts(
        &self,
        character: Entity,
    ) -> Option<(Option<&RigidBody>, impl Iterator<Item = &Collider>)> {
        let (link, own) = self.members.get(character).ok()?;
        let (_, colliders, bodies, _) = self.contexts.get(link.0).ok()?;
        let body = bodies.entity2body().get(&character).and_then(|&it| bodies.bodies.get(it));
        let own = own.filter(|_| self.controllers.contains(character));
        let handles =
            body.map(RigidBody::colliders).or(own.map(|it| std::slice::from_ref(&it.0)))?;
        let all = handles.iter().filter_map(|&it| colliders.colliders.get(it));
        Some((body, all.filter(|it| it.is_enabled() && !it.is_sensor())))
    }
}

/// rapier derives a velocity for a body that goes by its transform, but for one step of its own, not one frame.
fn is_simulated(body: &&RigidBody) -> bool {
    matches!(body.body_type(), RigidBodyType::Dynamic | RigidBodyType::KinematicVelocityBased)
}

impl FootstepPhysics for Rapier<'_, '_> {
    fn cast_ray(
        &self,
        ray: Ray3d,
        reach: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<PhysicsHit> {
        let ray = Ray::new(vector(ray.origin), vector(*ray.direction).try_normalize()?);
        self.cast(counts, |world| {
            let (collider, hit) = world.cast_ray_and_get_normal(&ray, reach, true)?;
            let point = in_3d(ray.point_at(hit.time_of_impact));
            Some((collider, hit.time_of_impact, Some((point, in_3d(hit.normal)))))
        })
    }

    fn cast_disc(
        &self,
        ray: Ray3d,
        radius: f32,
        reach: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<PhysicsHit> {
        let turned = Quat::from_rotation_arc(Vec3::Y, -*ray.direction);
        let from = pose(ray.get_point(-THIN * radius / 2.0), turned);
        let (shape, way) = (disc(radius, THIN * radius), vector(*ray.direction).try_normalize()?);
        self.cast(counts, |world| {
            let options = ShapeCastOptions::with_max_time_of_impact(reach);
            let (collider, hit) = world.cast_shape(&from, way, &shape, options)?;
            Some((collider, hit.time_of_impact, Some((in_3d(hit.witness1), in_3d(hit.normal1)))))
        })
    }

    fn body(&self, character: Entity, turned: Quat) -> Option<PhysicsBody> {
        let (body, parts) = self.parts(character)?;
        let bounds = parts.map(|it| {
            let local = it.position_wrt_parent().filter(|_| body.is_some()).copied();
            let bounds =
                it.shape().compute_aabb(&(pose(Vec3::ZERO, turned) * local.unwrap_or_default()));
            Aabb3d { min: in_3d(bounds.mins).into(), max: in_3d(bounds.maxs).into() }
        });
        let velocity = body.filter(is_simulated).map(|it| in_3d(it.linvel()));
        Some(PhysicsBody {
            bounds: bounds.reduce(|a, b| a.merge(&b))?,
            velocity: velocity.unwrap_or_default(),
            is_simulated: velocity.is_some_and(|it| it != Vec3::ZERO),
        })
    }

    fn is_sensor(&self, collider: Entity) -> bool {
        self.collider(collider).is_some_and(|it| it.0.is_sensor())
    }

    fn meets(&self, character: Entity, collider: Entity) -> bool {
        let (Some((_, mut own)), Some((other, _))) =
            (self.parts(character), self.collider(collider))
        else {
            return true;
        };
        let context = |entity| self.members.get(entity).ok().map(|it| it.0);
        let controller = self.controllers.get(character).ok().and_then(|it| it.filter_groups);
        context(character) == context(collider)
            && match controller {
                Some(groups) => other.collision_groups().test(groups.into()),
                None => own.any(|it| {
                    it.collision_groups().test(other.collision_groups())
                        && it.solver_groups().test(other.solver_groups())
                }),
            }
    }

    fn velocity_at(&self, collider: Entity, point: Vec3) -> Vec3 {
        let body = self.collider(collider).and_then(|it| it.1).filter(is_simulated);
        body.map_or(Vec3::ZERO, |it| in_3d(it.velocity_at_point(vector(point))))
    }

    fn part_at(&self, collider: Entity, point: Vec3) -> Option<u32> {
        let (collider, _) = self.collider(collider)?;
        let parts = collider.shape().as_composite_shape()?;
        nearest_part!(parts, collider.position().inverse_transform_point(vector(point)))
    }

    fn speed(&self) -> f32 {
        match **self.mode {
            _ if !self.contexts.iter().any(|it| it.3.physics_pipeline_active) => 0.0,
            TimestepMode::Fixed { dt, .. } => dt / self.time.delta_secs(),
            TimestepMode::Variable { max_dt, time_scale, .. } => {
                time_scale.min(max_dt / self.time.delta_secs())
            }
            TimestepMode::Interpolated { time_scale, .. } => time_scale,
        }
    }
}
