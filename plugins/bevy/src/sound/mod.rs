//! Plays the steps. A server is built without it.

mod bank;
#[cfg(feature = "bevy_audio_host")]
mod bevy_audio;
mod engine;
mod host;
#[cfg(feature = "kira_host")]
mod kira;
mod mix;
mod output;
mod processing;
mod seats;
#[cfg(feature = "seedling_host")]
mod seedling;
#[cfg(feature = "bevy_audio_host")]
mod sink;
mod voices;

pub use bank::BankAsset;
pub(crate) use bank::add_loader;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use engine::FootstepEngine;
pub use host::FootstepOutput;
pub(crate) use host::OutputSettings;
pub use mix::{FootstepMix, FootstepRoom, FootstepSounds};
pub(crate) use output::choose_host;

use crate::order::FootpaceSystems;

pub(crate) fn build(app: &mut App, settings: Option<&OutputSettings>) {
    if let Some(settings) = settings {
        app.insert_resource(settings.clone());
    }
    let is_running = resource_exists::<FootstepEngine>;
    let play = (
        engine::keep_time,
        engine::apply_mix,
        engine::follow_level,
        engine::place_listeners,
        voices::play,
    )
        .chain();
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
    #[cfg(feature = "bevy_audio_host")]
    app.add_systems(
        PostUpdate,
        sink::follow_the_game.before(output::start).in_set(FootpaceSystems::Play),
    );
}
