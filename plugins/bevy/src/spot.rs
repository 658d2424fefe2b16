//! Where on the ground a step is, for a footprint.

use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Vec3};
use footpace::Event;

use crate::character::FootstepState;
use crate::footing::Footing;
use crate::skeleton::Limbs;
use crate::space::Poses;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub point: Vec3,
    /// It lies along the ground.
    pub heading: Dir3,
    pub normal: Dir3,
}

/// What is known of a character as it makes a sound.
#[derive(Clone, Copy)]
pub(crate) struct Bearings<'a> {
    /// Where it stands, and the ground's normal there.
    body: Vec3,
    normal: Dir3,
    up: Dir3,
    /// The way that it went, or else faces.
    way: Vec3,
    limbs: Option<&'a Limbs>,
}

impl Spot {
    pub fn new(point: Vec3, heading: Vec3, normal: Dir3) -> Self {
        let along = Dir3::new(heading.reject_from_normalized(*normal));
        let heading =
            along.unwrap_or_else(|_| Dir3::new_unchecked(normal.any_orthonormal_vector()));
        Self { point, heading, normal }
    }
}

impl<'a> Bearings<'a> {
    /// `moved` is how far it has just gone.
    pub fn of(
        (entity, footing, state): (Entity, &Footing, &FootstepState),
        moved: Vec3,
        limbs: Option<&'a Limbs>,
        poses: &Poses,
    ) -> Self {
        let (pose, space) = (poses.of(entity).unwrap_or_default(), &poses.space);
        let up = footing.up_in(space);
        let senses = state.senses.as_ref();
        let body = pose.translation + senses.map_or(Vec3::ZERO, |it| it.to_feet);
        let facing = if space.is_flat { pose.right() } else { pose.forward() };
        let way = moved.reject_from_normalized(*up).try_normalize().unwrap_or(*facing);
        Self { body, normal: senses.and_then(|it| it.normal).unwrap_or(up), up, way, limbs }
    }

    /// With the place of the foot that made it, if one did. The rules know that place unless the step `is_planted`.
    pub fn spot_of(&self, event: &Event, is_planted: bool) -> (Option<Vec3>, Spot) {
        let position = event.position().map_or(self.body, Vec3::from);
        let limb = self.limbs.and_then(|it| it.of(event.foot()));
        let placed = limb.and_then(|it| Some((it, it.place?)));
        let Some((limb, place)) = placed.filter(|it| is_planted || it.1 == position) else {
            return (None, Spot::new(position, self.way, self.normal));
        };
        let (on_plane, normal) = limb.sole.ground.unwrap_or((self.body, self.normal));
        let height = (place - on_plane).dot(*normal) / self.up.dot(*normal);
        (Some(place), Spot::new(place - self.up * height, limb.heading, normal))
    }
}
