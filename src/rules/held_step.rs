//! Rule 4, the held step: tapping a quiet key delays a step and does not skip it.
//!
//! A step is *held* while the character slows down. If it settles, the step is *owed* until a trial
//! ends; if not, or if the trial is broken, the step is *late*, and plays once the gap allows.

use std::mem::take;

use super::context::Context;
use super::decision_log::DecisionLog;
use super::{EventKind, Reason};
use crate::movement::{Micros, QuietKey};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HeldStep {
    pub armed: Option<Armed>,
    pub trial: Option<Trial>,
    pub late: u8,
    pub slowing_from_run: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Armed {
    pub key: QuietKey,
    pub pressed: Micros,
    pub in_effect_since: Option<Micros>,
    pub held: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trial {
    pub ends: Micros,
    pub owed: u8,
}

impl HeldStep {
    #[inline]
    pub(super) fn update(&mut self, context: &Context, quiet: bool, log: &mut DecisionLog) {
        if !context.now.support.is_grounded() || !context.rules.held_steps() {
            return self.forget(log);
        }
        let running = is_running(context, quiet);
        let ends_a_run = self.follow_slowing(context, running, quiet);
        let is_idle = self.armed.is_none() && self.trial.is_none() && self.late == 0;
        if is_idle && !ends_a_run && !context.now.any_quiet_key_down() {
            return;
        }
        self.close_finished_trial(context, log);
        self.arm(context);
        self.settle_or_give_up(context, quiet, log);
        if ends_a_run {
            self.start_trial(context, 0);
        }
        self.call_in_owed(context, running, log);
        self.play_late(context, log);
    }

    pub(super) fn forget(&mut self, log: &mut DecisionLog) {
        let Self { armed, trial, late, .. } = take(self);
        let (held, owed) =
            (armed.map_or(0, |armed| armed.held), trial.map_or(0, |trial| trial.owed));
        log.note(Reason::Forgotten, held.saturating_add(owed).saturating_add(late));
    }

    fn close_finished_trial(&mut self, context: &Context, log: &mut DecisionLog) {
        if let Some(trial) = self.trial.take_if(|trial| context.now.time >= trial.ends) {
            log.note(Reason::Earned, trial.owed);
        }
    }

    fn arm(&mut self, context: &Context) {
        let Context { now, previous, .. } = context;
        let pressed =
            QuietKey::ALL.iter().copied().find(|&key| now.is_down(key) && !previous.is_down(key));
        if let Some(key) = pressed
            && self.armed.is_none_or(|armed| armed.held == 0)
        {
            self.armed = Some(Armed { key, pressed: now.time, in_effect_since: None, held: 0 });
        }
    }

    fn settle_or_give_up(&mut self, context: &Context, quiet: bool, log: &mut DecisionLog) {
        let Context { rules, now, .. } = context;
        let Some(armed) = &mut self.armed else { return };
        if now.is_in_effect(armed.key) {
            armed.in_effect_since.get_or_insert(now.time);
        }
        let held = armed.held;
        let reason = if !now.is_down(armed.key) {
            Reason::KeyReleased
        } else if armed.in_effect_since.is_some() && quiet {
            Reason::Dropped
        } else if context.has_lasted(armed.in_effect_since, rules.settle_within_ms()) {
            Reason::NeverSettled
        } else if context.has_lasted(Some(armed.pressed), rules.armed_at_most_ms()) {
            Reason::KeyRefused
        } else {
            return;
        };
        self.armed = None;
        log.note(reason, held);
        match reason {
            Reason::Dropped if held > 0 || context.over_base_threshold(context.previous) => {
                self.start_trial(context, held)
            }
            _ => self.late = self.late.saturating_add(held),
        }
    }

    /// Says whether the slowing from a run has just ended in quiet.
    fn follow_slowing(&mut self, context: &Context, running: bool, quiet: bool) -> bool {
        let was_slowing = self.slowing_from_run;
        self.slowing_from_run = context.rules.trials_after_running()
            && (running || (was_slowing && !quiet && context.over_base_threshold(context.now)));
        was_slowing && quiet
    }

    fn start_trial(&mut self, context: &Context, dropped: u8) {
        if context.rules.trials() {
            let owed = self.trial.map_or(0, |trial| trial.owed).saturating_add(dropped);
            self.trial = Some(Trial { ends: context.now.time + context.interval(), owed });
        }
    }

    fn call_in_owed(&mut self, context: &Context, running: bool, log: &mut DecisionLog) {
        let Context { rules, now, .. } = context;
        if let Some(trial) = &mut self.trial
            && (!now.any_quiet_key_down() || (rules.strict_trials() && running))
        {
            log.note(Reason::QuietBroken, trial.owed);
            self.late = self.late.saturating_add(take(&mut trial.owed));
        }
        let excess = self.late.saturating_sub(rules.most_late_steps());
        log.note(Reason::TooManyLate, excess);
        self.late -= excess;
    }

    fn play_late(&mut self, context: &Context, log: &mut DecisionLog) {
        let now = context.now.time;
        if self.late > 0 && now - log.history.last_event >= context.rules.minimum_gap() {
            self.late -= 1;
            log.sound(now, Reason::Late, EventKind::Late, context.step_volume());
        }
    }

    pub(super) fn has_late(&self) -> bool {
        self.late > 0
    }

    pub(super) fn is_armed(&self) -> bool {
        self.armed.is_some()
    }

    /// A trial with no quiet key down allows no silence, though a crouch may linger.
    pub(super) fn forbids_silence(&self, context: &Context) -> bool {
        self.trial.is_some() && !context.now.any_quiet_key_down()
    }

    pub(super) fn hold(&mut self) {
        if let Some(armed) = &mut self.armed {
            armed.held = armed.held.saturating_add(1);
        }
    }

    /// Owes a silenced step to a running trial, and says whether it did.
    pub(super) fn owe(&mut self, context: &Context) -> bool {
        let Some(trial) = self.trial.as_mut().filter(|_| context.rules.strict_trials()) else {
            return false;
        };
        trial.owed = trial.owed.saturating_add(1);
        true
    }
}

fn is_running(context: &Context, quiet: bool) -> bool {
    let Context { rules, now, .. } = context;
    // An estimated speed can be over the threshold and still count as quiet.
    let sprints = rules.trials_after_running() && now.sprint && !quiet;
    (sprints || !now.in_quiet_mode()) && context.over_base_threshold(now)
}
