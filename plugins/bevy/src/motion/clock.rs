//! Bevy's two clocks, and each character's own.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;

/// A pass over the characters.
pub(crate) trait Pass: 'static {
    const IS_FIXED: bool;
    /// Whether the rules run after it.
    const READS: bool = true;
}

pub(crate) struct EachTick;
pub(crate) struct EachFrame;
/// So that a move in `PreUpdate`, as from the network, is not put down to the next tick.
pub(crate) struct BeforeTicks;

impl Pass for BeforeTicks {
    const IS_FIXED: bool = false;
    const READS: bool = false;
}

impl Pass for EachTick {
    const IS_FIXED: bool = true;
}

impl Pass for EachFrame {
    const IS_FIXED: bool = false;
}

/// Whose turn it was in the last pass.
#[derive(Default, Resource)]
pub(crate) struct Turnout {
    pub anyone: bool,
    /// Someone goes by the fixed clock, which lags the virtual one by up to a tick.
    pub anyone_by_ticks: bool,
    /// For the next pass: physics has someone where no transform shows.
    pub anyone_placed: bool,
    pub last_pass: Tick,
}

/// The time that a character has lived, which is what its rules see.
///
/// It stands still while the character is paused or disabled, runs as fast as the physics that
/// moves it, and goes back with its state.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OwnClock {
    pub now_s: f64,
    /// The game's time at that moment.
    pub game_s: f64,
    /// Its seconds in one of the game's.
    pub speed: f64,
    /// Which of Bevy's clocks gave `game_s`, once one has.
    pub was_fixed: Option<bool>,
}

impl OwnClock {
    /// Game time since the last reading, or `None` if the other clock has only just given one.
    #[inline]
    pub fn since_read<P: Pass>(&self, game_s: f64, delta_s: f64, tick_s: f64) -> Option<f64> {
        let since_s = game_s - self.game_s;
        match self.was_fixed == Some(!P::IS_FIXED) && since_s.abs() <= delta_s + tick_s {
            true => (since_s > delta_s / 2.0).then_some(since_s),
            false => Some(delta_s),
        }
    }

    pub fn to_game_s(self, own_s: f64) -> f64 {
        self.game_s + (own_s - self.now_s) / self.speed
    }

    pub fn to_own_s(self, game_s: f64) -> f64 {
        self.now_s + (game_s - self.game_s) * self.speed
    }
}
