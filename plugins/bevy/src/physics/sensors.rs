//! Sensors that have a surface: water, and what covers the floor.

use bevy_ecs::prelude::*;
use bevy_math::{Ray3d, Vec3};
use footpace::{Surface, Water};

use super::ground::{KNEE_M, Probe};

/// These lengths are for a person.
const WAIST_M: f32 = 0.9;
const ANKLE_M: f32 = 0.03;
const DEEPEST_M: f32 = 500.0;
const HAIR_M: f32 = 0.005;
const MOST_FACES: usize = 8;

impl Probe<'_> {
    pub fn water_at(&self, feet: Vec3) -> Water {
        let depths = [(WAIST_M, Water::Waist), (ANKLE_M, Water::Feet)];
        let is_wet = |height_m: f32| self.is_under_water(feet + self.up * height_m * self.metre);
        depths.into_iter().find(|it| is_wet(it.0)).map_or(Water::Dry, |it| it.1)
    }

    /// A carpet or a patch of tall grass at this point of the floor, and where it was met.
    pub fn cover_of(&self, floor: Option<Entity>, point: Vec3) -> Option<(Entity, Vec3)> {
        let knee = KNEE_M * self.metre;
        let down = Ray3d::new(point + self.up * knee, -self.up);
        // A door's trigger is as tall as grass, and has the door's surface without meaning to.
        let triggers =
            self.around(down.origin, &|it| self.covers(it, floor) && !self.surfaces.is_marked(it));
        let counts = |it| !triggers.contains(&it) && self.covers(it, floor);
        let hit = self.physics.cast_ray(down, knee + HAIR_M * self.metre, &counts)?;
        Some((hit.collider, down.get_point(hit.distance)))
    }

    /// In a 2D game that is seen from above, the floor is the sensor that is drawn on top.
    pub fn floor_from_above(&self, feet: Vec3) -> Option<Entity> {
        let floors = self.around(feet, &|it| self.is_water(it) || self.covers(it, None));
        let rank = |it: &Entity| {
            let depth = self.surfaces.poses.with_depth(*it).unwrap_or_default().translation.z;
            (self.surfaces.is_marked(*it), depth, it.index_u32())
        };
        floors.into_iter().max_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(a.cmp(b)))
    }

    fn covers(&self, collider: Entity, floor: Option<Entity>) -> bool {
        let is_the_floors = |namer| {
            floor.is_some_and(|floor| self.surfaces.poses.lineage(floor).any(|it| it == namer))
        };
        self.physics.is_sensor(collider)
            && self.surfaces.namer_of(collider).is_some_and(|(namer, _)| !is_the_floors(namer))
            && self.physics.meets(self.body, collider)
            && !self.is_own(collider)
    }

    fn is_water(&self, collider: Entity) -> bool {
        let label = || self.surfaces.namer_of(collider)?.1;
        self.physics.is_sensor(collider)
            && label().is_some_and(|label| Surface::new(&label.0) == Ok(Surface::WATER))
    }

    /// A mesh has no inside, but a ray that begins in it leaves through an odd number of faces.
    fn is_under_water(&self, point: Vec3) -> bool {
        let cast = |from: Vec3, way, reach, counts: &dyn Fn(Entity) -> bool| {
            self.physics.cast_ray(Ray3d::new(from, way), reach, counts)
        };
        let far = DEEPEST_M * self.metre;
        let Some(first) = cast(point, self.up, far, &|it| self.is_water(it)) else { return false };
        let is_it = |collider| collider == first.collider;
        let faces = std::iter::successors(Some(first.distance), |&height| {
            let past = height + HAIR_M * self.metre;
            let hit = cast(point + self.up * past, self.up, far, &is_it)?;
            // From inside a solid shape, the next face is its last.
            Some(if hit.distance > 0.0 { past + hit.distance } else { far })
        });
        let is_roof = |it| !self.physics.is_sensor(it) && !self.is_own(it);
        first.distance == 0.0
            || faces.take(MOST_FACES).count() % 2 == 1
                // A mesh that is only a lake's top does not flood the cave under it.
                && (cast(point, -self.up, far, &is_it).is_some()
                    || cast(point, self.up, first.distance, &is_roof).is_none_or(|it| it.distance == 0.0))
    }
}
