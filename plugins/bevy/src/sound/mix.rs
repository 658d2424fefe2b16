//! Which sounds are played, and how loud.

use std::sync::{Arc, LazyLock};

use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::bank::Bank;

use super::bank::BankAsset;

pub(super) static BOOTS: LazyLock<Arc<Bank>> = LazyLock::new(|| Bank::builtin().into());
static BAREFOOT: LazyLock<Arc<Bank>> = LazyLock::new(|| Bank::barefoot().into());
static HOOVES: LazyLock<Arc<Bank>> = LazyLock::new(|| Bank::hooves().into());

/// A character's own sounds. What they lack, and all while they load, comes from [`FootstepMix::sounds`].
#[derive(Clone, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FootstepSounds {
    /// Built in.
    #[default]
    Boots,
    /// Built in.
    Barefoot,
    /// Built in, for a [`BodySize::quadruped`](crate::BodySize::quadruped).
    Hooves,
    /// Your own. They follow the files when those are reloaded.
    Asset(Handle<BankAsset>),
}

/// What goes for all footsteps. It can be changed at any time, as from an options menu.
#[derive(Clone, Debug, PartialEq, Reflect, Resource)]
#[reflect(Resource, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FootstepMix {
    /// For characters with none of their own. While they load, boots play.
    pub sounds: FootstepSounds,
    /// For headphones. Default: off.
    pub binaural: bool,
    /// The linear gain of [`LocalFootsteps`](crate::LocalFootsteps), from 0 to 16. Default: 1.
    pub local_gain: f32,
    /// The same for all others.
    pub others_gain: f32,
}

impl Default for FootstepMix {
    fn default() -> Self {
        Self { sounds: FootstepSounds::Boots, binaural: false, local_gain: 1.0, others_gain: 1.0 }
    }
}

impl FootstepSounds {
    pub(super) fn bank<'a>(&self, files: Option<&'a Assets<BankAsset>>) -> Option<&'a Arc<Bank>> {
        Some(match self {
            Self::Boots => &BOOTS,
            Self::Barefoot => &BAREFOOT,
            Self::Hooves => &HOOVES,
            Self::Asset(file) => &files?.get(file)?.0,
        })
    }
}
