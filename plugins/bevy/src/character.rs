//! What makes an entity step, and what the rules remember of it.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::Walker;

use crate::clock::Follower;
use crate::footing::Footing;
use crate::hearing::FootstepOcclusion;
use crate::rules::RulesInForce;
use crate::scale::Travel;
use crate::stance::Stance;

/// Makes an entity step as its `Transform` moves, whose origin is taken for the feet.
///
/// With the `avian` feature, put it on the entity that has the `RigidBody`; the feet are then under
/// the collider. Removing it, or despawning the entity, frees the character.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(Stance, Footing, FootstepState, FootstepOcclusion, Follower, RulesInForce, Travel)]
pub struct Footsteps;

/// A character's state machine, which comes with [`Footsteps`]. Scenes leave it out.
#[derive(Clone, Component, Debug, Default, Reflect)]
#[reflect(opaque, Default, Clone, Debug)]
pub struct FootstepState {
    /// `None` until the first frame, since it needs the world's units.
    pub(crate) walker: Option<Walker>,
}

impl FootstepState {
    /// Whether the character is making noise now, for a HUD.
    pub fn is_making_noise(&self) -> bool {
        self.walker.as_ref().is_some_and(Walker::is_making_noise)
    }

    #[inline]
    pub(crate) fn walker(
        &mut self,
        units: footpace::World,
        count: &mut CharacterCount,
    ) -> &mut Walker {
        self.walker.get_or_insert_with(|| {
            count.0 += 1;
            Walker::new(units).numbered(count.0 - 1)
        })
    }
}

/// Numbers characters as they come, so that their drift does not depend on what else a game spawns.
#[derive(Default, Resource)]
pub(crate) struct CharacterCount(u64);
