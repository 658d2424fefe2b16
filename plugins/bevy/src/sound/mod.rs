//! Plays the steps. A server is built without it.

mod bank;
#[cfg(feature = "bevy_audio")]
mod bevy_audio;
mod engine;
mod mix;
mod output;
#[cfg(feature = "seedling")]
mod seedling;
mod voices;

pub use bank::BankAsset;
pub(crate) use bank::add_loader;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use engine::FootstepEngine;
pub use mix::{FootstepMix, FootstepSounds};
pub use output::FootstepOutput;
pub(crate) use output::{OutputSettings, choose_host};

use crate::plugin::FootpaceSystems;

pub(crate) fn build(app: &mut App, settings: Option<&OutputSettings>) {
    if let Some(settings) = settings {
        app.insert_resource(settings.clone());
    }
    let is_running = resource_exists::<FootstepEngine>;
    let play =
        (engine::keep_time, engine::apply_mix, engine::place_listeners, voices::play).chain();
    app.register_type::<FootstepMix>()
        .register_type::<FootstepOutput>()
        .register_type::<FootstepSounds>()
        .init_resource::<FootstepMix>()
        .add_systems(
            PostUpdate,
            (output::start.run_if(output::is_wanted), play.run_if(is_running))
                .chain()
                .in_set(FootpaceSystems::Play),
        );
}
