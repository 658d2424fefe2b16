//! Rule 4, the held step: tapping a quiet key delays a step and does not skip it.
//!
//! A step is *held* while the character slows down. If it settles, the step is *owed* until a trial
//! ends; if not, or if the trial is broken, the step is *late*, and plays once the gap allows.

use std::mem::take;

use serde::{Deserialize, Serialize};

use super::moment::Moment;
use super::voicing::Voicing;
use super::{EventKind, Reason};
use crate::movement::{Micros, QuietKey, at_most};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HeldStep {
    armed: Option<Armed>,
    trial: Option<Trial>,
    late: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Armed {
    key: QuietKey,
    pressed: Micros,
    in_effect_since: Option<Micros>,
    held: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Trial {
    ends: Micros,
    owed: u8,
}

impl HeldStep {
    #[inline]
    pub fn update(&mut self, moment: &Moment, quiet: bool, voicing: &mut Voicing) {
        if !moment.now.support.is_grounded() || !moment.rules.held_steps() {
            return self.forget(voicing);
        }
        let is_idle = self.armed.is_none() && self.trial.is_none() && self.late == 0;
        if is_idle && !moment.now.any_quiet_key_down() {
            return;
        }
        self.close_finished_trial(moment, voicing);
        self.arm(moment);
        self.settle_or_give_up(moment, quiet, voicing);
        self.call_in_owed(moment, voicing);
        self.play_late(moment, voicing);
    }

    pub fn forget(&mut self, voicing: &mut Voicing) {
        let Self { armed, trial, late } = take(self);
        let (held, owed) =
            (armed.map_or(0, |armed| armed.held), trial.map_or(0, |trial| trial.owed));
        voicing.note(Reason::Forgotten, held.saturating_add(owed).saturating_add(late));
    }

    fn close_finished_trial(&mut self, moment: &Moment, voicing: &mut Voicing) {
        if let Some(trial) = self.trial.take_if(|trial| moment.now.time >= trial.ends) {
            voicing.note(Reason::Earned, trial.owed);
        }
    }

    fn arm(&mut self, moment: &Moment) {
        let Moment { now, previous, .. } = moment;
        let pressed =
            QuietKey::ALL.iter().copied().find(|&key| now.is_down(key) && !previous.is_down(key));
        if let Some(key) = pressed
            && self.armed.is_none_or(|armed| armed.held == 0)
        {
            self.armed = Some(Armed { key, pressed: now.time, in_effect_since: None, held: 0 });
        }
    }

    fn settle_or_give_up(&mut self, moment: &Moment, quiet: bool, voicing: &mut Voicing) {
        let Moment { rules, now, .. } = moment;
        let Some(armed) = &mut self.armed else { return };
        if now.is_in_effect(armed.key) {
            armed.in_effect_since.get_or_insert(now.time);
        }
        let held = armed.held;
        let reason = if !now.is_down(armed.key) {
            Reason::KeyReleased
        } else if armed.in_effect_since.is_some() && quiet {
            Reason::Dropped
        } else if moment.has_lasted(armed.in_effect_since, rules.settle_within_ms()) {
            Reason::NeverSettled
        } else if moment.has_lasted(Some(armed.pressed), rules.armed_at_most_ms()) {
            Reason::KeyRefused
        } else {
            return;
        };
        self.armed = None;
        voicing.note(reason, held);
        match reason {
            Reason::Dropped => self.start_trial(moment, held),
            _ => self.late = self.late.saturating_add(held),
        }
    }

    fn start_trial(&mut self, moment: &Moment, dropped: u8) {
        let was_over =
            !at_most(moment.previous.ground_speed, moment.base_threshold(moment.previous));
        if moment.rules.trials() && (dropped > 0 || was_over) {
            let owed = self.trial.map_or(0, |trial| trial.owed).saturating_add(dropped);
            self.trial = Some(Trial { ends: moment.now.time + moment.interval(), owed });
        }
    }

    fn call_in_owed(&mut self, moment: &Moment, voicing: &mut Voicing) {
        let Moment { rules, now, .. } = moment;
        if let Some(trial) = &mut self.trial {
            let running =
                !now.in_quiet_mode() && !at_most(now.ground_speed, moment.base_threshold(now));
            if !now.any_quiet_key_down() || (rules.strict_trials() && running) {
                voicing.note(Reason::QuietBroken, trial.owed);
                self.late = self.late.saturating_add(take(&mut trial.owed));
            }
        }
        let excess = self.late.saturating_sub(rules.most_late_steps());
        voicing.note(Reason::TooManyLate, excess);
        self.late -= excess;
    }

    fn play_late(&mut self, moment: &Moment, voicing: &mut Voicing) {
        let now = moment.now.time;
        if self.late > 0 && now - voicing.history.last_event >= moment.rules.minimum_gap() {
            self.late -= 1;
            voicing.sound(now, Reason::Late, EventKind::Late, moment.step_volume());
        }
    }

    pub fn has_late(&self) -> bool {
        self.late > 0
    }

    pub fn is_armed(&self) -> bool {
        self.armed.is_some()
    }

    /// A trial with no quiet key down allows no silence, though a crouch may linger.
    pub fn forbids_silence(&self, moment: &Moment) -> bool {
        self.trial.is_some() && !moment.now.any_quiet_key_down()
    }

    pub fn hold(&mut self) {
        if let Some(armed) = &mut self.armed {
            armed.held = armed.held.saturating_add(1);
        }
    }

    /// Owes a silenced step to a running trial, and says whether it did.
    pub fn owe(&mut self, moment: &Moment) -> bool {
        let Some(trial) = self.trial.as_mut().filter(|_| moment.rules.strict_trials()) else {
            return false;
        };
        trial.owed = trial.owed.saturating_add(1);
        true
    }
}
