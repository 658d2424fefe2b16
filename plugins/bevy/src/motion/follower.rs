//! Which of Bevy's clocks a character moves by. Read by the other, even movement would look jerky.

use bevy_ecs::prelude::*;
use bevy_math::{Vec3, Vec3A};

use super::carrier::Riding;
use super::clock::Pass;
use super::rollback::Told;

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
    /// If it is this pass's, until the rules have run.
    pub due: Option<Due>,
    /// The time on its own clock when it was last read, and its position then.
    pub latest_s: f64,
    pub latest_place: Vec3,
    pub told: Told,
    pub riding: Option<Box<Riding>>,
    /// Where physics has it, if its transform lags.
    pub placed: Option<Vec3>,
    by_ticks_m: Vec3A,
    by_frames_m: Vec3A,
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
    #[inline]
    pub fn goes_by_ticks<P: Pass>(
        &mut self,
        position: Vec3,
        metres_per_unit: f32,
        dt_s: f32,
    ) -> bool {
        let moved = position - self.position.replace(position).unwrap_or(position);
        let longest_m = Vec3A::splat(LONGEST_MOVE_M);
        let moved_m = (Vec3A::from(moved) * metres_per_unit).max(-longest_m).min(longest_m);
        if P::IS_FIXED {
            self.by_ticks_m += moved_m;
        } else if !P::READS {
            self.by_frames_m += moved_m;
        } else {
            // This also rids the sums of denormals and of NaN.
            let fade = |sum: Vec3A| {
                let counts = sum.abs().cmpgt(Vec3A::splat(1e-6));
                Vec3A::select(counts, sum * (MEMORY_S / (MEMORY_S + dt_s)), Vec3A::ZERO)
            };
            self.by_ticks_m = fade(self.by_ticks_m);
            self.by_frames_m = fade(self.by_frames_m) + moved_m;
        }
        let [ticks, frames] = [self.by_ticks_m.length_squared(), self.by_frames_m.length_squared()];
        self.is_fixed = match P::IS_FIXED {
            _ if ticks + frames < STILL_M.powi(2) => self.is_fixed,
            true => self.is_fixed || frames < ticks * TICKS_WIN_UNDER.powi(2),
            false => self.is_fixed && frames <= ticks * FRAMES_WIN_AT.powi(2),
        };
        self.is_fixed
    }
}
