//! The cadence: steps and strokes that follow speed.

use super::Context;
use super::sounds::Due;
use super::strides::{self, stride_of};
use crate::movement::{Foot, Micros, Surface};
use crate::rules::decision_log::DecisionLog;
use crate::rules::{Body, EventKind, Gait, Reason, Trigger};

/// From rest, the first foot comes down in half a step.
const FROM_REST: f32 = 0.5;
/// A step that had to wait takes up to this much from the next, so that flicker keeps the rhythm.
const MOST_OVERDUE: f32 = 0.35;
/// The steps that it takes to recover from an impact.
const AFTER_IMPACT: f32 = 1.5;
/// A crawl pulls this often, against a walk at its speed.
const CRAWL_SLOWER: f32 = 0.7;
/// Each step makes up this share of the drift that is left, so none is over 8% long or short.
const DRIFT_SHARE: f32 = 0.16;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stepping {
    /// Until the next foot comes down, in a biped's steps.
    pub remaining: f32,
    /// A person's, as of the last frame on the ground.
    pub speed_m_per_s: f32,
    pub gait: Gait,
    /// Which of four or more feet is next.
    pub beat: u8,
    /// Why the last step waited or none is taken, so that it is reported once.
    pub waiting: Option<Reason>,
    /// The steps by which it has yet to fall behind those who set off with it, or ahead.
    pub drift: f32,
}

impl Default for Stepping {
    fn default() -> Self {
        let (gait, waiting) = (Gait::Walk, None);
        Self { remaining: FROM_REST, speed_m_per_s: 0.0, gait, beat: 0, waiting, drift: 0.0 }
    }
}

impl Stepping {
    /// Takes the speed of a frame on the ground. `phase` is the character's share, from 0 to 1.
    #[inline]
    pub(super) fn follow_speed(&mut self, speed_m_per_s: f32, phase: f32, context: &Context) {
        let Context { rules, body, dt_s, .. } = *context;
        let walk_per_s = || rules.walk_steps_per_minute() / (60.0 * body.time_scale);
        if speed_m_per_s == 0.0 {
            self.remaining =
                (self.remaining - walk_per_s() * dt_s).max(FROM_REST.min(self.remaining));
        } else if self.speed_m_per_s == 0.0 && self.remaining == FROM_REST {
            self.remaining += phase * rules.stagger_ms() * 1e-3 * walk_per_s();
            self.drift = drift_of(phase, context);
        }
        self.speed_m_per_s = speed_m_per_s;
        // Four legs finish their stride first.
        if self.beat == 0 || speed_m_per_s == 0.0 || body.legs != 4 {
            self.gait = strides::gait_at(speed_m_per_s, self.gait, body.legs);
        }
    }

    /// The cadence runs on in the air, and a step that falls due waits for the ground.
    pub(super) fn fly(&mut self, reason: Reason, context: &Context, log: &mut DecisionLog) {
        if self.speed_m_per_s > 0.0 {
            self.remaining =
                (self.remaining - self.steps_per_s(context) * context.dt_s).max(-MOST_OVERDUE);
            if self.remaining <= 0.0 {
                self.wait(reason, log);
            }
        }
    }

    /// Takes each step that fell due since `from`, at its own time.
    #[inline]
    pub(super) fn walk(
        &mut self,
        from: Micros,
        reason: Reason,
        floor: &Surface,
        context: &Context,
        log: &mut DecisionLog,
    ) {
        if self.speed_m_per_s == 0.0 {
            return;
        }
        let (now, steps_per_s) = (context.now.time, self.steps_per_s(context));
        let span_s = context.dt_s.min(context.rules.backdate_at_most_ms() * 1e-3);
        self.remaining = (self.remaining - steps_per_s * span_s)
            .max(-MOST_OVERDUE - steps_per_s * (now - from).span_s());
        let mut gap = context.gap();
        while self.remaining <= 0.0 && log.has_room() {
            let due = now - Micros::from_seconds(f64::from(-self.remaining / steps_per_s));
            let due = if context.rules.exact_step_times() { due } else { now };
            let time = due.max(from).max(log.history.last_event + gap);
            if time > now {
                self.remaining = self.remaining.max(-MOST_OVERDUE);
                return;
            }
            let until_next = self.step(time, reason, *floor, context, log);
            self.remaining += until_next;
            gap = if until_next == 0.0 { Micros::ZERO } else { context.gap() };
        }
    }

    /// Gives the time until the next.
    #[inline(never)]
    fn step(
        &mut self,
        time: Micros,
        reason: Reason,
        floor: Surface,
        context: &Context,
        log: &mut DecisionLog,
    ) -> f32 {
        let (mut step, mut until_next) = (Due::step(reason, self.speed_m_per_s, context), 1.0);
        let legs = context.body.legs;
        if let Some(&(foot, until)) = stride_of(self.gait, legs).get(usize::from(self.beat % legs))
            && !context.is_swimming()
        {
            (step.foot, self.beat, until_next) =
                (Some(foot), self.beat.wrapping_add(1) % legs, until);
        }
        step.play(time, floor, context, log);
        self.waiting = None;
        let made_up = DRIFT_SHARE * self.drift * until_next;
        self.drift = if made_up.abs() < 1e-3 * until_next { 0.0 } else { self.drift - made_up };
        until_next + made_up
    }

    #[inline(always)]
    fn steps_per_s(&self, context: &Context) -> f32 {
        let Context { rules, body, .. } = context;
        let speed_m_per_s = self.speed_m_per_s.min(Body::TOP_M_PER_S);
        if context.is_swimming() {
            return 1e3 / (rules.stroke_interval_ms() * body.time_scale);
        }
        let steps_per_s = match rules.trigger() {
            Trigger::Stride => {
                let quicker = if body.legs == 4 { strides::HORSE_QUICKER } else { 1.0 };
                speed_m_per_s * body.speed_scale / (rules.stride_m() * body.size) * quicker
            }
            Trigger::Timer | Trigger::Plant => strides::steps_per_s(speed_m_per_s, body),
        };
        let steps_per_s = if context.now.support.is_crawling() {
            steps_per_s * CRAWL_SLOWER
        } else {
            steps_per_s
        };
        if body.legs == 2 {
            return steps_per_s;
        }
        // However small the animal, its beats stay apart.
        let beats = stride_of(self.gait, body.legs).iter().map(|&(_, until)| until);
        let closest = beats.filter(|&until| until > 0.0).fold(1.0, f32::min);
        steps_per_s.min(closest / context.gap().span_s())
    }

    /// The mean time from one foot to the next.
    pub(super) fn beat_s(&self, context: &Context) -> f32 {
        let is_stepping = self.speed_m_per_s > 0.0;
        if is_stepping {
            2.0 / (self.steps_per_s(context) * f32::from(context.body.legs))
        } else {
            0.0
        }
    }

    /// From feet that are no longer animated, in time with their last sound.
    #[cold]
    pub(super) fn take_over(&mut self, last_event: Micros, context: &Context) {
        let since_s = context.seconds_since(last_event) - context.dt_s;
        self.remaining = (self.remaining - self.steps_per_s(context) * since_s).max(0.0);
    }

    /// The cadence goes on from a foot that has come down.
    pub(super) fn follow_foot(&mut self, foot: Foot, context: &Context) {
        let legs = context.body.legs;
        let mut stride = (1..).zip(stride_of(self.gait, legs));
        let own = stride.find(|(_, beat)| beat.0 == foot).map(|(next, beat)| (next % legs, beat.1));
        (self.beat, self.remaining) = own.unwrap_or((0, 1.0));
        self.waiting = None;
    }

    /// Any other sound stands in for the step that was coming.
    pub(super) fn follow_sound(&mut self, kind: EventKind, phase: f32, context: &Context) {
        if kind.is_heavy() {
            self.drift = drift_of(phase, context);
        }
        match kind {
            EventKind::Landing => (self.remaining, self.beat) = (1.0, 0),
            EventKind::Impact => (self.remaining, self.beat) = (AFTER_IMPACT, 0),
            EventKind::Scuff => self.remaining = self.remaining.max(FROM_REST),
            EventKind::Step | EventKind::Late | EventKind::Stroke => self.remaining = 1.0,
            EventKind::Jump => {}
        }
        self.waiting = None;
    }

    pub(super) fn wait(&mut self, reason: Reason, log: &mut DecisionLog) {
        log.note_wait(&mut self.waiting, reason);
    }
}

/// Up to half a step either way, and none for character 0.
fn drift_of(phase: f32, context: &Context) -> f32 {
    if context.rules.crowd_drift() { phase - f32::from(u8::from(phase > 0.5)) } else { 0.0 }
}
