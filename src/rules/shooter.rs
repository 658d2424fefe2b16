//! The shooter rules, in the order in which a frame goes through them.

use super::cadence::{Cadence, StepGate};
use super::context::Context;
use super::decision_log::{DecisionLog, History};
use super::forgiveness::Forgiveness;
use super::held_step::HeldStep;
use super::landing::Landing;
use super::pace::Pace;
use super::threshold::{Stealth, Threshold};
use super::{Outcome, Reason};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Machine {
    pub threshold: Threshold,
    pub forgiveness: Forgiveness,
    pub landing: Landing,
    pub held_step: HeldStep,
    pub cadence: Cadence,
    pub history: History,
    pub making_noise: bool,
}

impl Machine {
    pub(super) fn run(&mut self, context: &Context, phase: f32, outcome: &mut Outcome) -> Stealth {
        let now = context.now;
        let log = &mut DecisionLog { history: &mut self.history, outcome, now: now.time };
        if now.support.is_off() {
            self.threshold = Threshold::default();
            log.history.pace = Pace::default();
            self.forgiveness.forget_clocks();
            self.landing = Landing::default();
            self.held_step.forget(log);
            self.cadence.wait(Reason::Off, log);
            self.making_noise = false;
            return Stealth::default();
        }
        let stealth = self.threshold.update(context);
        log.history.pace.update(context);
        self.forgiveness.update(context, stealth);
        self.landing.update(context, &mut self.cadence.trigger, log);
        self.held_step.update(context, stealth.quiet, log);
        let mut gate = StepGate {
            stealth,
            ahead: log.history.pace.ahead,
            forgiveness: &mut self.forgiveness,
            held_step: &mut self.held_step,
            landing_marked: &mut self.landing.marked,
            phase,
        };
        let moving_audibly = !now.airborne()
            && !now.support.is_down()
            && !context.under_floor(now)
            && gate.step_would_sound(context);
        self.cadence.update(context, &mut gate, log);
        self.making_noise =
            moving_audibly || now.time - self.history.last_event <= context.rules.minimum_gap();
        stealth
    }
}
