//! Rule 5, the cadence: whether a due step is taken now, and what becomes of it.

use serde::{Deserialize, Serialize};

use super::forgiveness::Forgiveness;
use super::held_step::HeldStep;
use super::moment::Moment;
use super::threshold::Stealth;
use super::trigger::StepTrigger;
use super::voicing::Voicing;
use super::{Effect, EventKind, Reason};
use crate::movement::Micros;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cadence {
    pub trigger: StepTrigger,
    /// Why the due step last waited, so that it is reported once.
    waiting: Option<Reason>,
    /// The coming step was put off already; doing so again would let taps stay silent.
    staggered: bool,
}

/// What the earlier rules made of this frame.
pub(super) struct Standing<'a> {
    pub stealth: Stealth,
    pub forgiveness: &'a mut Forgiveness,
    pub held_step: &'a mut HeldStep,
    pub landing_marked: &'a mut bool,
    /// The character's share of the stagger, from 0 to 1.
    pub phase: f32,
}

impl Cadence {
    #[inline]
    pub fn update(&mut self, moment: &Moment, standing: &mut Standing, voicing: &mut Voicing) {
        let due = self.trigger.due(moment, *standing.landing_marked);
        if let Some(due) = due.filter(|&due| due <= moment.now.time) {
            self.handle_due_step(due, moment, standing, voicing);
        }
    }

    #[inline(never)]
    fn handle_due_step(
        &mut self,
        due: Micros,
        moment: &Moment,
        standing: &mut Standing,
        voicing: &mut Voicing,
    ) {
        let Moment { rules, now, .. } = moment;
        let by_plant = rules.trigger().is_by_plant();
        if by_plant {
            self.waiting = None;
            if self.plant_is_too_soon(moment, voicing) && !*standing.landing_marked {
                return voicing.note(Reason::PlantTooSoon, 1);
            }
        }
        let due = due.max(voicing.history.last_step + rules.minimum_gap());
        if now.time < due {
            return;
        }
        if standing.held_step.has_late() {
            return self.wait(Reason::BehindLateStep, voicing);
        }
        let under_floor = !by_plant && moment.under_floor(now);
        if now.airborne() {
            if rules.airborne_step().waits() || under_floor {
                return self.wait(Reason::Airborne, voicing);
            }
            self.take_step(moment, now.time);
            return voicing.note(Reason::SkippedInAir, 1);
        }
        let landing = std::mem::take(standing.landing_marked);
        if under_floor {
            voicing.note(Reason::LandingInPlace, landing.into());
            return self.wait(Reason::UnderFloor, voicing);
        }
        if !landing && !by_plant && self.stagger(moment, standing.phase) {
            return voicing.note(Reason::Staggered, 1);
        }

        let keeps_due_time = rules.exact_step_times()
            && !landing
            && due > moment.previous.time
            && now.time - due <= Micros::from_ms(rules.backdate_at_most_ms())
            && due >= voicing.history.last_event;
        let time = if keeps_due_time { due } else { now.time };
        self.take_step(moment, time);
        if let Some(foot) = moment.plant.filter(|_| by_plant) {
            voicing.history.next_foot = foot;
        }
        match landing {
            true => voicing.sound(time, Reason::Landing, EventKind::Landing, moment.step_volume()),
            false => standing.decide_step(moment, time, voicing),
        }
    }

    fn plant_is_too_soon(&self, moment: &Moment, voicing: &Voicing) -> bool {
        let mut last = voicing.history.last_event;
        if moment.rules.plant_gap_after_silence() {
            last = last.max(self.trigger.last_taken);
        }
        moment.now.time - last < moment.rules.minimum_gap()
    }

    /// Puts off the first step from rest, and says whether it did.
    fn stagger(&mut self, moment: &Moment, phase: f32) -> bool {
        let delay = Micros::from_ms(moment.rules.stagger_ms() * phase);
        let from_rest =
            self.trigger.last_taken == Micros::LONG_AGO || moment.under_floor(moment.previous);
        let puts_off = delay > Micros::ZERO && from_rest && !self.staggered;
        if puts_off {
            self.staggered = true;
            self.trigger.postpone_until(moment.now.time + delay);
        }
        puts_off
    }

    fn take_step(&mut self, moment: &Moment, time: Micros) {
        self.trigger.take_step(moment, time);
        self.waiting = None;
        self.staggered = false;
    }

    pub fn wait(&mut self, reason: Reason, voicing: &mut Voicing) {
        if self.waiting.replace(reason) != Some(reason) {
            voicing.note(reason, 1);
        }
    }
}

impl Standing<'_> {
    /// What would become of a step taken now, landings aside.
    fn fate(&self, moment: &Moment) -> Reason {
        let silence_allowed = !self.held_step.forbids_silence(moment);
        if silence_allowed && self.stealth.quiet {
            Reason::Quiet
        } else if silence_allowed && self.forgiveness.is_possible(moment) {
            Reason::Forgiven
        } else if self.held_step.is_armed() {
            Reason::Held
        } else if !self.stealth.trying {
            Reason::NoQuietMode
        } else if !self.stealth.under {
            Reason::OverThreshold
        } else if moment.now.on_ladder() {
            Reason::OnLadder
        } else {
            Reason::ReleasedInTrial
        }
    }

    pub fn step_would_sound(&self, moment: &Moment) -> bool {
        self.fate(moment).effect() == Effect::Sound
    }

    fn decide_step(&mut self, moment: &Moment, time: Micros, voicing: &mut Voicing) {
        match self.fate(moment) {
            reason @ (Reason::Quiet | Reason::Forgiven) => {
                if reason == Reason::Forgiven {
                    self.forgiveness.spend();
                }
                voicing
                    .silence(time, if self.held_step.owe(moment) { Reason::Owed } else { reason });
            }
            Reason::Held => {
                self.held_step.hold();
                voicing.silence(time, Reason::Held);
            }
            reason => voicing.sound(time, reason, EventKind::Step, moment.step_volume()),
        }
    }
}
