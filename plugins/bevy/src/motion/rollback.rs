//! Gives out each event once, though a rollback decides it again.

use bevy_ecs::prelude::*;
use footpace::{Event, EventKind};

/// A state that is older than this is a checkpoint, from which everything sounds again.
const LONGEST_ROLLBACK_S: f64 = 2.0;
/// A corrected input may move an event by this much.
const SHIFT_S: f64 = 0.15;

/// What a character has lately been heard to do. A rollback leaves it alone. Times are on its own clock.
#[derive(Clone, Component, Debug, Default)]
pub(crate) struct Told {
    /// Its number and the time of its first frame, so that a rollback to its spawn begins the same life.
    pub birth: Option<(u64, f64)>,
    lately: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    kind: EventKind,
    decided_s: f64,
    /// A rollback has undone it, and it has not been decided again.
    is_undone: bool,
}

impl Told {
    /// Says whether it was a rollback.
    #[cold]
    pub fn go_back(&mut self, from_s: f64, to_s: f64) -> bool {
        let is_rollback = from_s - to_s <= LONGEST_ROLLBACK_S;
        if !is_rollback {
            self.lately.clear();
        }
        self.lately.iter_mut().for_each(|it| it.is_undone |= it.decided_s > to_s);
        is_rollback
    }

    pub fn is_news(&mut self, event: &Event, now_s: f64) -> bool {
        self.lately.retain(|it| now_s - it.decided_s < LONGEST_ROLLBACK_S + SHIFT_S);
        let entry = Entry { kind: event.kind(), decided_s: now_s, is_undone: false };
        let is_the_same = |it: &&mut Entry| {
            it.is_undone && it.kind == entry.kind && (it.decided_s - now_s).abs() < SHIFT_S
        };
        let earlier = self.lately.iter_mut().find(is_the_same).map(|it| *it = entry);
        self.lately.extend(earlier.is_none().then_some(entry));
        earlier.is_none()
    }
}
