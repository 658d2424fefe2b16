//! Remembers a character's last events, so that one delivered twice sounds once.

use super::now::{Now, Origin, STALE_AFTER_S};
use crate::movement::{Foot, Micros, Order};
use crate::rules::{Event, EventKind, Rules};

const REMEMBERED: usize = 32;
/// How far a rollback may move one of four or more feet.
const SAME_BEAT_WITHIN: Micros = Micros(40_000);
/// How far it may move a step to the other foot, where no cadence tells.
const OTHER_FOOT_WITHIN: Micros = Micros(30_000);
/// What comes within this long, by the audio's clock, is one packet or one restart.
const TOGETHER_S: f64 = 0.25;

#[derive(Default)]
pub(super) struct History {
    /// The events given to `play` since the last restart.
    played: Option<Played>,
    restarted_s: Option<f64>,
    next: usize,
    heard: [Option<Heard>; REMEMBERED],
}

#[derive(Clone, Copy)]
struct Played {
    first: Micros,
    newest: Micros,
    /// The audio times of the last packet that had a new event, and of the one before it.
    news_s: [f64; 2],
}

#[derive(Clone, Copy)]
struct Heard {
    time: Micros,
    kind: EventKind,
    foot: Foot,
    origin: Origin,
    /// The audio time of its latest delivery.
    came_s: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Novelty {
    /// The first played event since a restart.
    First,
    New,
}

impl History {
    /// Remembers an event, or gives `None` if it has been heard.
    pub fn admit(
        &mut self,
        event: &Event,
        origin: Origin,
        rules: &Rules,
        now: &Now,
    ) -> Option<Novelty> {
        let &Event { time, kind, foot, .. } = event;
        let new = Heard { time, kind, foot, origin, came_s: now.audio_s };
        if origin == Origin::Played && self.shows_a_restart(&new, rules) {
            self.restart(now);
        }
        // Frames never decide a step twice.
        if (origin == Origin::Played || self.played.is_some())
            && let Some(index) = self.find(&new, rules.minimum_gap())
        {
            self.heard[index].iter_mut().for_each(|heard| heard.came_s = now.audio_s);
            return None;
        }
        self.heard[self.next % REMEMBERED] = Some(new);
        self.next = self.next.wrapping_add(1);
        match (origin, &mut self.played) {
            (Origin::Played, None) => {
                self.played = Some(Played { first: time, newest: time, news_s: [now.audio_s; 2] });
                return Some(Novelty::First);
            }
            (Origin::Played, Some(Played { newest, news_s, .. })) if time > *newest => {
                *newest = time;
                if news_s[0] < now.audio_s {
                    *news_s = [now.audio_s, news_s[0]];
                }
            }
            _ => {}
        }
        Some(Novelty::New)
    }

    pub fn restart(&mut self, now: &Now) {
        *self = Self { restarted_s: Some(now.audio_s), ..Self::default() };
    }

    /// The character's frames have restarted, which its events or the game may have shown first.
    pub fn follow_restart(&mut self, now: &Now) {
        if self.restarted_s.is_none_or(|at_s| now.audio_s - at_s > TOGETHER_S) {
            self.restart(now);
        }
    }

    /// Frames come in order, so only played events can be older than one before them.
    pub fn newest_s(&self, origin: Origin) -> f64 {
        self.played
            .filter(|_| origin == Origin::Played)
            .map_or(f64::NEG_INFINITY, |it| it.newest.seconds())
    }

    /// Events restart as frames do, by going far back. But networks also send old ones again.
    fn shows_a_restart(&self, new: &Heard, rules: &Rules) -> bool {
        let Some(Played { first, newest, news_s }) = self.played else { return false };
        let since_news_s = new.came_s - news_s[0];
        let last_packet_s = news_s[usize::from(since_news_s < TOGETHER_S)];
        let is_sent_again = |old: &Heard| {
            let is_in_every_packet = old.came_s > last_packet_s - TOGETHER_S;
            let straggles_among_new_ones = since_news_s < STALE_AFTER_S && new.time > first;
            (old.time, old.kind) == (new.time, new.kind)
                && (is_in_every_packet || straggles_among_new_ones)
        };
        Order::of(new.time, newest, rules.restart_after()) == Order::Restart
            && !self.all().any(is_sent_again)
    }

    /// A rollback may move a step a little. Played events may be those of a body that is quicker than
    /// these rules know, so it takes more than the gap to tell that from its next step.
    fn find(&self, new: &Heard, gap: Micros) -> Option<usize> {
        let is_same = |old: &Heard| {
            let (early, late) = (old.time.min(new.time), old.time.max(new.time));
            let between = || self.all().filter(|it| early < it.time && it.time < late).count();
            let (apart, is_same_foot) = (late - early, old.foot == new.foot);
            match (old.origin, new.origin) {
                _ if old.kind != new.kind && !(old.kind.keeps_gap() && new.kind.keeps_gap()) => {
                    false
                }
                (Origin::Frames, Origin::Frames) => false,
                // A foot comes round only after the others have.
                _ if new.foot.is_one_of_many() => {
                    is_same_foot && apart < SAME_BEAT_WITHIN && between() < 2
                }
                _ if apart >= gap => apart == Micros::ZERO,
                (Origin::Played, Origin::Played) if is_same_foot => between() == 0,
                (Origin::Played, Origin::Played) => {
                    // A scuff or a landing keeps no cadence.
                    let by_cadence = self.quarter_step().filter(|_| old.kind == new.kind);
                    apart < by_cadence.unwrap_or(OTHER_FOOT_WITHIN)
                }
                _ => true,
            }
        };
        self.heard.iter().position(|old| old.as_ref().is_some_and(is_same))
    }

    /// A quarter of the shortest time between two steps, once there are too many for that to be a hitch.
    fn quarter_step(&self) -> Option<Micros> {
        let steps = || self.all().filter(|it| it.kind.keeps_gap()).map(|it| it.time);
        steps().nth(3)?;
        let intervals = steps().flat_map(|late| steps().map(move |early| (late - early).0));
        intervals.filter(|&interval| interval > 0).min().map(|shortest| Micros(shortest / 4))
    }

    fn all(&self) -> impl Iterator<Item = &Heard> {
        self.heard.iter().flatten()
    }
}
