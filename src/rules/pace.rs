//! Rule 1, the pace: the threshold judges one moment, and this the ground gained since the last sound.

use super::context::Context;
use super::threshold::average;
use crate::movement::{at_most, length};

/// A frame may give a run speed of zero.
const SLOWEST_RUN_M_PER_S: f32 = 0.001;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pace {
    /// Average horizontal velocity, as a share of run speed.
    pub share: [f32; 2],
    pub ahead: bool,
}

impl Pace {
    #[inline]
    pub(super) fn update(&mut self, context: &Context) {
        let Context { rules, now, dt_s, .. } = context;
        if !rules.pace_limit() {
            *self = Self::default();
        } else if *dt_s > 0.0 {
            let run_speed = now.run_speed.max(SLOWEST_RUN_M_PER_S);
            let share = now.proven_velocity().map(|speed| speed / run_speed);
            self.share = average(self.share, share, *dt_s, rules.pace_average_ms());
            let pace = length(self.share);
            self.ahead = !at_most(pace, rules.threshold_share())
                || (self.ahead && !at_most(pace, rules.ahead_until_share()));
        }
    }
}
