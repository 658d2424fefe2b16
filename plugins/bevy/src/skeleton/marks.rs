//! What a game says of a skeleton.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::Foot;
use serde::{Deserialize, Serialize};

/// Makes a descendant of a character one of its feet: an ankle or a toe, or any entity that moves as one.
///
/// It replaces the guess for that foot. If the guess has no such foot, only the marked ones count.
#[derive(Clone, Copy, Component, Debug, Deserialize, PartialEq, Reflect, Serialize)]
#[reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FootBone(pub Foot);

/// Makes a character step by its speed and at its rules' size, whatever bones it has.
///
/// For a whole game, call `app.register_required_components::<Footsteps, IgnoreSkeleton>()`.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct IgnoreSkeleton;
