//! Scuffs: a hard stop or a sharp reversal drags a foot.

use super::Context;
use super::sounds::Due;
use crate::movement::{Micros, length};
use crate::rules::{EventKind, Reason};

/// Momentum builds this fast, so that a tap of a key gives too little for a scuff.
const BUILDS_M_PER_S2: f32 = 20.0;
/// And feet can shed it this fast with no slip.
const GRIP_M_PER_S2: f32 = 8.0;
/// A turn of over 120°.
const REVERSAL_COSINE: f32 = -0.5;
/// So that strafing to and fro still has steps between its scuffs.
const LEAST_APART_S: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Momentum {
    /// East and north. It follows the velocity as fast as a body can.
    pub m_per_s: [f32; 2],
    pub scuffed_at: Micros,
}

impl Default for Momentum {
    fn default() -> Self {
        Self { m_per_s: [0.0; 2], scuffed_at: Micros::LONG_AGO }
    }
}

impl Momentum {
    /// For a frame on a floor. `is_moving` says whether it is over the floor speed, and `is_guess`
    /// that its speed is only held over from a position that has not moved on.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        is_moving: bool,
        is_guess: bool,
        context: &Context,
    ) -> Option<Due> {
        let Context { rules, body, now, dt_s, .. } = *context;
        let ([east, north], [kept_east, kept_north]) = (now.horizontal_velocity, self.m_per_s);
        let lag = [east - kept_east, north - kept_north];
        let builds = lag[0] * kept_east + lag[1] * kept_north >= 0.0;
        if builds && is_guess {
            return None;
        }
        // In a game whose characters run faster, they stop faster too.
        let limit = if builds { BUILDS_M_PER_S2 } else { GRIP_M_PER_S2 } * body.speed_scale
            / body.time_scale;
        let most = limit * dt_s.min(rules.backdate_at_most_ms() * 1e-3);
        if lag[0] * lag[0] + lag[1] * lag[1] <= most * most {
            self.m_per_s = now.horizontal_velocity;
            return None;
        }
        let share = most / length(lag);
        self.m_per_s = [kept_east + lag[0] * share, kept_north + lag[1] * share];
        self.slip(is_moving, context)
    }

    /// For a body whose velocity has left its momentum behind.
    #[inline(never)]
    fn slip(&mut self, is_moving: bool, context: &Context) -> Option<Due> {
        let Context { rules, body, now, .. } = *context;
        let [east, north] = now.horizontal_velocity;
        let size = length(self.m_per_s);
        let onward = east * self.m_per_s[0] + north * self.m_per_s[1];
        if is_moving && onward >= REVERSAL_COSINE * size * now.ground_speed {
            return None;
        }
        self.m_per_s = [0.0; 2];
        let speed_m_per_s = size / body.speed_scale;
        let is_rested = context.seconds_since(self.scuffed_at) >= LEAST_APART_S * body.time_scale;
        (speed_m_per_s > rules.scuff_from_m_per_s() && is_rested).then(|| {
            self.scuffed_at = now.time;
            let reason = if is_moving { Reason::Reversal } else { Reason::HardStop };
            Due::new(reason, EventKind::Scuff, speed_m_per_s, context)
        })
    }
}
