//! What makes an entity step, and what the rules remember of it.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use footpace::{Foot, Walker};

use crate::findings::Findings;
use crate::footing::Footing;
use crate::hearing::FootstepOcclusion;
use crate::motion::{Follower, OwnClock};
use crate::physics::Senses;
use crate::rules::RulesInForce;
use crate::stance::Stance;
use crate::watch::Travel;

/// Makes an entity step as its `Transform` moves, whose origin is taken for the feet.
///
/// If it has a skeleton, its steps fall where that puts its feet down.
///
/// With physics, put it on the entity that has the rigid body; the feet are then under the
/// collider. Removing it, or despawning the entity, frees the character.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(Stance, Footing, FootstepState, FootstepOcclusion, Follower, RulesInForce, Travel)]
pub struct Footsteps;

/// A character's state machine, which comes with [`Footsteps`]. Scenes leave it out.
///
/// It is all that a rollback has to restore: clone it into the snapshot.
#[derive(Clone, Component, Debug, Default, Reflect)]
#[reflect(opaque, Default, Clone, Debug)]
pub struct FootstepState {
    /// `None` until the first frame, since it needs the world's units.
    pub(crate) walker: Option<Walker>,
    pub(crate) clock: OwnClock,
    /// The follower's position in the last frame.
    pub(crate) place: Vec3,
    /// Once anything has been sensed.
    pub(crate) senses: Option<Box<Senses>>,
    pub(crate) last_plant: Option<LastPlant>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LastPlant {
    pub foot: Foot,
    /// On the character's own clock.
    pub time_s: f64,
    /// How often in a row it has been that foot again.
    pub repeats: u8,
}

impl FootstepState {
    /// Whether the character is making noise now, for a HUD.
    pub fn is_making_noise(&self) -> bool {
        self.walker.as_ref().is_some_and(Walker::is_making_noise)
    }

    pub(crate) fn senses(&mut self) -> &mut Senses {
        self.senses.get_or_insert_default()
    }

    pub(crate) fn findings(&mut self) -> &mut Findings {
        self.senses().findings.get_or_insert_default()
    }
}
