//! Rule 2, forgiveness: switching strafe keys raises speed for a moment, with no turn to show for it.

use serde::{Deserialize, Serialize};

use super::moment::{Moment, keep_clock};
use super::threshold::Stealth;
use crate::movement::{Micros, at_least};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Forgiveness {
    spent: bool,
    quiet_mode_since: Option<Micros>,
    under_since: Option<Micros>,
}

impl Forgiveness {
    #[inline]
    pub fn update(&mut self, moment: &Moment, stealth: Stealth) {
        let now = moment.now;
        keep_clock(
            &mut self.quiet_mode_since,
            stealth.trying && now.support.is_grounded(),
            now.time,
        );
        keep_clock(&mut self.under_since, stealth.under, now.time);
        if self.spent && moment.has_lasted(self.under_since, moment.rules.forgiveness_recharge_ms())
        {
            self.spent = false;
        }
    }

    /// Whether a step that is not quiet could be forgiven now.
    pub fn is_possible(&self, moment: &Moment) -> bool {
        let Moment { rules, now, .. } = moment;
        rules.forgiveness()
            && !self.spent
            && !now.sprint
            && moment.has_lasted(self.quiet_mode_since, rules.forgive_after_ms())
            && !at_least(now.speed(), rules.forgive_below_share() * now.run_speed)
    }

    pub fn spend(&mut self) {
        self.spent = true;
    }

    pub fn forget_clocks(&mut self) {
        *self = Self { spent: self.spent, ..Self::default() };
    }
}
