//! Which sounds are played, and how loud.

use std::sync::{Arc, LazyLock};

use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::Spatial;
use footpace::bank::Bank;

use super::bank::BankAsset;
use super::engine::{FootstepEngine, Told};
use crate::mistakes::FootstepMistakes;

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
    pub(super) fn bank(&self, files: Option<&Assets<BankAsset>>) -> Option<Shared<Bank>> {
        let bank = match self {
            Self::Boots => &*BOOTS,
            Self::Barefoot => &*BAREFOOT,
            Self::Hooves => &*HOOVES,
            Self::Asset(file) => &files?.get(file)?.0,
        };
        Some(Shared(bank.clone()))
    }
}

/// Equal only to its own clones.
#[derive(Debug)]
pub(super) struct Shared<T>(pub Arc<T>);

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Debug, Default)]
pub(super) struct ToldMix {
    pub bank: Told<Shared<Bank>>,
    binaural: Told<()>,
    local_gain: Told<f32>,
    others_gain: Told<f32>,
}

pub(super) fn apply(
    mut sound: ResMut<FootstepEngine>,
    (mix, files): (Res<FootstepMix>, Option<Res<Assets<BankAsset>>>),
    newly_worn: Query<&FootstepSounds, Changed<FootstepSounds>>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    // Unpacking a built-in set takes a frame or two, which a spawn can better afford than a step.
    newly_worn.iter().for_each(|sounds| drop(sounds.bank(None)));
    let (FootstepEngine { engine, mix: told, .. }, mistakes) = (&mut *sound, &mut *mistakes);
    told.bank.set(mix.sounds.bank(files.as_deref()), mistakes, |bank| {
        engine.set_bank(bank.map_or(&BOOTS, |bank| &bank.0))
    });
    told.binaural.set(mix.binaural.then_some(()), mistakes, |is_on| {
        engine.set_spatial(is_on.map_or(Spatial::Stereo, |()| Spatial::Binaural))
    });
    let FootstepMix { local_gain, others_gain, .. } = *mix;
    told.local_gain.set(Some(local_gain), mistakes, |_| engine.set_local_gain(local_gain));
    told.others_gain.set(Some(others_gain), mistakes, |_| engine.set_others_gain(others_gain));
}
