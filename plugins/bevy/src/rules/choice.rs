//! The components that choose and change a character's rules.

use std::sync::Arc;

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::{Preset, Rules};
use serde::{Deserialize, Serialize};

use super::RulesAsset;

/// A character's own rules: from a [`Preset`], from [`Rules`], or from a file.
///
/// While its file loads, a character makes no steps. If that fails it has the default rules.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footpace::prelude::*;
/// fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((Transform::default(), Footsteps, FootstepRules::from(Preset::Consistent)));
///     commands.spawn((Transform::default(), Footsteps, FootstepRules::Asset(assets.load("guard.toml"))));
/// }
/// ```
#[derive(Clone, Component, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FootstepRules {
    /// Made with `from`. A scene holds every setting.
    Inline(SharedRules),
    /// They follow the file when it is reloaded.
    Asset(Handle<RulesAsset>),
}

#[derive(Clone, Debug, Deserialize, PartialEq, Reflect, Serialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SharedRules(pub(super) Arc<Rules>);

/// The rules of characters that have no [`FootstepRules`]. It can be changed at any time.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Resource)]
#[reflect(Resource, Default, Clone, Debug, PartialEq)]
pub struct DefaultFootstepRules(pub FootstepRules);

/// A character's size, under the natural rules. Longer legs step more slowly, deeper, and are heard further.
///
/// Without it, a character with a skeleton has that one's, unless its rules give another size than a person's.
#[derive(Clone, Copy, Component, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodySize {
    /// From the ground to the hip. A person's is 0.9.
    pub leg_length_m: f32,
    /// 2, 4, 6 or 8.
    pub legs: u8,
}

/// Marks a character that steps only when a foot is [planted](crate::PlantFoot), and not on a cadence.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct AnimatedSteps;

impl Default for FootstepRules {
    fn default() -> Self {
        Preset::Natural.into()
    }
}

impl From<Rules> for FootstepRules {
    fn from(rules: Rules) -> Self {
        Self::Inline(SharedRules(Arc::new(rules)))
    }
}

impl From<Preset> for FootstepRules {
    fn from(preset: Preset) -> Self {
        Rules::preset(preset).into()
    }
}

impl From<Handle<RulesAsset>> for FootstepRules {
    fn from(file: Handle<RulesAsset>) -> Self {
        Self::Asset(file)
    }
}

impl BodySize {
    /// A person.
    pub const HUMAN: Self = Self::biped(0.9);

    /// On two legs of this length.
    pub const fn biped(leg_length_m: f32) -> Self {
        Self { leg_length_m, legs: 2 }
    }

    /// On four, which walk, trot and gallop.
    pub const fn quadruped(leg_length_m: f32) -> Self {
        Self { leg_length_m, legs: 4 }
    }

    /// On 6 or 8, which patter.
    pub const fn many_legged(legs: u8, leg_length_m: f32) -> Self {
        Self { leg_length_m, legs }
    }

    /// How many times a person's size these rules are for.
    pub(crate) fn ratio_in(rules: &Rules) -> f32 {
        rules.leg_length_m() / Self::HUMAN.leg_length_m
    }
}

impl Default for BodySize {
    fn default() -> Self {
        Self::HUMAN
    }
}
