//! Finds the solid ground under a character.

use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Ray3d, Vec3};

use super::body::Body;
use super::interface::{FootstepPhysics, PhysicsHit};
use crate::surfaces::Surfaces;

/// These lengths are for a person. The reach allows for a body that floats on a spring.
const REACH_M: f32 = 2.5;
pub(super) const KNEE_M: f32 = 0.5;
/// The ground under the middle of the sole counts, unless its rim rests on something this much higher.
const STAIR_M: f32 = 0.3;
/// Narrower than the body, so that it passes a wall that the body touches.
const SOLE_SHARE: f32 = 0.9;
/// The cosine of the steepest ground, 65°.
const LEAST_UPRIGHT: f32 = 0.42;
/// More colliders than lie around one point.
const MOST_OVERLAPS: usize = 16;

/// The level as one character meets it.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub physics: &'a dyn FootstepPhysics,
    pub surfaces: &'a Surfaces<'a, 'a>,
    pub entity: Entity,
    /// Whose layers count: its own, or those of the body that it is the feet of.
    pub body: Entity,
    pub up: Dir3,
    /// The world's units in what is a metre to a person.
    pub metre: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub collider: Entity,
    pub point: Vec3,
    pub normal: Dir3,
    /// Under the nearest part of the sole, and under its middle, which is measured more exactly.
    pub gap: f32,
    pub middle_gap: f32,
}

impl Probe<'_> {
    pub fn under_body(&self, body: &Body) -> Option<Ground> {
        let is_ground = |it| self.is_solid(it) && self.physics.meets(self.body, it);
        let middle = self.under(body.centre, body.half_height, &is_ground);
        let (down, reach) =
            (Ray3d::new(body.centre, -self.up), body.half_height + REACH_M * self.metre);
        let rim = self.physics.cast_disc(down, SOLE_SHARE * body.radius, reach, &is_ground);
        let Some(PhysicsHit { collider, distance, contact: Some((point, normal)) }) = rim else {
            return middle;
        };
        let gap = distance - body.half_height;
        match middle.filter(|middle| middle.gap < gap + STAIR_M * self.metre) {
            _ if normal.dot(*self.up) <= LEAST_UPRIGHT => middle,
            Some(middle) => Some(Ground { gap: gap.min(middle.gap), ..middle }),
            None => {
                Some(Ground { collider, point, normal: self.upright(normal), gap, middle_gap: gap })
            }
        }
    }

    /// For a character with no body of its own, which may stand inside its parent's.
    pub fn under_point(&self, feet: Vec3) -> Option<Ground> {
        let knee = KNEE_M * self.metre;
        let from = feet + self.up * knee;
        let around = self.around(from, &|it| self.is_solid(it));
        let is_floor = |it| !around.contains(&it) && self.is_solid(it);
        // A body whose layers skip every floor still walks on one.
        self.under(from, knee, &|it| is_floor(it) && self.physics.meets(self.body, it))
            .or_else(|| self.under(from, knee, &is_floor))
    }

    /// The colliders that hold a point.
    pub fn around(&self, point: Vec3, counts: &dyn Fn(Entity) -> bool) -> Vec<Entity> {
        // A way that every plane has.
        let (ray, mut found) = (Ray3d::new(point, Dir3::X), Vec::new());
        while found.len() < MOST_OVERLAPS
            && let Some(hit) = self
                .physics
                .cast_ray(ray, 1e-4 * self.metre, &|it| !found.contains(&it) && counts(it))
        {
            found.push(hit.collider);
        }
        found
    }

    pub fn is_own(&self, collider: Entity) -> bool {
        self.surfaces.poses.lineage(collider).any(|it| it == self.entity)
    }

    fn is_solid(&self, collider: Entity) -> bool {
        !self.physics.is_sensor(collider) && !self.is_own(collider)
    }

    fn under(
        &self,
        from: Vec3,
        above_sole: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<Ground> {
        let down = Ray3d::new(from, -self.up);
        let hit = self.physics.cast_ray(down, above_sole + REACH_M * self.metre, counts)?;
        let (point, gap) = (down.get_point(hit.distance), hit.distance - above_sole);
        let normal = hit.contact.map_or(self.up, |it| self.upright(it.1));
        Some(Ground { collider: hit.collider, point, normal, gap, middle_gap: gap })
    }

    /// A mesh may face either way, and a ray that begins inside has no normal.
    fn upright(&self, normal: Vec3) -> Dir3 {
        let normal = Dir3::new(normal * normal.dot(*self.up).signum());
        normal.ok().filter(|it| it.dot(*self.up) > LEAST_UPRIGHT).unwrap_or(self.up)
    }
}
