//! Rule 5, the cadence: whether a due step is taken now, and what becomes of it.

use super::context::Context;
use super::decision_log::DecisionLog;
use super::forgiveness::Forgiveness;
use super::held_step::HeldStep;
use super::threshold::Stealth;
use super::trigger::StepTrigger;
use super::{Effect, EventKind, Reason};
use crate::movement::Micros;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cadence {
    pub trigger: StepTrigger,
    /// Why the due step last waited, so that it is reported once.
    pub waiting: Option<Reason>,
    /// The coming step was put off already; doing so again would let taps stay silent.
    pub staggered: bool,
}

/// What the earlier rules made of this frame.
pub(super) struct StepGate<'a> {
    pub stealth: Stealth,
    pub ahead: bool,
    pub forgiveness: &'a mut Forgiveness,
    pub held_step: &'a mut HeldStep,
    pub landing_marked: &'a mut bool,
    /// The character's share of the stagger, from 0 to 1.
    pub phase: f32,
}

impl Cadence {
    #[inline]
    pub(super) fn update(&mut self, context: &Context, gate: &mut StepGate, log: &mut DecisionLog) {
        let due = self.trigger.due(context, *gate.landing_marked);
        if let Some(due) = due.filter(|&due| due <= context.now.time) {
            self.handle_due_step(due, context, gate, log);
        }
    }

    #[inline(never)]
    fn handle_due_step(
        &mut self,
        due: Micros,
        context: &Context,
        gate: &mut StepGate,
        log: &mut DecisionLog,
    ) {
        let Context { rules, now, .. } = context;
        let by_plant = context.trigger().is_by_plant();
        if by_plant {
            self.waiting = None;
            if let Some(reason) =
                self.refusal_of_plant(context, log).filter(|_| !*gate.landing_marked)
            {
                return log.note(reason, 1);
            }
        }
        let due = due.max(log.history.last_step + rules.minimum_gap());
        if now.time < due {
            return;
        }
        if now.support.is_down() {
            let reason = if now.support.is_sliding() { Reason::Sliding } else { Reason::Crawling };
            return self.wait(reason, log);
        }
        if gate.held_step.has_late() {
            return self.wait(Reason::BehindLateStep, log);
        }
        let under_floor = !by_plant && context.under_floor(now);
        if now.airborne() {
            if rules.airborne_step().waits() || under_floor {
                return self.wait(Reason::Airborne, log);
            }
            self.take_step(context, now.time);
            return log.note(Reason::SkippedInAir, 1);
        }
        let landing = std::mem::take(gate.landing_marked);
        if under_floor {
            log.note(Reason::LandingInPlace, landing.into());
            return self.wait(Reason::UnderFloor, log);
        }
        if !landing && !by_plant && self.stagger(context, gate.phase) {
            return log.note(Reason::Staggered, 1);
        }

        let keeps_due_time = rules.exact_step_times()
            && !landing
            && due > context.previous.time
            && now.time - due <= Micros::from_ms(rules.backdate_at_most_ms())
            && due >= log.history.last_event;
        let time = if keeps_due_time { due } else { now.time };
        self.take_step(context, time);
        if let Some((foot, _)) = context.plant().filter(|_| by_plant) {
            log.history.next_foot = foot;
        }
        match landing {
            true => log.sound(time, Reason::Landing, EventKind::Landing, context.step_volume()),
            false => gate.decide_step(context, time, log),
        }
    }

    fn refusal_of_plant(&self, context: &Context, log: &DecisionLog) -> Option<Reason> {
        let (last_taken, interval_s) = (self.trigger.last_taken, context.interval().span_s());
        if context.feet.steps.iter().any(|it| it.doubles(last_taken, interval_s)) {
            return Some(Reason::AlreadyStepped);
        }
        let mut last = log.history.last_event;
        if context.rules.plant_gap_after_silence() {
            last = last.max(last_taken);
        }
        (context.now.time - last < context.rules.minimum_gap()).then_some(Reason::PlantTooSoon)
    }

    /// Puts off the first step from rest, and says whether it did.
    fn stagger(&mut self, context: &Context, phase: f32) -> bool {
        let delay = Micros::from_ms(context.rules.stagger_ms() * phase);
        let from_rest =
            self.trigger.last_taken == Micros::LONG_AGO || context.under_floor(context.previous);
        let puts_off = delay > Micros::ZERO && from_rest && !self.staggered;
        if puts_off {
            self.staggered = true;
            self.trigger.postpone_until(context.now.time + delay);
        }
        puts_off
    }

    fn take_step(&mut self, context: &Context, time: Micros) {
        self.trigger.take_step(context, time);
        self.waiting = None;
        self.staggered = false;
    }

    pub(super) fn wait(&mut self, reason: Reason, log: &mut DecisionLog) {
        log.note_wait(&mut self.waiting, reason);
    }
}

impl StepGate<'_> {
    /// What would become of a step taken now, landings aside.
    fn fate(&self, context: &Context) -> Reason {
        match self.fate_by_speed(context) {
            reason if self.ahead && reason.effect() != Effect::Sound => Reason::Ahead,
            reason => reason,
        }
    }

    fn fate_by_speed(&self, context: &Context) -> Reason {
        let silence_allowed = !self.held_step.forbids_silence(context);
        if silence_allowed && self.stealth.quiet {
            Reason::Quiet
        } else if silence_allowed && self.forgiveness.is_possible(context) {
            Reason::Forgiven
        } else if self.held_step.is_armed() {
            Reason::Held
        } else if !self.stealth.trying {
            Reason::NoQuietMode
        } else if !self.stealth.under {
            Reason::OverThreshold
        } else if context.now.on_ladder() {
            Reason::OnLadder
        } else {
            Reason::ReleasedInTrial
        }
    }

    pub(super) fn step_would_sound(&self, context: &Context) -> bool {
        self.fate(context).effect() == Effect::Sound
    }

    fn decide_step(&mut self, context: &Context, time: Micros, log: &mut DecisionLog) {
        match self.fate(context) {
            reason @ (Reason::Quiet | Reason::Forgiven) => {
                if reason == Reason::Forgiven {
                    self.forgiveness.spend();
                }
                log.silence(time, if self.held_step.owe(context) { Reason::Owed } else { reason });
            }
            Reason::Held => {
                self.held_step.hold();
                log.silence(time, Reason::Held);
            }
            reason => {
                let volume = context.step_volume_of(log.history.next_foot);
                log.sound(time, reason, EventKind::Step, volume);
            }
        }
    }
}
