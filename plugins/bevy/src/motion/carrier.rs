//! Whether an ancestor is a character's own body, or a ship that carries it.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;

use crate::footing::FootstepSurface;
use crate::space::Poses;
use crate::surfaces::SurfaceMap;

/// A person's feet are no further than this to the side of their body's origin, and shift less than that within it.
const BESIDE_M: f32 = 1.0;
const SHIFT_M: f32 = 0.6;

/// The entities that the game has called ground.
pub(crate) type Grounds<'w, 's> = Query<'w, 's, (), Or<(With<FootstepSurface>, With<SurfaceMap>)>>;

/// What has been seen of a character under one parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Riding {
    pub parent: Entity,
    /// The ancestor that it stands on. Those in between are its own body.
    pub carrier: Option<Entity>,
    /// Nothing has shown which is which, so that is a guess.
    pub is_a_guess: bool,
    first_place: Vec3,
}

impl Riding {
    pub fn new(parent: Entity, own: &Transform) -> Self {
        Self { parent, carrier: None, is_a_guess: true, first_place: own.translation }
    }

    /// Gives the carrier and its pose. `metre` is the world's units in what is a metre to a person.
    pub fn follow(
        &mut self,
        (own, position): (&Transform, Vec3),
        metre: f32,
        (poses, grounds): (&Poses, &Grounds),
    ) -> Option<(Entity, Transform)> {
        let (space, parent) = (&poses.space, poses.of(self.parent)?);
        let level_m = |way: Vec3| space.level(space.flatten(way)).length() / metre;
        if level_m(parent.rotation * (parent.scale * (own.translation - self.first_place)))
            > SHIFT_M
        {
            (self.carrier, self.is_a_guess) = (Some(self.parent), false);
        }
        let mut ancestors = poses.lineage(self.parent).map_while(|it| Some((it, poses.of(it)?)));
        let carrier = ancestors.find(|&(ancestor, pose)| {
            self.carrier == Some(ancestor)
                || grounds.contains(ancestor)
                || level_m(position - pose.translation) > BESIDE_M
        });
        self.carrier = carrier.map(|it| it.0);
        // A sprite's feet are lower on the screen, also in a game that is seen from above.
        let up = if space.is_top_down() { Vec3::Y } else { space.up() };
        let hangs_under_it = (position - parent.translation).dot(up) < 0.0;
        self.is_a_guess &= match self.carrier == Some(self.parent) {
            true => !grounds.contains(self.parent),
            false => !hangs_under_it,
        };
        carrier
    }
}
