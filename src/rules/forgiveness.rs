//! Rule 2, forgiveness: switching strafe keys raises speed for a moment, with no turn to show for it.

use super::context::{Context, keep_clock};
use super::threshold::Stealth;
use crate::movement::{Micros, at_least};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Forgiveness {
    pub spent: bool,
    pub quiet_mode_since: Option<Micros>,
    pub under_since: Option<Micros>,
}

impl Forgiveness {
    #[inline]
    pub(super) fn update(&mut self, context: &Context, stealth: Stealth) {
        let now = context.now;
        keep_clock(
            &mut self.quiet_mode_since,
            stealth.trying && now.support.is_grounded(),
            now.time,
        );
        keep_clock(&mut self.under_since, stealth.under, now.time);
        if self.spent
            && context.has_lasted(self.under_since, context.rules.forgiveness_recharge_ms())
        {
            self.spent = false;
        }
    }

    /// Whether a step that is not quiet could be forgiven now.
    pub(super) fn is_possible(&self, context: &Context) -> bool {
        let Context { rules, now, .. } = context;
        rules.forgiveness()
            && !self.spent
            && !now.sprint
            && context.has_lasted(self.quiet_mode_since, rules.forgive_after_ms())
            && !at_least(now.proven_speed(), rules.forgive_below_share() * now.run_speed)
    }

    pub(super) fn spend(&mut self) {
        self.spent = true;
    }

    pub(super) fn forget_clocks(&mut self) {
        *self = Self { spent: self.spent, ..Self::default() };
    }
}
