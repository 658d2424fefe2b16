//! Rule 3, landing and jumping.

use serde::{Deserialize, Serialize};

use super::moment::{Moment, keep_clock};
use super::trigger::StepTrigger;
use super::voicing::Voicing;
use super::{EventKind, Reason};
use crate::movement::{Micros, at_least, at_most};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Landing {
    airborne_since: Option<Micros>,
    /// The next step is a landing.
    pub marked: bool,
}

impl Landing {
    #[inline]
    pub fn update(&mut self, moment: &Moment, trigger: &mut StepTrigger, voicing: &mut Voicing) {
        let Moment { rules, now, .. } = moment;
        if now.on_ladder() {
            self.marked = false;
        } else if self.airborne_since.is_some() && !now.airborne() {
            self.touch_down(moment, trigger, voicing);
        }
        keep_clock(&mut self.airborne_since, now.airborne(), now.time);
        if moment.jump && rules.jumps() {
            voicing.sound(now.time, Reason::Jump, EventKind::Jump, rules.jump_volume());
        }
    }

    fn touch_down(&mut self, moment: &Moment, trigger: &mut StepTrigger, voicing: &mut Voicing) {
        let Moment { rules, now, previous, .. } = moment;
        let fall_speed = -previous.upward_speed;
        if rules.impacts() && at_least(fall_speed, rules.impact_fall_m_per_s()) {
            let volume = if !now.water.is_dry() {
                rules.water_impact_volume()
            } else if at_most(fall_speed, rules.hard_impact_fall_m_per_s()) {
                rules.impact_volume()
            } else {
                rules.hard_impact_volume()
            };
            voicing.sound(now.time, Reason::Impact, EventKind::Impact, volume);
            trigger.postpone_until(now.time + Micros::from_ms(rules.impact_recovery_ms()));
            self.marked = false;
        } else if rules.landings() {
            let long_enough = moment.has_lasted(self.airborne_since, rules.landing_air_time_ms());
            self.marked |= long_enough;
            voicing.note(if long_enough { Reason::LandingMarked } else { Reason::StairEdge }, 1);
        }
    }
}
