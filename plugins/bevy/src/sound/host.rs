//! What a host is given.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::{EngineBuilder, Processor};

/// Marks the entity that plays all footsteps. It has the `AudioSink`, or is the bevy_seedling node.
///
/// The plugin spawns it, spawns another if it is despawned with a level, and starts its sink again if that is stopped.
#[derive(Clone, Copy, Component, Debug, Default, Reflect)]
#[reflect(Default, Clone, Debug)]
#[component(clone_behavior = Ignore)]
pub struct FootstepOutput;

/// On an output whose host holds the engine's processor. Removing it starts a new engine.
#[derive(Component)]
pub(super) struct Playing;

pub(crate) type Host = Arc<dyn Fn(EntityWorldMut, Processor) + Send + Sync>;

#[derive(Clone, Default, Resource)]
pub(crate) struct OutputSettings {
    pub host: Option<Host>,
    pub configure: Option<Arc<dyn Fn(EngineBuilder) -> EngineBuilder + Send + Sync>>,
}

impl std::fmt::Debug for OutputSettings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OutputSettings").finish_non_exhaustive()
    }
}
