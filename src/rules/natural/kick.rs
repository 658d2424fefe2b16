//! A jump in the air is a kick off a wall if it throws the body off its course.

use super::Context;
use super::flight::JUMP_LAG_S;
use crate::movement::{Micros, length};

/// Steering in the air takes longer than a jump's moment to build this speed away from a wall.
const LEAST_PUSH_M_PER_S: f32 = 1.5;
/// A body that already had this share of its speed in the direction of the push was only boosted.
const BOOSTED_SHARE: f32 = 0.5;

/// A jump in the air, while its push may yet show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kick {
    pub time: Micros,
    /// East and north, before it.
    pub m_per_s: [f32; 2],
}

impl Kick {
    pub(super) fn new(context: &Context) -> Self {
        Self { time: context.now.time, m_per_s: context.previous.horizontal_velocity }
    }

    /// Whether there was a wall, once that is known.
    pub(super) fn verdict(self, context: &Context) -> Option<bool> {
        let after = match (context.frame.velocity, context.moved_m()) {
            // An estimate takes too long to turn.
            (None, Some([east, north, _])) => [east, north].map(|metres| metres / context.dt_s),
            _ => context.now.horizontal_velocity,
        };
        let push = [0, 1].map(|axis| after[axis] - self.m_per_s[axis]);
        let along = |[east, north]: [f32; 2]| (east * push[0] + north * push[1]) / length(push);
        let is_kick = along(after) >= LEAST_PUSH_M_PER_S * context.body.speed_scale
            && along(self.m_per_s) <= BOOSTED_SHARE * along(after);
        (is_kick || context.seconds_since(self.time) >= JUMP_LAG_S).then_some(is_kick)
    }
}
