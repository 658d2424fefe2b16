//! Rule 3, landing and jumping.

use super::context::{Context, keep_clock};
use super::decision_log::DecisionLog;
use super::trigger::StepTrigger;
use super::{EventKind, Reason};
use crate::movement::{Micros, at_least, at_most};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Landing {
    pub airborne_since: Option<Micros>,
    /// The next step is a landing.
    pub marked: bool,
}

impl Landing {
    #[inline]
    pub(super) fn update(
        &mut self,
        context: &Context,
        trigger: &mut StepTrigger,
        log: &mut DecisionLog,
    ) {
        let Context { rules, now, .. } = context;
        if context.is_rescued {
            *self = Self::default();
        } else if now.on_ladder() {
            self.marked = false;
        } else if self.airborne_since.is_some() && !now.airborne() {
            self.touch_down(context, trigger, log);
        }
        keep_clock(&mut self.airborne_since, now.airborne(), now.time);
        if context.frame.jump && rules.jumps() {
            log.sound(now.time, Reason::Jump, EventKind::Jump, rules.jump_volume());
        }
    }

    fn touch_down(&mut self, context: &Context, trigger: &mut StepTrigger, log: &mut DecisionLog) {
        let Context { rules, now, previous, .. } = context;
        let fall_speed = -previous.upward_speed;
        if rules.impacts() && at_least(fall_speed, rules.impact_fall_m_per_s()) {
            let volume = if !now.water.is_dry() {
                rules.water_impact_volume()
            } else if at_most(fall_speed, rules.hard_impact_fall_m_per_s()) {
                rules.impact_volume()
            } else {
                rules.hard_impact_volume()
            };
            log.sound(now.time, Reason::Impact, EventKind::Impact, volume);
            trigger.postpone_until(now.time + Micros::from_ms(rules.impact_recovery_ms()));
            self.marked = false;
        } else if rules.landings() {
            let long_enough = context.has_lasted(self.airborne_since, rules.landing_air_time_ms());
            self.marked |= long_enough;
            log.note(if long_enough { Reason::LandingMarked } else { Reason::StairEdge }, 1);
        }
    }
}
