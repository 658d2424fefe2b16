//! Starts the engine, and gives its processor to a host.

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::{Engine, EngineBuilder, Processor};

use super::engine::FootstepEngine;
use super::mix::BOOTS;
use crate::mistakes::FootstepMistakes;
use crate::plugin::FootpacePlugin;
use crate::space::Space;

/// Only characters that have stepped count, and only their steps are queued.
const MOST_CHARACTERS: usize = 4096;

/// Marks the entity that plays all footsteps. It has the `AudioSink`, or is the bevy_seedling node.
///
/// The plugin spawns it, and spawns another if it is despawned with a level.
#[derive(Clone, Copy, Component, Debug, Default, Reflect)]
#[reflect(Default, Clone, Debug)]
#[component(clone_behavior = Ignore)]
pub struct FootstepOutput;

pub(super) type Host = Arc<dyn Fn(EntityWorldMut, Processor) + Send + Sync>;

#[derive(Clone, Default, Resource)]
pub(crate) struct OutputSettings {
    host: Option<Host>,
    configure: Option<Arc<dyn Fn(EngineBuilder) -> EngineBuilder + Send + Sync>>,
}

impl FootpacePlugin {
    /// Changes the engine's settings, such as its `voices`, its `hrtf`, or its `max_characters`, which is 4,096 here.
    ///
    /// Its world, rules and bank are the plugin's to set. It is sent no frames, so it has no rustle and records nothing.
    pub fn engine(
        mut self,
        configure: impl Fn(EngineBuilder) -> EngineBuilder + Send + Sync + 'static,
    ) -> Self {
        self.output.configure = Some(Arc::new(configure));
        self
    }

    /// Plays through a host of your own, which is given the [`FootstepOutput`] entity and the processor.
    pub fn host(
        mut self,
        host: impl Fn(EntityWorldMut, Processor) + Send + Sync + 'static,
    ) -> Self {
        self.output.host = Some(Arc::new(host));
        self
    }
}

/// Once every plugin has been added.
pub(crate) fn choose_host(app: &mut App) {
    if app.world().get_resource::<OutputSettings>().is_none_or(|settings| settings.host.is_some()) {
        return;
    }
    let candidates: [fn(&mut App) -> Option<Host>; _] = [
        #[cfg(feature = "seedling")]
        super::seedling::host,
        #[cfg(feature = "bevy_audio")]
        super::bevy_audio::host,
    ];
    let hosts: Vec<_> = candidates.into_iter().filter_map(|host| host(app)).collect();
    let mut mistakes = app.world_mut().resource_mut::<FootstepMistakes>();
    match hosts.len() {
        0 => mistakes.name("no host", || {
            "footsteps are silent: add Bevy's AudioPlugin (feature `bevy_audio`) or SeedlingPlugins \
             (feature `seedling`), or say that this is meant with FootpacePlugin::silent"
                .into()
        }),
        1 => {}
        _ => mistakes.name("two hosts", || {
            "two engines have the audio device open, bevy_seedling and Bevy's AudioPlugin; \
             footsteps play through bevy_seedling"
                .into()
        }),
    }
    app.world_mut().resource_mut::<OutputSettings>().host = hosts.into_iter().next();
}

pub(super) fn is_wanted(
    settings: Option<Res<OutputSettings>>,
    outputs: Query<(), (With<FootstepOutput>, Allow<bevy_ecs::entity_disabling::Disabled>)>,
) -> bool {
    settings.is_some_and(|settings| settings.host.is_some()) && outputs.is_empty()
}

pub(super) fn start(world: &mut World) {
    let OutputSettings { host: Some(host), configure, .. } =
        world.resource::<OutputSettings>().clone()
    else {
        return;
    };
    let mut builder = Engine::builder().max_characters(MOST_CHARACTERS);
    if let Some(configure) = configure {
        builder = configure(builder);
    }
    match builder.world(world.resource::<Space>().units).bank((**BOOTS).clone()).build() {
        Ok((engine, processor)) => {
            world.insert_resource(FootstepEngine {
                engine,
                characters: Default::default(),
                bank: BOOTS.clone(),
            });
            host(world.spawn((FootstepOutput, Name::new("Footsteps"))), processor);
        }
        Err(cause) => {
            world.resource_mut::<OutputSettings>().host = None;
            let mut mistakes = world.resource_mut::<FootstepMistakes>();
            mistakes.name("bad engine", || format!("footsteps are silent: {cause}"));
        }
    }
}

impl std::fmt::Debug for OutputSettings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OutputSettings").finish_non_exhaustive()
    }
}
