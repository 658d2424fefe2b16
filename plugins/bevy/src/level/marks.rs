//! What a game says of its walls and doors. Each mark holds for the entity's descendants too.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

/// Makes walls and floors of the meshes and static colliders on this entity and under it, as on a glTF scene's root.
///
/// Meshes need the feature `meshes`. A game with physics can use
/// [`FootpacePlugin::walls_from_colliders`](crate::FootpacePlugin::walls_from_colliders) instead.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct FootstepWalls;

/// Makes one door's leaf of the colliders and meshes on this entity and under it.
///
/// Move it as you like: it is shut while it fills an opening, and then costs a sound 10 dB.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct FootstepDoor;

/// Lets sound through the colliders and meshes on this entity and under it, such as a fence or an unseen barrier.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct NotAWall;
