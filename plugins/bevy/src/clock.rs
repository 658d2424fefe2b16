//! Which of Bevy's clocks a character moves by. Read by the other, even movement would look jerky.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;

/// One of the two passes over the characters.
pub(crate) trait Pass: 'static {
    const IS_FIXED: bool;
}

pub(crate) struct EachTick;
pub(crate) struct EachFrame;

impl Pass for EachTick {
    const IS_FIXED: bool = true;
}

impl Pass for EachFrame {
    const IS_FIXED: bool = false;
}

/// Follows the clock under which its character last moved.
#[derive(Clone, Component, Debug, Default)]
pub(crate) struct Follower {
    /// As of the last pass of either kind.
    pub position: Option<Vec3>,
    is_fixed: bool,
    moved_in_last_tick: bool,
}

/// Whether any character goes by the fixed clock, which lags the virtual one by up to a tick.
#[derive(Default, Resource)]
pub(crate) struct SlowestClock {
    pub is_fixed: bool,
}

impl Follower {
    /// Whether the character is this pass's.
    #[inline]
    pub fn is_due<P: Pass>(&mut self, position: Vec3) -> bool {
        let has_moved = self.position.replace(position).is_some_and(|last| last != position);
        if P::IS_FIXED {
            self.moved_in_last_tick = has_moved;
            self.is_fixed |= has_moved;
        } else if has_moved && !self.moved_in_last_tick {
            // Between ticks that move it, movement is only interpolation.
            self.is_fixed = false;
        }
        self.is_fixed == P::IS_FIXED
    }
}
