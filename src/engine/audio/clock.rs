//! Steady timing: maps one character's game time onto the sample clock.
//!
//! A step can lie anywhere since the previous frame, so a frame that arrives at audio time `now`
//! *needs* an offset (audio less game time) of `now − previous frame's time` for no step to be late.
//! The clock keeps the offset just above nearly all recent needs. It slides too slowly to be heard,
//! passes over single hitches, and locks anew when the game's time has really moved.

/// Needs are summed up as the worst of each stretch.
const STRETCH_S: f64 = 0.25;
const STRETCHES: usize = 8;
const MARGIN_S: f64 = 0.000_5;
/// Under 1 ms in a step's interval, and some twenty times a bad crystal's drift.
const SLIDE_PER_S: f64 = 0.001_8;
/// An error that would take too long to slide away; one uneven interval is better.
const JUMP_OVER_S: f64 = 0.008;
/// A shortfall that sliding may make up. It costs a step only if that lies at the start of its frame.
const TOLERATED_SHORTFALL_S: f64 = 0.003;
/// Callbacks in a row with frames that need more: a pause or slow motion, not a hitch.
const SHORT_CALLBACKS_TO_RELOCK: u8 = 3;
/// A whole stretch with this much to spare means that game time has moved ahead.
const SURPLUS_TO_RELOCK_S: f64 = 0.025;
/// No step waits longer than this, buffers aside.
const LONGEST_WAIT_S: f64 = 0.25;

/// A frame reaching the audio thread. All in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub now: f64,
    pub game_time: f64,
    /// How far before `game_time` this frame's steps can lie.
    pub reach: f64,
    pub buffer: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Clock {
    #[default]
    Unset,
    /// One frame seen, so the frame rate is a guess.
    Guessed {
        offset: f64,
        lag: f64,
    },
    Locked(Lock),
    /// The caller has given the offset.
    Fixed(f64),
}

#[derive(Clone, Debug)]
pub(super) struct Lock {
    offset: f64,
    target: f64,
    last_arrival: f64,
    stretch_ends: f64,
    worst_need: f64,
    short_callbacks: u8,
    stretches_seen: usize,
    past_worst_needs: [f64; STRETCHES],
}

impl Clock {
    #[inline]
    pub fn observe(&mut self, arrival: Arrival) {
        let lag = arrival.now - arrival.game_time;
        match self {
            Self::Unset => *self = Self::Guessed { offset: lag + arrival.reach + MARGIN_S, lag },
            Self::Guessed { lag: first_lag, .. } => {
                let lag = first_lag
                    .max(lag - TOLERATED_SHORTFALL_S)
                    .min(lag + arrival.buffer + TOLERATED_SHORTFALL_S);
                *self = Self::Locked(Lock::new(lag + arrival.reach, arrival.now));
            }
            Self::Locked(lock) => lock.observe(lag + arrival.reach, arrival),
            Self::Fixed(_) => {}
        }
    }

    /// The audio time of a game time.
    pub fn place(&self, game_time: f64) -> Option<f64> {
        match self {
            Self::Unset => None,
            Self::Guessed { offset, .. } | Self::Fixed(offset) => Some(game_time + offset),
            Self::Locked(lock) => Some(game_time + lock.offset),
        }
    }

    /// When to play what belongs at `time`: live, that is now if it has passed or cannot be believed.
    pub fn playable(&self, time: Option<f64>, now: f64, buffer: f64) -> f64 {
        match time {
            Some(time) if self.is_fixed() => time,
            Some(time) if time - now < 4.0 * (LONGEST_WAIT_S + buffer) => time.max(now),
            _ => now,
        }
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Fixed(_))
    }

    pub fn unlock(&mut self) {
        if !self.is_fixed() {
            *self = Self::Unset;
        }
    }
}

impl Lock {
    fn new(need: f64, now: f64) -> Self {
        Self {
            offset: need + MARGIN_S,
            target: need + MARGIN_S,
            last_arrival: now,
            stretch_ends: now + STRETCH_S,
            worst_need: need,
            short_callbacks: 0,
            stretches_seen: 0,
            past_worst_needs: [0.0; STRETCHES],
        }
    }

    fn observe(&mut self, need: f64, arrival: Arrival) {
        let elapsed = arrival.now - std::mem::replace(&mut self.last_arrival, arrival.now);
        if need <= self.offset.max(self.target) + TOLERATED_SHORTFALL_S {
            self.short_callbacks = 0;
        } else if elapsed > 0.0 {
            self.short_callbacks += 1;
        }
        let far_ahead = self.offset - need > LONGEST_WAIT_S + 2.0 * arrival.buffer;
        let stretch_is_over = arrival.now >= self.stretch_ends;
        let has_surplus = self.offset - self.worst_need.max(need)
            > SURPLUS_TO_RELOCK_S + arrival.buffer + arrival.reach;
        if self.short_callbacks >= SHORT_CALLBACKS_TO_RELOCK
            || far_ahead
            || (stretch_is_over && has_surplus)
        {
            *self = Self::new(need, arrival.now);
            return;
        }
        if stretch_is_over {
            self.close_stretch(arrival);
        }
        self.worst_need = self.worst_need.max(need);
        if self.stretches_seen == 0 {
            self.target = self.worst_need + MARGIN_S;
            self.offset = self.offset.max(need - TOLERATED_SHORTFALL_S);
        }
        // `min` and `max`, as `clamp` panics on bounds out of order.
        let slide = SLIDE_PER_S * elapsed;
        self.offset += (self.target - self.offset).min(slide).max(-slide);
    }

    fn close_stretch(&mut self, arrival: Arrival) {
        self.past_worst_needs[self.stretches_seen % STRETCHES] =
            std::mem::replace(&mut self.worst_need, f64::MIN);
        self.stretches_seen += 1;
        self.stretch_ends = arrival.now + STRETCH_S;
        let mut sorted = self.past_worst_needs;
        let sorted = &mut sorted[..self.stretches_seen.min(STRETCHES)];
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        // The worst third are taken for hitches.
        self.target = sorted[sorted.len() / 3] + MARGIN_S;
        if self.stretches_seen > 2
            && (self.target - self.offset).abs() > JUMP_OVER_S.max(arrival.reach / 2.0)
        {
            self.offset = self.target;
        }
    }
}
