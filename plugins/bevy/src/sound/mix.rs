//! Which sounds are played, and how loud.

use std::sync::{Arc, LazyLock};

use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::Surface;
use footpace::bank::{Bank, TakeLabel};

use super::bank::BankAsset;

/// An engine needs a bank, also while a game that has no built-in sounds loads its own.
pub(super) static SILENCE: LazyLock<Arc<Bank>> = LazyLock::new(|| {
    let builder = Bank::builder().samples(TakeLabel::new(Surface::CONCRETE), &[0.0], 48_000);
    builder.build().expect("one take is a bank").into()
});

/// The linker drops a set that nothing here names.
macro_rules! built_in {
    ($feature:literal, $unpack:path) => {{
        #[cfg(feature = $feature)]
        static SET: Option<LazyLock<Arc<Bank>>> = Some(LazyLock::new(|| $unpack().into()));
        #[cfg(not(feature = $feature))]
        static SET: Option<LazyLock<Arc<Bank>>> = None;
        SET.as_deref().ok_or(Lack::Feature($feature))
    }};
}

pub(super) enum Lack {
    Feature(&'static str),
    /// It is loading, or Bevy has logged why not.
    File,
}

/// A character's own sounds. What they lack, and all while they load, comes from [`FootstepMix::sounds`].
#[derive(Clone, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FootstepSounds {
    /// Built in, with the feature `boots`, as the next two are with `barefoot` and `hooves`. `sound` has all three.
    #[default]
    Boots,
    /// Built in.
    Barefoot,
    /// Built in, for a [`BodySize::quadruped`](crate::BodySize::quadruped).
    Hooves,
    /// Your own. They follow the files when those are reloaded.
    Asset(Handle<BankAsset>),
}

/// Insert it to make all steps ring in this room, in place of the [level](crate::FootstepLevel)'s own or of none.
#[derive(Clone, Copy, Debug, PartialEq, Resource)]
pub struct FootstepRoom(pub footpace::level::Room);

/// What goes for all footsteps. It can be changed at any time, as from an options menu.
#[derive(Clone, Debug, PartialEq, Reflect, Resource)]
#[reflect(Resource, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FootstepMix {
    /// For characters with none of their own. While they load, boots play, if the game carries them.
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
    pub(super) fn bank<'a>(
        &self,
        files: Option<&'a Assets<BankAsset>>,
    ) -> Result<&'a Arc<Bank>, Lack> {
        match self {
            Self::Boots => built_in!("boots", Bank::builtin),
            Self::Barefoot => built_in!("barefoot", Bank::barefoot),
            Self::Hooves => built_in!("hooves", Bank::hooves),
            Self::Asset(file) => {
                files.and_then(|files| files.get(file)).map(|it| &it.0).ok_or(Lack::File)
            }
        }
    }
}

impl FootstepMix {
    /// What plays for those with no sounds of their own: as asked, or else whatever the game carries.
    pub(super) fn bank<'a>(&self, files: Option<&'a Assets<BankAsset>>) -> &'a Arc<Bank> {
        use FootstepSounds::{Barefoot, Boots, Hooves};
        let built_in = [&self.sounds, &Boots, &Barefoot, &Hooves]
            .into_iter()
            .find_map(|it| it.bank(files).ok());
        built_in.or_else(|| Some(&files?.iter().next()?.1.0)).unwrap_or(&SILENCE)
    }
}
