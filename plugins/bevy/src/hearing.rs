//! Who listens, and how each character is heard. A server has these too, so that it opens the same scenes.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;

/// Marks the player's ears: usually the camera. A split screen has up to four.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct FootstepListener;

/// Makes a listener the screen of a 2D game, which shows this much of the world at a scale of 1.
///
/// Steps are panned by their place across it, and fade only beyond its edge.
#[derive(Clone, Copy, Component, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(FootstepListener)]
pub struct FootstepScreen(pub Vec2);

/// Marks a player's own character, whose steps are centred and never give way to others'.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct LocalFootsteps;

/// A character's linear gain, from 0 to 16. Guards hear it just as far.
#[derive(Clone, Copy, Component, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct FootstepGain(pub f32);

/// How muffled a character is: from 0, in the open, to 1. It comes with [`Footsteps`](crate::Footsteps).
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct FootstepOcclusion(pub f32);

impl Default for FootstepScreen {
    /// Bevy's default window.
    fn default() -> Self {
        Self(Vec2::new(1280.0, 720.0))
    }
}

impl Default for FootstepGain {
    fn default() -> Self {
        Self(1.0)
    }
}
