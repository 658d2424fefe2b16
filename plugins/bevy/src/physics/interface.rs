//! What the plugin asks of a physics engine.

use bevy_ecs::prelude::*;
use bevy_math::bounding::Aabb3d;
use bevy_math::{Quat, Ray3d, Vec3};

/// A physics engine, as footsteps need it. Implement it for a `SystemParam`, and give that to
/// [`FootpacePlugin::physics`](crate::FootpacePlugin::physics).
///
/// Rays alone give surfaces, platforms and occlusion. With [`body`](Self::body), jumps and landings
/// are found too. A 2D engine ignores Z.
///
/// ```
/// # use bevy::{ecs::system::SystemParam, prelude::*};
/// # use bevy_footpace::prelude::*;
/// #[derive(Component)]
/// struct Floor; // level and endless
///
/// #[derive(SystemParam)]
/// struct Floors<'w, 's>(Query<'w, 's, (Entity, &'static Transform), With<Floor>>);
///
/// impl FootstepPhysics for Floors<'_, '_> {
///     fn cast_ray(&self, ray: Ray3d, reach: f32, counts: &dyn Fn(Entity) -> bool) -> Option<PhysicsHit> {
///         let hits = self.0.iter().filter(|it| counts(it.0)).filter_map(|(floor, at)| {
///             let distance = ray.intersect_plane(at.translation, InfinitePlane3d::new(Vec3::Y))?;
///             (distance <= reach).then(|| PhysicsHit::new(floor, distance))
///         });
///         hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
///     }
/// }
///
/// App::new().add_plugins(FootpacePlugin::default().physics::<Floors>());
/// ```
#[expect(unused_variables, reason = "the names document the methods")]
pub trait FootstepPhysics {
    /// The first collider that `counts`, sensors included. A ray that begins inside one meets it at 0.
    fn cast_ray(
        &self,
        ray: Ray3d,
        reach: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<PhysicsHit>;

    /// The same for a thin disc that faces along the ray, with the hit's [`contact`](PhysicsHit::contact).
    ///
    /// Without it, a body leaves the ground as soon as its middle is over an edge.
    fn cast_disc(
        &self,
        ray: Ray3d,
        radius: f32,
        reach: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<PhysicsHit> {
        None
    }

    /// A character's body, if it has a solid one. Its bounds are as if `turned` were its rotation.
    fn body(&self, character: Entity, turned: Quat) -> Option<PhysicsBody> {
        None
    }

    /// Where a character's origin is, if its `Transform` does not show that yet.
    fn position(&self, character: Entity) -> Option<Vec3> {
        None
    }

    /// Whether a collider is a volume that everything passes through.
    fn is_sensor(&self, collider: Entity) -> bool {
        false
    }

    /// Whether a collider's layers meet those of a character's body.
    fn meets(&self, character: Entity, collider: Entity) -> bool {
        true
    }

    /// Whether a solid collider muffles what is behind it.
    fn is_wall(&self, collider: Entity) -> bool {
        true
    }

    /// How fast a collider's point moves. Where this is zero, its `Transform` is watched.
    fn velocity_at(&self, collider: Entity, point: Vec3) -> Vec3 {
        Vec3::ZERO
    }

    /// Which triangle, segment or part of a collider is nearest to a point.
    fn part_at(&self, collider: Entity, point: Vec3) -> Option<u32> {
        None
    }

    /// How many seconds it simulates in one of the game's, and 0 while it is paused. Velocities are by its own clock.
    fn speed(&self) -> f32 {
        1.0
    }
}

/// What a cast met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsHit {
    /// The entity that has the collider.
    pub collider: Entity,
    /// How far the cast went.
    pub distance: f32,
    /// The point that it touched and the collider's normal there. From a ray it serves only [`Footstep::normal`](crate::Footstep::normal).
    pub contact: Option<(Vec3, Vec3)>,
}

/// A character's rigid body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsBody {
    /// Around its solid colliders, from its origin. In 2D it has no depth.
    pub bounds: Aabb3d,
    /// Zero if it keeps none, and then its movement is measured.
    pub velocity: Vec3,
    /// The simulation moves it, so it lives at [`FootstepPhysics::speed`]. Default: the game does.
    pub is_simulated: bool,
}

impl PhysicsHit {
    /// With no contact.
    pub const fn new(collider: Entity, distance: f32) -> Self {
        Self { collider, distance, contact: None }
    }
}

impl PhysicsBody {
    /// One that the game moves by its `Transform`.
    pub const fn new(bounds: Aabb3d) -> Self {
        Self { bounds, velocity: Vec3::ZERO, is_simulated: false }
    }
}
