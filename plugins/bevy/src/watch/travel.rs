//! What the last looks at a character showed.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;

#[derive(Clone, Component, Debug, Default)]
pub(crate) struct Travel {
    /// On what carries it, and in the world.
    pub(super) from: Option<[Vec3; 2]>,
    /// Its own transform's translation.
    pub(super) place: Vec3,
    pub(super) planted_s: Option<f64>,
    pub(super) too_fast: Streak<3>,
    /// Longer than a nudge.
    pub(super) too_slow: Streak<8>,
    pub(super) unplanted: Streak<4>,
    pub(super) carried: Streak<2>,
}

/// Counts looks in a row.
#[derive(Clone, Debug, Default)]
pub(super) struct Streak<const LONG: u8>(u8);

impl<const LONG: u8> Streak<LONG> {
    pub fn is_long(&mut self, goes_on: bool) -> bool {
        self.0 = if goes_on { self.0.saturating_add(1) } else { 0 };
        self.0 >= LONG
    }
}
