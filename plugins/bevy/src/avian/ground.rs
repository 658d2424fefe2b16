//! Finds the ground and the water under a character.

use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Dir3, Quat, Vec3};
use footpace::{Surface, Water};

use super::body::Body;
use super::surfaces::Surfaces;
use crate::space::lineage;

/// These lengths are for a person. The reach allows for a body that floats on a spring.
const REACH_M: f32 = 2.5;
const KNEE_M: f32 = 0.5;
const WAIST_M: f32 = 0.9;
const ANKLE_M: f32 = 0.03;
/// The ground under the middle of the sole counts, unless its rim rests on something this much higher.
const STAIR_M: f32 = 0.3;
/// Narrower than the body, so that it passes a wall that the body touches.
const SOLE_SHARE: f32 = 0.9;
/// The cosine of the steepest ground, 65°.
const LEAST_UPRIGHT: f32 = 0.42;

#[derive(SystemParam)]
pub(super) struct Colliders<'w, 's> {
    query: SpatialQuery<'w, 's>,
    pub surfaces: Surfaces<'w, 's>,
    sensors: Query<'w, 's, (), With<Sensor>>,
    owners: Query<'w, 's, &'static ColliderOf>,
    movers: Query<
        'w,
        's,
        (
            &'static Position,
            &'static Rotation,
            Option<(&'static LinearVelocity, &'static AngularVelocity)>,
            Option<&'static ComputedCenterOfMass>,
        ),
    >,
}

/// One character's way up, and its size.
#[derive(Clone, Copy)]
pub(super) struct Upright {
    pub entity: Entity,
    pub up: Dir3,
    /// The world's units in what is a metre to a person.
    pub metre: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub collider: Entity,
    pub point: Vec3,
    /// Under the nearest part of the sole, and under its middle, which is measured more exactly.
    pub gap: f32,
    pub middle_gap: f32,
}

/// The flat shape that is cast down from a body, kept since making one allocates.
#[derive(Clone, Debug, Default)]
pub(super) struct Sole(Option<(f32, Collider)>);

/// The spot that was last stood on: in its body's own space, and in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foothold {
    body: Entity,
    local: Vec3,
    point: Vec3,
}

impl Colliders<'_, '_> {
    pub fn under_body(&self, who: Upright, body: &Body, sole: &mut Sole) -> Option<Ground> {
        let filter = SpatialQueryFilter::from_mask(body.collides_with);
        let is_ground = |collider| self.is_ground(who, collider);
        let middle = self.ray(who, body.centre, body.half_height, &filter, &is_ground);

        sole.0.take_if(|(radius, _)| (*radius - body.radius).abs() > 0.01 * body.radius);
        let thickness = 0.01 * who.metre;
        let make = || (body.radius, Collider::cylinder(SOLE_SHARE * body.radius, thickness));
        let (_, shape) = sole.0.get_or_insert_with(make);
        let rim = self.query.cast_shape_predicate(
            shape,
            body.centre + who.up * thickness / 2.0,
            Quat::from_rotation_arc(Vec3::Y, *who.up),
            -who.up,
            &ShapeCastConfig::from_max_distance(body.half_height + REACH_M * who.metre),
            &filter,
            &is_ground,
        );
        let Some(rim) = rim.filter(|hit| hit.normal1.dot(*who.up) > LEAST_UPRIGHT) else {
            return middle;
        };
        let gap = rim.distance - body.half_height;
        Some(match middle.filter(|middle| middle.gap < gap + STAIR_M * who.metre) {
            Some(middle) => Ground { gap: gap.min(middle.gap), ..middle },
            None => Ground { collider: rim.entity, point: rim.point1, gap, middle_gap: gap },
        })
    }

    /// For a character with no body of its own, which may stand inside its parent's.
    pub fn under_point(&self, who: Upright, feet: Vec3) -> Option<Ground> {
        let (knee, filter) = (KNEE_M * who.metre, SpatialQueryFilter::DEFAULT);
        let from = feet + who.up * knee;
        let around = self.query.point_intersections(from, &filter);
        let is_ground = |collider| !around.contains(&collider) && self.is_ground(who, collider);
        self.ray(who, from, knee, &filter, &is_ground)
    }

    fn ray(
        &self,
        who: Upright,
        from: Vec3,
        above_sole: f32,
        filter: &SpatialQueryFilter,
        is_ground: &dyn Fn(Entity) -> bool,
    ) -> Option<Ground> {
        let reach = above_sole + REACH_M * who.metre;
        let hit = self.query.cast_ray_predicate(from, -who.up, reach, true, filter, is_ground)?;
        let (point, gap) = (from - who.up * hit.distance, hit.distance - above_sole);
        Some(Ground { collider: hit.entity, point, gap, middle_gap: gap })
    }

    fn is_ground(&self, who: Upright, collider: Entity) -> bool {
        !self.sensors.contains(collider)
            && lineage(collider, &self.surfaces.parents).all(|entity| entity != who.entity)
    }

    pub fn water_at(&self, who: Upright, feet: Vec3) -> Water {
        let is_water = |collider| {
            let label =
                self.sensors.get(collider).ok().and_then(|()| self.surfaces.label_of(collider));
            label.is_some_and(|label| Surface::new(&label.0) == Ok(Surface::WATER))
        };
        let is_wet = |height_m: f32| {
            let point = feet + who.up * height_m * who.metre;
            let around = self.query.point_intersections(point, &SpatialQueryFilter::DEFAULT);
            around.into_iter().any(is_water)
        };
        let depths = [(WAIST_M, Water::Waist), (ANKLE_M, Water::Feet)];
        depths.into_iter().find(|&(height_m, _)| is_wet(height_m)).map_or(Water::Dry, |it| it.1)
    }

    /// By its velocities. A platform that is moved by its transform has none, and goes by the last foothold.
    pub fn velocity_of(&self, ground: Ground, foothold: &mut Option<Foothold>, dt_s: f32) -> Vec3 {
        let body = self.owners.get(ground.collider).map_or(ground.collider, |owner| owner.body);
        let Ok((position, rotation, velocities, centre_of_mass)) = self.movers.get(body) else {
            return Vec3::ZERO;
        };
        let in_world = |local: Vec3| position.0 + rotation.0 * local;
        let local = rotation.0.inverse() * (ground.point - position.0);
        let last = foothold.replace(Foothold { body, local, point: in_world(local) });
        let arm = ground.point - in_world(centre_of_mass.map_or(Vec3::ZERO, |centre| centre.0));
        let velocity = velocities.map(|(linear, angular)| linear.0 + angular.0.cross(arm));
        let moved = last.filter(|last| last.body == body).map(|it| in_world(it.local) - it.point);
        velocity.filter(|&it| it != Vec3::ZERO).unwrap_or(moved.unwrap_or_default() / dt_s)
    }
}
