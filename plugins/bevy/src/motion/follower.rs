//! Which of Bevy's clocks a character moves by. Read by the other, even movement would look jerky.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;

use super::carrier::Riding;
use super::clock::Pass;

/// How long travel is remembered.
const MEMORY_S: f32 = 0.05;
/// So that a teleport counts for no more than a stride.
const LONGEST_MOVE_M: f32 = 0.5;
/// Less travel than this is rounding.
const STILL_M: f32 = 1e-4;
/// Ticks are favoured, since interpolation between them also moves a transform in frames.
const FRAMES_WIN_AT: f32 = 8.0;
const TICKS_WIN_UNDER: f32 = 4.0;

/// Follows the clock under which its character travels further. A rollback leaves it alone.
#[derive(Clone, Component, Debug, Default)]
pub(crate) struct Follower {
    /// As of the last pass of either kind, and in its carrier's space if it has one.
    pub position: Option<Vec3>,
    /// If it is this pass's.
    pub due: Option<Due>,
    /// The time on its own clock when it was last read.
    pub latest_s: f64,
    pub riding: Option<Box<Riding>>,
    /// Its transform does not show where it is, and physics knows that only in ticks.
    pub needs_ticks: bool,
    by_ticks_m: Vec3,
    by_frames_m: Vec3,
    is_fixed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Due {
    /// In the world.
    pub position: Vec3,
    /// Game time since it was last read.
    pub dt_s: f64,
}

impl Follower {
    /// Whether the character is this pass's.
    #[inline]
    pub fn is_due<P: Pass>(&mut self, position: Vec3, metres_per_unit: f32, dt_s: f32) -> bool {
        let moved = position - self.position.replace(position).unwrap_or(position);
        let moved_m = (moved * metres_per_unit).clamp_length_max(LONGEST_MOVE_M);
        if P::IS_FIXED {
            self.by_ticks_m += moved_m;
        } else {
            // This also rids the sums of denormals and of NaN.
            let fade = |sum: Vec3| match sum.length_squared() > 1e-12 {
                true => sum * (MEMORY_S / (MEMORY_S + dt_s)),
                false => Vec3::ZERO,
            };
            self.by_ticks_m = fade(self.by_ticks_m);
            self.by_frames_m = fade(self.by_frames_m) + moved_m;
        }
        let [ticks, frames] = [self.by_ticks_m, self.by_frames_m].map(Vec3::length_squared);
        self.is_fixed = match P::IS_FIXED {
            _ if ticks.max(frames) < STILL_M.powi(2) => self.is_fixed,
            true => self.is_fixed || frames < ticks * TICKS_WIN_UNDER.powi(2),
            false => self.is_fixed && frames <= ticks * FRAMES_WIN_AT.powi(2),
        } || self.needs_ticks;
        self.is_fixed == P::IS_FIXED
    }
}
