//! When a step falls due: by the timer, a stride, or a plant.

use serde::{Deserialize, Serialize};

use super::Trigger;
use super::moment::Moment;
use crate::movement::Micros;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StepTrigger {
    /// `None` while a stride is being covered.
    due: Option<Micros>,
    /// When the last step was taken, heard or not.
    pub last_taken: Micros,
    stride_covered_m: f32,
}

impl Default for StepTrigger {
    fn default() -> Self {
        Self { due: Some(Micros::LONG_AGO), last_taken: Micros::LONG_AGO, stride_covered_m: 0.0 }
    }
}

impl StepTrigger {
    /// When the next step is or was due, if that is known yet.
    #[inline]
    pub fn due(&mut self, moment: &Moment, landing_marked: bool) -> Option<Micros> {
        let now = moment.now;
        match moment.rules.trigger() {
            // The rules can change from another trigger between two steps.
            Trigger::Timer => {
                Some(*self.due.get_or_insert_with(|| self.last_taken + moment.interval()))
            }
            Trigger::Stride if landing_marked => Some(now.time),
            Trigger::Stride => {
                if self.due.is_none() {
                    self.due = self.cover_stride(moment);
                }
                self.due
            }
            Trigger::Plant => (moment.plant.is_some() || landing_marked).then_some(now.time),
        }
    }

    fn cover_stride(&mut self, moment: &Moment) -> Option<Micros> {
        let Moment { now, previous, .. } = moment;
        if now.airborne() {
            return None;
        }
        let sets_off = moment.under_floor(previous) && !moment.under_floor(now);
        if sets_off && now.time - self.last_taken >= moment.interval() {
            return Some(now.time);
        }
        let speed = now.speed();
        self.stride_covered_m += speed * moment.dt_s;
        let beyond_m = self.stride_covered_m - moment.rules.stride_m();
        // Rounding must not leave a stride for the next frame, or date it into the last one.
        (speed > 0.0 && beyond_m >= -speed * 1e-6).then(|| {
            let ago = Micros::from_seconds(f64::from(beyond_m.max(0.0) / speed));
            (now.time - ago).max(previous.time + Micros(1))
        })
    }

    pub fn take_step(&mut self, moment: &Moment, time: Micros) {
        self.last_taken = time;
        self.due = moment.rules.trigger().is_by_time().then(|| time + moment.interval());
        self.stride_covered_m = moment.now.speed() * (moment.now.time - time).seconds() as f32;
    }

    pub fn postpone_until(&mut self, time: Micros) {
        self.due = Some(time);
    }
}
