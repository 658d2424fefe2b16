//! When a step falls due: by the timer, a stride, or a plant.

use super::Trigger;
use super::context::Context;
use crate::movement::Micros;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StepTrigger {
    /// `None` while a stride is being covered.
    pub due: Option<Micros>,
    /// When the last step was taken, heard or not.
    pub last_taken: Micros,
    pub stride_covered_m: f32,
}

impl Default for StepTrigger {
    fn default() -> Self {
        Self { due: Some(Micros::LONG_AGO), last_taken: Micros::LONG_AGO, stride_covered_m: 0.0 }
    }
}

impl StepTrigger {
    /// When the next step is or was due, if that is known yet.
    #[inline]
    pub(super) fn due(&mut self, context: &Context, landing_marked: bool) -> Option<Micros> {
        let now = context.now;
        match context.trigger() {
            // The rules can change from another trigger between two steps.
            Trigger::Timer => {
                Some(*self.due.get_or_insert_with(|| self.last_taken + context.interval()))
            }
            Trigger::Stride if landing_marked => Some(now.time),
            Trigger::Stride => {
                if self.due.is_none() {
                    self.due = self.cover_stride(context);
                }
                self.due
            }
            Trigger::Plant if landing_marked => Some(now.time),
            Trigger::Plant => context.plant().map(|(_, time)| time),
        }
    }

    fn cover_stride(&mut self, context: &Context) -> Option<Micros> {
        let Context { now, previous, .. } = context;
        if now.airborne() {
            return None;
        }
        let sets_off = context.under_floor(previous) && !context.under_floor(now);
        if sets_off && now.time - self.last_taken >= context.interval() {
            return Some(now.time);
        }
        let speed = now.speed();
        self.stride_covered_m += speed * context.dt_s;
        let beyond_m = self.stride_covered_m - context.rules.stride_m();
        // Rounding must not leave a stride for the next frame, or date it into the last one.
        (speed > 0.0 && beyond_m >= -speed * 1e-6).then(|| {
            let ago = Micros::from_seconds(f64::from(beyond_m.max(0.0) / speed));
            (now.time - ago).max(previous.time + Micros(1))
        })
    }

    pub(super) fn take_step(&mut self, context: &Context, time: Micros) {
        self.last_taken = time;
        self.due = context.trigger().is_by_time().then(|| time + context.interval());
        self.stride_covered_m = context.now.speed() * (context.now.time - time).seconds() as f32;
    }

    pub(super) fn postpone_until(&mut self, time: Micros) {
        self.due = Some(time);
    }
}
