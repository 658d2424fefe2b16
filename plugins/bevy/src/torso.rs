//! Upper-body weights from the frames that drive the steps.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::{Frame, Rules, TorsoBlend, TorsoWeights};

/// Add it to a character to have the weights of its upper-body poses worked out, on a server too.
#[derive(Clone, Component, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone, Debug)]
pub struct TorsoPose {
    #[reflect(ignore)]
    blend: Option<TorsoBlend>,
}

impl TorsoPose {
    /// As of the character's last frame. They add up to 1.
    pub fn weights(&self) -> TorsoWeights {
        self.blend.as_ref().map(TorsoBlend::weights).unwrap_or_default()
    }

    pub(crate) fn advance(&mut self, units: footpace::World, rules: &Rules, frame: &Frame) {
        self.blend.get_or_insert_with(|| TorsoBlend::new(units)).advance(rules, frame);
    }
}
