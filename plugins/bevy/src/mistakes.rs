//! Says once what is wrong with a game's set-up.

use std::collections::HashSet;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

/// The mistakes that have been logged as warnings, each kind once. A game's tests can assert that there are none.
#[derive(Debug, Default, Reflect, Resource)]
#[reflect(Resource, Default, Debug)]
pub struct FootstepMistakes {
    messages: Vec<String>,
    #[reflect(ignore)]
    kinds: HashSet<String>,
}

impl FootstepMistakes {
    /// In the order found. The wording may change between releases.
    pub fn messages(&self) -> &[String] {
        &self.messages
    }

    #[cold]
    pub(crate) fn name(&mut self, kind: &str, message: impl FnOnce() -> String) {
        if !self.kinds.contains(kind) {
            self.kinds.insert(kind.into());
            let message = self.messages.push_mut(message());
            tracing::warn!("{message}");
        }
    }
}
