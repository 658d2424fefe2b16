//! A lag spike: the position freezes, and then makes up the ground faster than anyone walked it.

use super::delta::PositionDelta;

/// A position that stays for longer has stopped.
const LONGEST_SPIKE_S: f32 = 2.0;
/// How many times a freeze its catch-up may last. That of a sneak at 1.25 times its speed does.
const CATCH_UP_FACTOR: f32 = 4.0;

/// While it lasts, the path proves no more than it did before the freeze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lag {
    pub proven_m_per_s: f32,
    pub left_s: f32,
}

impl Lag {
    /// A freeze has shown itself, after this long. Another within the catch-up adds to it.
    pub(super) fn begin(lag: &mut Option<Self>, waited_s: f32, proven_m_per_s: f32) {
        lag.get_or_insert(Self { proven_m_per_s, left_s: 0.0 }).extend(waited_s);
    }

    /// `None` once it is over. `frozen_s` is for how long an overdue position has repeated.
    pub(super) fn after(mut self, delta: &PositionDelta, frozen_s: f32) -> Option<Self> {
        if frozen_s > 0.0 {
            self.extend(delta.dt_s);
        } else {
            self.left_s -= delta.dt_s;
        }
        (self.left_s > 0.0 && frozen_s.max(delta.dt_s) <= LONGEST_SPIKE_S).then_some(self)
    }

    fn extend(&mut self, frozen_s: f32) {
        self.left_s =
            (self.left_s + CATCH_UP_FACTOR * frozen_s).min(CATCH_UP_FACTOR * LONGEST_SPIKE_S);
    }
}
