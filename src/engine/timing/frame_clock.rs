//! Steady timing: maps the game time of one character's frames, or of the game's ticks, onto the sample clock.

use super::now::{Change, Now, Retiming, STALE_AFTER_S};
use super::playout::{Arrival, LONGEST_WAIT_S, MARGIN_S, Playout, TOLERATED_SHORTFALL_S};
use crate::movement::Tick;
use crate::rules::Rules;

/// Until a character's second frame shows its frame rate.
pub(super) const GUESSED_FRAME_S: f64 = 1.0 / 60.0;
/// How many frames before its own an event may be given to `play`, and still go by this clock.
const MOST_FRAMES_EARLY: f64 = 3.0;

/// In seconds of game time.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct FrameTime {
    pub time_s: f64,
    /// Since the previous frame.
    length_s: f64,
    /// How far before `time_s` its steps can lie.
    reach_s: f64,
    /// No frame came before it, or none since the restart.
    is_first: bool,
    pub restarted: bool,
}

impl FrameTime {
    #[inline]
    pub fn of(tick: &Tick, rules: &Rules) -> Self {
        let (dt_s, backdate_s) =
            (f64::from(tick.dt_s()), f64::from(rules.backdate_at_most_ms() * 1e-3));
        // A long frame is a hitch, a leap or a rest, and no sign of the frame rate.
        let length_s = match tick.is_first() || dt_s > STALE_AFTER_S {
            true => GUESSED_FRAME_S,
            false => dt_s.min(backdate_s.max(GUESSED_FRAME_S)),
        };
        let backdates = rules.exact_step_times() && !rules.trigger().is_by_plant();
        let reach_s = if backdates { length_s.min(backdate_s) } else { 0.0 };
        Self {
            time_s: tick.now.time.seconds(),
            length_s,
            reach_s,
            is_first: tick.is_first(),
            restarted: tick.restarted,
        }
    }

    /// A plant by itself, whose time is exact.
    pub fn of_plant(time_s: f64, restarted: bool) -> Self {
        Self { is_first: restarted, restarted, ..Self::of_tick(time_s, 0.0) }
    }

    pub(super) fn of_tick(time_s: f64, length_s: f64) -> Self {
        let length_s = length_s.min(STALE_AFTER_S);
        Self { time_s, length_s, reach_s: length_s, is_first: false, restarted: false }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct FrameClock {
    /// The newest frame's game time, and the scale that it came under.
    newest_s: f64,
    real_s_per_game_s: f64,
    /// The same time in real seconds: the sum of the frames' lengths, each at its own scale.
    newest_real_s: f64,
    frame_real_s: f64,
    was_rescaled: bool,
    pub has_stepped: bool,
    state: State,
}

#[derive(Clone, Debug, Default)]
enum State {
    #[default]
    Unset,
    /// One frame seen, so the frame rate is a guess.
    Guessed {
        offset: f64,
        lag: f64,
    },
    Learnt(Playout),
}

impl FrameClock {
    #[inline]
    pub fn observe(&mut self, frame: &FrameTime, now: &Now) -> Option<Retiming> {
        if frame.is_first {
            self.reset();
        }
        let (scale, previous_real_s) = (now.real_s_per_game_s, self.newest_real_s);
        // The frame in which the scale changed may have run under either, so the next decides too.
        let is_rescaled = now.is_rescaled_from(self.real_s_per_game_s);
        let is_rescaled = std::mem::replace(&mut self.was_rescaled, is_rescaled) || is_rescaled;
        self.newest_real_s = match self.state {
            State::Unset => 0.0,
            _ => previous_real_s + (frame.time_s - self.newest_s) * scale,
        };
        (self.newest_s, self.real_s_per_game_s) = (frame.time_s, scale);
        self.frame_real_s = frame.length_s * scale;
        let (lag, reach) = (now.audio_s - self.newest_real_s, frame.reach_s * scale);
        let (frame, buffer) = (self.frame_real_s, now.buffer_s);
        let slowness = scale.min(frame * (1.0 / GUESSED_FRAME_S)).max(1.0);
        let leeway = if self.has_stepped { TOLERATED_SHORTFALL_S } else { 0.0 };
        let arrival =
            Arrival { now: now.audio_s, need: lag + reach, frame, buffer, slowness, leeway };
        match self.state {
            State::Unset => self.state = State::Guessed { offset: arrival.need + MARGIN_S, lag },
            State::Guessed { offset, lag: first_lag } => {
                let lag = first_lag.max(lag - leeway).min(lag + buffer + TOLERATED_SHORTFALL_S);
                let playout = Playout::new(Arrival { need: lag + reach, ..arrival });
                let [from_s, to_s] =
                    [offset, playout.offset].map(|offset| previous_real_s + offset);
                self.state = State::Learnt(playout);
                // Slow motion stretches fixed ticks and not frames, and the guess allowed for ticks.
                let correction =
                    Retiming { after_s: now.audio_s, change: Change::Correct { from_s, to_s } };
                return (scale > 1.0 && frame > 0.0 && to_s < from_s).then_some(correction);
            }
            State::Learnt(ref mut playout) if is_rescaled && !playout.suits(arrival) => {
                *playout = Playout::new(arrival)
            }
            State::Learnt(ref mut playout) => playout.observe(arrival),
        }
        None
    }

    /// The audio time of a game time.
    pub fn place(&self, time_s: f64, now: &Now) -> Option<f64> {
        let offset = match &self.state {
            State::Unset => return None,
            State::Guessed { offset, .. } | State::Learnt(Playout { offset, .. }) => offset,
        };
        let ahead_s = time_s - self.newest_s;
        let scale = if ahead_s > 0.0 { now.real_s_per_game_s } else { self.real_s_per_game_s };
        Some(self.newest_real_s + ahead_s * scale + offset)
    }

    /// The same for an event from elsewhere, if that is on time and the frames have got as far.
    pub fn place_if_in_step(&self, time_s: f64, now: &Now) -> Option<f64> {
        let early_s = (time_s - self.newest_s) * now.real_s_per_game_s;
        self.place(time_s, now).filter(|&at_s| {
            early_s <= MOST_FRAMES_EARLY * self.frame_real_s
                && at_s >= now.audio_s - TOLERATED_SHORTFALL_S
        })
    }

    /// Whether this game time lies within the newest frame.
    pub fn spans(&self, time_s: f64) -> bool {
        const ROUNDING_S: f64 = 1e-5;
        let age_s = self.newest_s - time_s;
        !matches!(self.state, State::Unset)
            && -ROUNDING_S <= age_s
            && age_s <= self.frame_real_s / self.real_s_per_game_s + ROUNDING_S
    }

    /// When to play what belongs at `time_s`: that is now if it has passed or cannot be believed.
    pub fn playable(&self, time_s: Option<f64>, now: &Now) -> f64 {
        let frame_s = self.frame_real_s.max(GUESSED_FRAME_S * now.real_s_per_game_s);
        let longest_wait_s = 4.0 * (LONGEST_WAIT_S + now.buffer_s) + 2.0 * frame_s;
        match time_s {
            Some(time_s) if time_s - now.audio_s < longest_wait_s => time_s.max(now.audio_s),
            _ => now.audio_s,
        }
    }

    pub fn reset(&mut self) {
        self.state = State::Unset;
    }
}
