//! Cues that wait for their time.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::{Source, Step};
use crate::engine::listener::ListenerPose;

pub(super) enum Cue {
    Step(Step),
    Rustle(Source),
    Listener(Option<ListenerPose>),
}

struct Entry {
    time_s: f64,
    /// At one time, the higher goes first.
    priority: f32,
    serial: u64,
    cue: Cue,
}

pub(super) struct Schedule {
    entries: BinaryHeap<Entry>,
    limit: usize,
    added: u64,
}

impl Schedule {
    pub fn new(capacity: usize) -> Self {
        Self { entries: BinaryHeap::with_capacity(capacity), limit: capacity, added: 0 }
    }

    /// For a caller who cues seconds ahead, and may allocate.
    pub fn let_grow(&mut self) {
        self.limit = self.limit.max(1 << 21);
    }

    /// Says whether there was room.
    pub fn add(&mut self, time_s: f64, priority: f32, cue: Cue) -> bool {
        let has_room = self.entries.len() < self.limit;
        if has_room {
            self.added += 1;
            self.entries.push(Entry { time_s, priority, serial: self.added, cue });
        }
        has_room
    }

    /// Half is kept for steps.
    pub fn has_room_to_spare(&self) -> bool {
        self.entries.len() < self.limit / 2
    }

    pub fn take_if(&mut self, is_due: impl FnOnce(f64) -> bool) -> Option<(f64, Cue)> {
        is_due(self.entries.peek()?.time_s)
            .then(|| self.entries.pop())?
            .map(|entry| (entry.time_s, entry.cue))
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }
}

impl Ord for Entry {
    /// The greatest is the first due.
    fn cmp(&self, other: &Self) -> Ordering {
        other
            .time_s
            .total_cmp(&self.time_s)
            .then(self.priority.total_cmp(&other.priority))
            .then(other.serial.cmp(&self.serial))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Entry {}
