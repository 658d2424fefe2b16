//! Writing decisions down, and what a character remembers of its own sounds.

use super::outcome::Record;
use super::pace::Pace;
use super::{EventKind, Outcome, Reason};
use crate::movement::{Foot, Micros};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct History {
    pub next_foot: Foot,
    pub last_event: Micros,
    /// The last event that was no jump or impact.
    pub last_step: Micros,
    /// Since the last event.
    pub pace: Pace,
}

impl Default for History {
    fn default() -> Self {
        Self {
            next_foot: Foot::Right,
            last_event: Micros::LONG_AGO,
            last_step: Micros::LONG_AGO,
            pace: Pace::default(),
        }
    }
}

/// Where the rules put one frame's decisions.
pub(super) struct DecisionLog<'a> {
    pub history: &'a mut History,
    pub outcome: &'a mut Outcome,
    pub now: Micros,
}

impl DecisionLog<'_> {
    /// A silent decision about this many steps. About none, there is nothing to say.
    pub fn note(&mut self, reason: Reason, steps: u8) {
        if steps > 0 {
            self.outcome.push(Record::silent(self.now, reason, steps));
        }
    }

    /// Notes why a step waits, unless `waiting` shows that this has been said.
    pub fn note_wait(&mut self, waiting: &mut Option<Reason>, reason: Reason) {
        if waiting.replace(reason) != Some(reason) {
            self.note(reason, 1);
        }
    }

    pub fn has_room(&self) -> bool {
        !self.outcome.records.is_full()
    }

    pub fn silence(&mut self, time: Micros, reason: Reason) {
        self.outcome.push(Record::silent(time, reason, 1));
    }

    pub fn sound(&mut self, time: Micros, reason: Reason, kind: EventKind, volume: f32) {
        self.sound_by(self.history.next_foot, time, reason, kind, volume);
    }

    pub fn sound_by(
        &mut self,
        foot: Foot,
        time: Micros,
        reason: Reason,
        kind: EventKind,
        volume: f32,
    ) {
        self.history.next_foot = foot.other();
        self.history.last_event = time;
        self.history.pace = Pace::default();
        if kind.keeps_gap() {
            self.history.last_step = time;
        }
        self.outcome.push(Record { time, reason, steps: 1, sound: Some((kind, foot)), volume });
    }
}
