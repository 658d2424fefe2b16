//! Steady timing for `play`: maps the game time of one character's events onto the sample clock.
//!
//! Events are too few to show a frame rate, and need not keep time with any frames. So this clock
//! notes each event's *lag*, how much later than the first it came, and delays all to a little past
//! the usual worst. While frames do keep time with the events, it goes by their better clock.

use arrayvec::ArrayVec;

use super::frame_clock::GUESSED_FRAME_S;
use super::now::Now;
use super::playout::LONGEST_WAIT_S;

const REMEMBERED: usize = 48;
/// Lags differ by a frame and a buffer, though a few may not show it. This stands for the frame.
const LEAST_SPREAD_S: f64 = 0.014_5;
/// The first event may have had a whole buffer's lag already.
const MOST_FIRST_BUFFER_S: f64 = 0.004;
const MARGIN_S: f64 = 0.011;
const SLIDE_PER_EVENT_S: f64 = 0.001_2;
/// An error that would take too long to slide away; one uneven interval is better.
const JUMP_OVER_S: f64 = 0.025;
/// So many in a row, earlier than any before them, show that the audio has lost time.
const EARLY_TO_RESET: usize = 3;

#[derive(Default)]
pub(super) struct EventClock {
    newest: Option<Newest>,
    /// The lag at which events sound.
    delay_s: f64,
    follows_frames: bool,
    lags_s: ArrayVec<f32, REMEMBERED>,
}

#[derive(Clone, Copy)]
struct Newest {
    time_s: f64,
    arrived: Now,
    lag_s: f64,
}

/// An event's place in audio time, and whether it missed the one that the rhythm gave it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub steady_s: Option<f64>,
    pub is_late: bool,
}

impl Place {
    pub fn on_time(steady_s: Option<f64>) -> Self {
        Self { steady_s, is_late: false }
    }
}

impl EventClock {
    /// `by_frames_s` is its place by the character's frames, if they keep time with it.
    pub fn place(&mut self, time_s: f64, by_frames_s: Option<f64>, now: &Now) -> Place {
        let Some(newest) = self.newest else { return self.begin(time_s, by_frames_s, now) };
        let lag_s = self.lag_s(newest, time_s, now);
        if time_s <= newest.time_s {
            let by_frames_s = by_frames_s.filter(|_| self.follows_frames);
            return Place::on_time(by_frames_s.or(Some(now.audio_s + self.delay_s - lag_s)));
        }
        let tick_s = GUESSED_FRAME_S * now.real_s_per_game_s;
        if (self.delay_s - lag_s).abs() > LONGEST_WAIT_S + now.buffer_s + 2.0 * tick_s
            || now.is_rescaled_from(newest.arrived.real_s_per_game_s)
        {
            return self.begin(time_s, by_frames_s, now);
        }
        self.remember(Newest { time_s, arrived: *now, lag_s });
        self.follows_frames &= by_frames_s.is_some();
        let mut is_late = false;
        match by_frames_s.filter(|_| self.follows_frames) {
            Some(at_s) => self.delay_s = lag_s + at_s - now.audio_s,
            None => is_late = self.adapt(lag_s, now),
        }
        Place { steady_s: Some(now.audio_s + self.delay_s - lag_s), is_late }
    }

    pub fn reset(&mut self) {
        self.newest = None;
    }

    fn begin(&mut self, time_s: f64, by_frames_s: Option<f64>, now: &Now) -> Place {
        self.lags_s.clear();
        self.remember(Newest { time_s, arrived: *now, lag_s: 0.0 });
        self.follows_frames = by_frames_s.is_some();
        let guess_s = LEAST_SPREAD_S + now.buffer_s.min(MOST_FIRST_BUFFER_S);
        self.delay_s = by_frames_s.map_or(guess_s, |at_s| at_s - now.audio_s);
        Place::on_time(Some(now.audio_s + self.delay_s))
    }

    fn remember(&mut self, newest: Newest) {
        if self.lags_s.is_full() {
            self.lags_s.pop_at(0);
        }
        let _ = self.lags_s.try_push(newest.lag_s as f32);
        self.newest = Some(newest);
    }

    /// Worked out in game time, since the scale may have changed many times between two events.
    fn lag_s(&self, newest: Newest, time_s: f64, now: &Now) -> f64 {
        let least_s = least(&self.lags_s);
        let behind_then_s = (newest.lag_s - least_s) / newest.arrived.real_s_per_game_s;
        let lost_since_s = (now.game_s - newest.arrived.game_s) - (time_s - newest.time_s);
        least_s + (behind_then_s + lost_since_s) * now.real_s_per_game_s
    }

    /// Moves the delay on, and says whether this event was late for it.
    fn adapt(&mut self, lag_s: f64, now: &Now) -> bool {
        let before = self.lags_s.len().saturating_sub(EARLY_TO_RESET);
        let (earlier, last) = self.lags_s.split_at(before);
        let is_early = |&lag_s: &f32| f64::from(lag_s) + MARGIN_S < least(earlier);
        if before > 0 && last.iter().all(is_early) {
            self.lags_s.drain(..before);
        }
        let target_s = self.usual_worst_s() + MARGIN_S;
        let target_s = target_s.max(least(&self.lags_s) + LEAST_SPREAD_S + now.buffer_s);
        let is_late = lag_s > self.delay_s + SLIDE_PER_EVENT_S;
        self.delay_s = if is_late {
            lag_s + MARGIN_S
        } else if self.delay_s - target_s > JUMP_OVER_S {
            target_s.max(lag_s)
        } else {
            let slide_s = (target_s - self.delay_s).clamp(-SLIDE_PER_EVENT_S, SLIDE_PER_EVENT_S);
            lag_s.max(self.delay_s + slide_s)
        };
        is_late
    }

    /// Up to two lags are taken for hitches, unless they are the last two.
    fn usual_worst_s(&self) -> f64 {
        let three_worst = self.lags_s.iter().fold([f32::MIN; 3], |[a, b, c], &lag_s| {
            [a.max(lag_s), b.max(a.min(lag_s)), c.max(b.min(lag_s))]
        });
        let usual_s = three_worst[(self.lags_s.len() / 8).min(2)];
        least(&self.lags_s[self.lags_s.len().saturating_sub(2)..]).max(usual_s.into())
    }
}

fn least(lags_s: &[f32]) -> f64 {
    lags_s.iter().copied().fold(f32::MAX, f32::min).into()
}
