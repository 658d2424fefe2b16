//! Owns time. It answers one question: when does this event sound, or why not?
//!
//! The `history` says whether it is new, the character's clock gives its place in the audio, the
//! `backlog` says whether it has waited too long, and `spacing` keeps it apart from the last one.

mod backlog;
mod event_clock;
mod frame_clock;
mod history;
mod now;
mod playout;
mod spacing;
#[cfg(test)]
mod tests;

use std::mem::replace;
use std::sync::Arc;

pub(super) use backlog::{Backlogs, StallWatch};
use event_clock::{EventClock, Place};
use frame_clock::FrameClock;
pub(super) use frame_clock::FrameTime;
use history::{History, Novelty};
use now::{Now, STALE_AFTER_S};
pub(super) use now::{Origin, Retiming};
use spacing::Spacing;

use super::characters::{CharacterId, Characters};
use super::config::Config;
use crate::movement::{Micros, Order};
use crate::rules::{Event, Rules};

const LATE_AFTER_S: f64 = 0.001;

/// A message's character, and its place in the queue.
type Stamp = (CharacterId, u64);

#[derive(Debug, PartialEq)]
pub(super) struct Start {
    /// In audio time.
    pub at_s: f64,
    /// It has missed its place in the rhythm.
    pub is_late: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Unheard {
    Repeat,
    /// It would be part of a burst.
    Backlog,
}

pub(super) struct Timekeeper {
    now: Now,
    config: Config,
    /// Apart, since every frame touches a clock and only events touch the rest.
    clocks: Characters<Clock>,
    pasts: Characters<Past>,
    backlogs: Arc<Backlogs>,
    /// Messages up to this number waited through a stall that the host has told of.
    stalled_until: u64,
    /// Follows `begin_tick`, for every character's played events.
    ticks: FrameClock,
    last_tick: Micros,
    /// How often the audio has lost time, and how often everyone has restarted. A character
    /// catches up with these at its next message.
    losses: u32,
    restarts: u32,
    /// Characters who appear together share one correction.
    corrected: Option<Retiming>,
}

/// In declaration order, so that what every frame touches comes first.
#[repr(u32)]
#[expect(clippy::large_enum_variant, reason = "a new character must not allocate")]
enum Clock {
    /// Learns from when things arrive. Frames and played events need not keep time with each other.
    Live { losses: u32, frames: FrameClock, events: EventClock },
    /// Offline, the caller gives audio time less game time.
    Given { offset_s: f64 },
}

/// What a character has sounded.
#[derive(Default)]
struct Past {
    losses: u32,
    restarts: u32,
    spacing: Spacing,
    history: History,
}

impl Clock {
    fn new(config: &Config) -> Self {
        let (frames, events) = Default::default();
        match config.is_offline {
            true => Self::Given { offset_s: 0.0 },
            false => Self::Live { losses: 0, frames, events },
        }
    }

    #[inline]
    fn after(&mut self, all_losses: u32) -> &mut Self {
        if let Self::Live { losses, frames, events } = self
            && *losses != all_losses
        {
            *losses = all_losses;
            frames.reset();
            events.reset();
        }
        self
    }
}

impl Timekeeper {
    pub fn new(config: Config, backlogs: Arc<Backlogs>) -> Self {
        Self {
            now: Now::AT_FIRST,
            config,
            clocks: Characters::new(config.max_characters, |_| Clock::new(&config)),
            pasts: Characters::new(config.max_characters, |_| Past::default()),
            backlogs,
            stalled_until: 0,
            ticks: FrameClock::default(),
            last_tick: Micros::LONG_AGO,
            losses: 0,
            restarts: 0,
            corrected: None,
        }
    }

    /// When an event sounds. Ask once for each, in the order in which they came.
    pub fn start_of(
        &mut self,
        event: &Event,
        origin: Origin,
        rules: &Rules,
        stamp: Stamp,
    ) -> Result<Start, Unheard> {
        let (who, now, time_s) = (stamp.0, &self.now, event.time_s());
        self.pasts.prefetch::<{ size_of::<Past>() }>(who.slot());
        let has_waited = self.waited_through_a_stall(stamp);
        let Past { losses, restarts, spacing, history } = self.pasts.get(who, |_| Past::default());
        if replace(restarts, self.restarts) != self.restarts {
            history.restart(now);
        }
        if replace(losses, self.losses) != self.losses {
            *spacing = Spacing::default();
        }
        let novelty = history.admit(event, origin, rules, now).ok_or(Unheard::Repeat)?;
        let (place, due_s) =
            match self.clocks.get(who, |_| Clock::new(&self.config)).after(self.losses) {
                Clock::Given { offset_s } => {
                    let at_s = time_s * now.real_s_per_game_s + *offset_s;
                    (Place::on_time(Some(at_s)), at_s)
                }
                Clock::Live { frames, events, .. } => {
                    if novelty == Novelty::First {
                        events.reset();
                    }
                    let place = match origin {
                        _ if !self.config.timing.keeps_rhythm() => Place::on_time(None),
                        Origin::Frames => Place::on_time(frames.place(time_s, now)),
                        Origin::Played if self.ticks.spans(time_s) => {
                            self.ticks.has_stepped = true;
                            Place::on_time(self.ticks.place(time_s, now))
                        }
                        Origin::Played => {
                            events.place(time_s, frames.place_if_in_step(time_s, now), now)
                        }
                    };
                    let newest_s =
                        self.backlogs.latest_s(who, origin).max(history.newest_s(origin));
                    if has_waited
                        || (newest_s - time_s) * now.shrinking() > STALE_AFTER_S + now.buffer_s
                    {
                        return Err(Unheard::Backlog);
                    }
                    frames.has_stepped = true;
                    (place, frames.playable(place.steady_s, now))
                }
            };
        let at_s = spacing.start_s(event, due_s, rules, now).ok_or(Unheard::Backlog)?;
        let is_late =
            place.steady_s.is_some_and(|steady_s| place.is_late || at_s - steady_s > LATE_AFTER_S);
        Ok(Start { at_s, is_late })
    }

    /// When a frame itself sounds, as its rustle does.
    pub fn start_of_frame(&mut self, time_s: f64, stamp: Stamp) -> Option<f64> {
        let (has_waited, now) = (self.waited_through_a_stall(stamp), &self.now);
        let Clock::Live { frames, .. } = self.clocks.get(stamp.0, |_| Clock::new(&self.config))
        else {
            return Some(self.ground_moves_s(stamp.0, time_s));
        };
        let steady_s = frames.place(time_s, now).filter(|_| self.config.timing.keeps_rhythm());
        (!has_waited).then(|| frames.playable(steady_s, now))
    }

    /// When a frame's ground moves. Live, that is at once, as the listener does.
    pub fn ground_moves_s(&mut self, who: CharacterId, time_s: f64) -> f64 {
        match *self.clocks.get(who, |_| Clock::new(&self.config)) {
            Clock::Given { offset_s } => time_s * self.now.real_s_per_game_s + offset_s,
            Clock::Live { .. } => f64::NEG_INFINITY,
        }
    }

    /// Learns from a character's frame. `upcoming_slot` is whose frame is expected soon.
    #[inline(always)]
    pub fn follow(
        &mut self,
        who: CharacterId,
        frame: &FrameTime,
        upcoming_slot: usize,
    ) -> Option<Retiming> {
        self.clocks.prefetch::<{ size_of::<FrameClock>() + 32 }>(upcoming_slot);
        if frame.restarted {
            self.pasts.get(who, |_| Past::default()).history.follow_restart(&self.now);
        }
        let clock = self.clocks.get(who, |_| Clock::new(&self.config)).after(self.losses);
        let Clock::Live { frames, .. } = clock else { return None };
        let correction = frames.observe(frame, &self.now)?;
        let last = self.corrected.replace(correction);
        last.is_none_or(|last| !last.moves_the_same(&correction)).then_some(correction)
    }

    pub fn set_offset(&mut self, who: CharacterId, offset_s: f64) {
        *self.clocks.get(who, |_| Clock::new(&self.config)) = Clock::Given { offset_s };
    }

    /// Learns from the game's own tick. When that goes far back, everyone has restarted.
    pub fn tick(&mut self, time_s: f64, length_s: f64, rules: &Rules) {
        let time = Micros::from_seconds(time_s);
        if Order::of(time, self.last_tick, rules.restart_after()) == Order::Restart {
            self.restart_all();
        }
        self.last_tick = time;
        // The length is given, so there is no guess to correct.
        let _ = self.ticks.observe(&FrameTime::of_tick(time_s, length_s), &self.now);
    }

    pub fn restart(&mut self, who: CharacterId) {
        self.pasts.get(who, |_| Past::default()).history.restart(&self.now);
    }

    pub fn restart_all(&mut self) {
        self.restarts = self.restarts.wrapping_add(1);
        (self.ticks, self.last_tick) = (FrameClock::default(), Micros::LONG_AGO);
    }

    pub fn set_scale(&mut self, scale: f32) -> Option<Retiming> {
        self.now.set_scale(scale).filter(|_| !self.config.is_offline)
    }

    /// Before a callback's messages.
    pub fn advance_to(&mut self, audio_s: f64) {
        self.now.advance_to(audio_s);
    }

    /// After a callback, with the audio time that it reached.
    pub fn publish(&self, audio_s: f64) {
        self.backlogs.publish(audio_s, self.now.buffer_s);
    }

    pub fn buffer_s(&mut self) -> &mut f64 {
        &mut self.now.buffer_s
    }

    /// The audio has lost time, so what the clocks have learnt is void. Messages up to this number stay unheard.
    pub fn lose_time(&mut self, stalled_until: u64) {
        self.losses = self.losses.wrapping_add(1);
        self.stalled_until = self.stalled_until.max(stalled_until);
        self.ticks.reset();
    }

    fn waited_through_a_stall(&self, (who, number): Stamp) -> bool {
        number <= self.stalled_until || self.backlogs.waited_through_a_stall(who, number)
    }
}
