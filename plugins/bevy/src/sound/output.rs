//! Starts the engine, and gives its processor to a host.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use footpace::Engine;

use super::engine::FootstepEngine;
use super::host::{FootstepOutput, Host, OutputSettings, Playing};
use super::mix::SILENCE;
use crate::mistakes::FootstepMistakes;
use crate::space::Space;

/// Only characters that have stepped count, and the furthest give way.
const MOST_CHARACTERS: usize = 4096;

/// Once every plugin has been added.
pub(crate) fn choose_host(app: &mut App) {
    if app.world().get_resource::<OutputSettings>().is_none_or(|settings| settings.host.is_some()) {
        return;
    }
    let candidates: [(&str, fn(&mut App) -> Option<Host>); _] = [
        #[cfg(feature = "seedling_host")]
        ("bevy_seedling", super::seedling::host),
        #[cfg(feature = "bevy_audio_host")]
        ("Bevy's AudioPlugin", super::bevy_audio::host),
        #[cfg(feature = "kira_host")]
        ("bevy_kira_audio", super::kira::host),
    ];
    let hosts: Vec<_> =
        candidates.into_iter().filter_map(|(name, host)| Some((name, host(app)?))).collect();
    let mut mistakes = app.world_mut().resource_mut::<FootstepMistakes>();
    match hosts[..] {
        [] => mistakes.name("no host", || {
            "footsteps are silent: add Bevy's AudioPlugin (feature `bevy_audio`), SeedlingPlugins (feature \
             `seedling`) or bevy_kira_audio's AudioPlugin (feature `kira`), or say that this is meant \
             with FootpacePlugin::silent"
                .into()
        }),
        [_] => {}
        [(first, _), (second, _), ..] => mistakes.name("two hosts", || {
            format!("two engines have the audio device open, {first} and {second}; footsteps play through {first}")
        }),
    }
    app.world_mut().resource_mut::<OutputSettings>().host = hosts.into_iter().next().map(|it| it.1);
}

pub(super) fn is_wanted(
    settings: Option<Res<OutputSettings>>,
    outputs: Query<(), (With<FootstepOutput>, With<Playing>, Allow<Disabled>)>,
) -> bool {
    settings.is_some_and(|settings| settings.host.is_some()) && outputs.is_empty()
}

pub(super) fn start(world: &mut World) {
    let OutputSettings { host: Some(host), configure } = world.resource::<OutputSettings>().clone()
    else {
        return;
    };
    let mut builder = Engine::builder().max_characters(MOST_CHARACTERS);
    if let Some(configure) = configure {
        builder = configure(builder);
    }
    match builder.world(world.resource::<Space>().units).bank((**SILENCE).clone()).build() {
        Ok((engine, processor)) => {
            world.insert_resource(FootstepEngine {
                knows_level: false,
                engine,
                seats: Default::default(),
                bank: SILENCE.clone(),
            });
            let stopped = world.query_filtered::<Entity, With<FootstepOutput>>().iter(world).next();
            let output = stopped
                .unwrap_or_else(|| world.spawn((FootstepOutput, Name::new("Footsteps"))).id());
            world.entity_mut(output).insert(Playing);
            host(world.entity_mut(output), processor);
        }
        Err(cause) => {
            world.resource_mut::<OutputSettings>().host = None;
            let mut mistakes = world.resource_mut::<FootstepMistakes>();
            mistakes.name("bad engine", || format!("footsteps are silent: {cause}"));
        }
    }
}
