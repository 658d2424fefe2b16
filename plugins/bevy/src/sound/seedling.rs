//! bevy_seedling as the host.

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_seedling::SeedlingCorePlugin;
use bevy_seedling::firewheel::node::{
    AudioNode, AudioNodeInfo, AudioNodeProcessor, ConstructProcessorContext, EmptyConfig, NodeError,
};
use bevy_seedling::prelude::{Connect, RegisterNode, SoundEffectsBus};
use footpace::host::firewheel_0_12::StepNode;

use super::host::Host;

#[derive(Clone, Component)]
struct FootstepNode(Arc<StepNode>);

impl AudioNode for FootstepNode {
    type Configuration = EmptyConfig;

    fn info(&self, config: &EmptyConfig) -> Result<AudioNodeInfo, NodeError> {
        self.0.info(config)
    }

    fn construct_processor(
        &self,
        config: &EmptyConfig,
        context: ConstructProcessorContext,
    ) -> Result<impl AudioNodeProcessor, NodeError> {
        self.0.construct_processor(config, context)
    }
}

pub(super) fn host(app: &mut App) -> Option<Host> {
    if !app.is_plugin_added::<SeedlingCorePlugin>() {
        return None;
    }
    app.register_simple_node::<FootstepNode>();
    Some(Arc::new(|mut output, processor| {
        let node = output.insert(FootstepNode(Arc::new(StepNode::new(processor)))).id();
        let world = output.into_world_mut();
        // Without this bus, bevy_seedling connects the node to the main one.
        if world.query::<&SoundEffectsBus>().iter(world).next().is_some() {
            world.commands().entity(node).connect(SoundEffectsBus);
            world.flush();
        }
    }))
}
