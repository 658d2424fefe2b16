//! Cues that wait for their time.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::audience::PlacedListener;
use super::{Source, Step};
use crate::engine::CharacterId;
use crate::movement::Vector;

/// Cues beyond the limit that only local characters may use.
const LOCAL_RESERVE: usize = 64;

pub(super) enum Cue {
    Step(Step),
    Rustle(Source),
    Listener(usize, Option<PlacedListener>),
    /// How far a character has been carried in all.
    Carry(CharacterId, Vector),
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
    /// No cue is later.
    latest_s: f64,
}

impl Schedule {
    pub fn new(capacity: usize) -> Self {
        let entries = BinaryHeap::with_capacity(capacity + LOCAL_RESERVE);
        Self { entries, limit: capacity, added: 0, latest_s: f64::NEG_INFINITY }
    }

    /// For a caller who cues seconds ahead, and may allocate.
    pub fn let_grow(&mut self) {
        self.limit = self.limit.max(1 << 21);
    }

    /// Says whether there was room.
    pub fn add(&mut self, time_s: f64, priority: f32, cue: Cue) -> bool {
        let is_local = matches!(&cue, Cue::Step(step) if step.source.emitter.local);
        let has_room = self.entries.len() < self.limit + if is_local { LOCAL_RESERVE } else { 0 };
        if has_room {
            self.latest_s = self.latest_s.max(time_s);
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

    /// Says how many steps it dropped.
    pub fn clear(&mut self) -> usize {
        let is_step = |cue: &Cue| matches!(cue, Cue::Step(step) if !step.is_layer);
        self.entries.drain().filter(|entry| is_step(&entry.cue)).count()
    }

    pub fn retime_after(&mut self, from_s: f64, earlier_s: impl Fn(f64) -> f64) {
        if self.latest_s > from_s {
            self.change_each(|entry| {
                if entry.time_s > from_s {
                    entry.time_s = earlier_s(entry.time_s).max(from_s);
                }
            });
        }
    }

    pub fn change_sources(&mut self, mut change: impl FnMut(&mut Source)) {
        self.change_each(|entry| match &mut entry.cue {
            Cue::Step(Step { source, .. }) | Cue::Rustle(source) => change(source),
            Cue::Listener(..) | Cue::Carry(..) => {}
        });
    }

    fn change_each(&mut self, change: impl FnMut(&mut Entry)) {
        // Both conversions keep the allocation.
        let mut entries = std::mem::take(&mut self.entries).into_vec();
        entries.iter_mut().for_each(change);
        self.entries = entries.into();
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
