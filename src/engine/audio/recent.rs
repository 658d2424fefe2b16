//! Remembers a character's last events, so that one delivered twice sounds once.
//!
//! A rollback and a restarted level both bring the same times again. As in the rules, going back
//! further than `restart_after_ms` is a restart. The very same event again is in doubt, and is taken
//! for a restart only if it has not been delivered for a while.

use std::mem::take;

use super::now::Now;
use crate::movement::{Foot, Micros};
use crate::rules::{Event, EventKind, Rules};

const REMEMBERED: usize = 16;
const SAME_BEAT_WITHIN: Micros = Micros(40_000);
/// That while, for an event that lies far back or was the level's first. For one that is both, it
/// is `restart_after_ms`.
const IN_DOUBT_FOR_S: f64 = 5.0;
/// A sender that repeats old events does so with nearly every new one.
const NEW_EVENTS_BETWEEN_REPEATS: u8 = 2;
/// How far apart a restart may come in a character's frames and in its events.
const SAME_RESTART_WITHIN_S: f64 = 0.25;

#[derive(Default)]
pub(super) struct Recent {
    /// `None` until `play` gives a new event.
    level: Option<Level>,
    heard: [Option<Heard>; REMEMBERED],
    next: usize,
}

/// The events given to `play` since the last restart.
#[derive(Clone, Copy)]
struct Level {
    first: Micros,
    newest: Micros,
    began_s: f64,
    /// How far it had got when the frames restarted.
    ended: Option<Micros>,
    /// New events since the first was last delivered.
    since_first: u8,
}

#[derive(Clone, Copy)]
struct Heard {
    time: Micros,
    kind: EventKind,
    foot: Foot,
    by_play: bool,
    /// From before the frames restarted.
    outlived: bool,
    /// The audio time of its latest delivery.
    delivered_s: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Delivery {
    /// The first of a level.
    First,
    New,
    Repeat,
}

impl Recent {
    /// An event that was given to `play`.
    pub fn deliver(&mut self, event: &Event, rules: &Rules, now: &Now) -> Delivery {
        let (gap, restart_after) = (rules.minimum_gap(), rules.tracker_settings().restart_after);
        let is_far_back = self.level.is_some_and(|level| level.newest - event.time > restart_after);
        let is_first = self.level.is_none_or(|level| event.time <= level.first + gap);
        let since_first = self
            .level
            .as_mut()
            .filter(|_| is_first)
            .map_or(0, |level| take(&mut level.since_first));
        let patience_s = match (is_far_back, is_first) {
            (false, false) => f64::INFINITY,
            (true, true) if since_first > NEW_EVENTS_BETWEEN_REPEATS => f64::NEG_INFINITY,
            (true, true) => restart_after.seconds().min(IN_DOUBT_FOR_S),
            _ => IN_DOUBT_FOR_S,
        };
        let same_within = if is_far_back { Micros::ZERO } else { gap };
        let restarts = match self.find(now, |heard| heard.is(event, same_within)) {
            Some(heard) if now.audio_s - heard.delivered_s <= patience_s => {
                heard.delivered_s = now.audio_s;
                return Delivery::Repeat;
            }
            Some(_) => true,
            None => is_far_back || self.level.and_then(|level| level.ended) >= Some(event.time),
        };
        if restarts {
            *self = Self::default();
        }
        self.remember(event, true, now);
        let Some(level) = &mut self.level else {
            self.level = Some(Level {
                first: event.time,
                newest: event.time,
                began_s: now.audio_s,
                ended: None,
                since_first: 0,
            });
            return Delivery::First;
        };
        level.newest = level.newest.max(event.time);
        level.since_first = level.since_first.saturating_add(1);
        Delivery::New
    }

    /// An event that the character's own frames gave. Says whether `play` had not given it already.
    pub fn decide(&mut self, event: &Event, rules: &Rules, now: &Now) -> bool {
        let was_played = |heard: &Heard| heard.by_play && heard.is(event, rules.minimum_gap());
        let is_new = self.level.is_none() || self.find(now, was_played).is_none();
        if is_new {
            self.remember(event, false, now);
        }
        is_new
    }

    /// The character's frames have restarted.
    pub fn restart(&mut self, now: &Now) {
        if self.level.is_none_or(|level| now.audio_s - level.began_s > SAME_RESTART_WITHIN_S) {
            self.level = self.level.map(|level| Level { ended: Some(level.newest), ..level });
            self.heard.iter_mut().flatten().for_each(|heard| heard.outlived = true);
        }
    }

    pub fn newest_played(&self) -> Option<Micros> {
        Some(self.level?.newest)
    }

    fn find(&mut self, now: &Now, is_it: impl Fn(&Heard) -> bool) -> Option<&mut Heard> {
        self.heard.iter_mut().flatten().find(|heard| {
            let is_current =
                !heard.outlived || now.audio_s - heard.delivered_s < SAME_RESTART_WITHIN_S;
            is_current && is_it(heard)
        })
    }

    fn remember(&mut self, &Event { time, kind, foot, .. }: &Event, by_play: bool, now: &Now) {
        self.heard[self.next] =
            Some(Heard { time, kind, foot, by_play, outlived: false, delivered_s: now.audio_s });
        self.next = (self.next + 1) % REMEMBERED;
    }
}

impl Heard {
    /// The rules never put two steps within the gap, so such a pair is one step, decided twice.
    fn is(&self, event: &Event, gap: Micros) -> bool {
        let apart = (event.time - self.time).max(self.time - event.time);
        let alike = self.kind == event.kind || (self.kind.keeps_gap() && event.kind.keeps_gap());
        // Four feet keep no gap between them, and one comes round sooner than a biped's step.
        if event.foot.is_one_of_four() {
            return alike && self.foot == event.foot && apart < SAME_BEAT_WITHIN;
        }
        alike && (apart < gap || apart == Micros::ZERO)
    }
}
