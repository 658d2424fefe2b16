//! The playout delay: the offset from game time to audio time that a stream of frames needs.
//!
//! A step can lie anywhere since the previous frame, so a frame that arrives at audio time `now`
//! *needs* an offset (audio less game time) of `now − previous frame's time` for no step to be late.
//! The offset stays just above nearly all recent needs. It slides too slowly to be heard,
//! passes over single hitches, and starts anew when the game's time has really moved.

/// Needs are summed up as the worst of each stretch.
const STRETCH_S: f64 = 0.25;
const STRETCHES: usize = 8;
const STRETCHES_TO_SETTLE: usize = 3;
pub(super) const MARGIN_S: f64 = 0.000_5;
/// Under 1 ms in a step's interval, and some twenty times a bad crystal's drift.
const SLIDE_PER_S: f64 = 0.001_8;
/// An error that would take too long to slide away; one uneven interval is better.
const JUMP_OVER_S: f64 = 0.008;
/// A shortfall that sliding may make up. It costs a step only if that lies at the start of its frame.
pub(super) const TOLERATED_SHORTFALL_S: f64 = 0.003;
/// Callbacks in a row with frames that need more: a pause or slow motion, not a hitch.
const SHORT_CALLBACKS_TO_RESET: u8 = 3;
/// A whole stretch with this much to spare means that game time has moved ahead.
const SURPLUS_TO_RESET_S: f64 = 0.025;
/// No step waits longer than this, buffers aside.
pub(super) const LONGEST_WAIT_S: f64 = 0.25;

/// How long a beat is expected to come round again.
const BEAT_REMEMBERED_S: f64 = 120.0;
/// The deepest drop in need that may be a beat's: a loop's frame, at 50 a second or more.
const DEEPEST_BEAT_S: f64 = 0.02;

/// A frame reaching the audio thread. All in seconds of audio.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub now: f64,
    pub need: f64,
    /// Since the previous frame, by game time.
    pub frame: f64,
    pub buffer: f64,
    /// How many times more slowly the offset moves, since slow motion has made frames rarer.
    pub slowness: f64,
    /// The shortfall that a new offset leaves to sliding. Before the first step it can jump unheard.
    pub leeway: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Playout {
    pub offset: f64,
    target: f64,
    last_arrival: f64,
    stretch_ends: f64,
    worst_need: f64,
    short_callbacks: u8,
    stretches_seen: usize,
    /// Fixed ticks from a loop at nearly their own rate beat against it: the need creeps by a
    /// frame, and snaps back. Until this time the offset stays at the top of that sawtooth.
    beats_until: f64,
    highest_offset: f64,
    past_worst_needs: [f64; STRETCHES],
}

impl Playout {
    pub fn new(Arrival { now, need, slowness, .. }: Arrival) -> Self {
        Self {
            offset: need + MARGIN_S,
            target: need + MARGIN_S,
            last_arrival: now,
            stretch_ends: now + STRETCH_S * slowness,
            worst_need: need,
            short_callbacks: 0,
            stretches_seen: 0,
            beats_until: f64::NEG_INFINITY,
            highest_offset: f64::NEG_INFINITY,
            past_worst_needs: [0.0; STRETCHES],
        }
    }

    /// Whether the offset suits this frame as it would any in a steady stream.
    pub fn suits(&self, Arrival { need, frame, buffer, .. }: Arrival) -> bool {
        let spare = self.offset - need;
        -TOLERATED_SHORTFALL_S <= spare && spare <= frame + buffer + TOLERATED_SHORTFALL_S
    }

    pub fn observe(&mut self, arrival: Arrival) {
        let Arrival { now, need, frame, buffer, slowness, leeway } = arrival;
        let elapsed = now - std::mem::replace(&mut self.last_arrival, now);
        if need <= self.offset.max(self.target) + TOLERATED_SHORTFALL_S {
            self.short_callbacks = 0;
        } else if elapsed > 0.0 {
            self.short_callbacks += 1;
        }
        if self.short_callbacks >= SHORT_CALLBACKS_TO_RESET {
            self.note_rise(need, arrival);
            *self = Self { beats_until: self.beats_until, ..Self::new(arrival) };
            return;
        }
        let far_ahead = self.offset - need > LONGEST_WAIT_S + 2.0 * buffer;
        let stretch_is_over = now >= self.stretch_ends;
        let has_surplus =
            self.offset - self.worst_need.max(need) > SURPLUS_TO_RESET_S + buffer + frame;
        if far_ahead || (stretch_is_over && has_surplus) {
            *self = Self::new(arrival);
            return;
        }
        if stretch_is_over {
            self.close_stretch(arrival);
        }
        self.worst_need = self.worst_need.max(need);
        if self.stretches_seen == 0 {
            self.target = self.worst_need + MARGIN_S;
            self.offset = self.offset.max(need - leeway);
        }
        // `min` and `max`, as `clamp` panics on bounds out of order.
        let slide = SLIDE_PER_S * elapsed / slowness;
        self.offset += (self.target - self.offset).min(slide).max(-slide);
    }

    /// A need that the offset has slid away from, and that has come back, shows a beat.
    fn note_rise(&mut self, need: f64, Arrival { now, frame, buffer, .. }: Arrival) {
        if need - self.offset > frame + buffer + TOLERATED_SHORTFALL_S {
            self.beats_until = f64::NEG_INFINITY;
        } else if self.highest_offset - self.offset > MARGIN_S {
            self.beats_until = now + BEAT_REMEMBERED_S;
        }
    }

    fn close_stretch(&mut self, arrival: Arrival) {
        let Arrival { now, frame, slowness, .. } = arrival;
        self.past_worst_needs[self.stretches_seen % STRETCHES] =
            std::mem::replace(&mut self.worst_need, f64::MIN);
        self.stretches_seen += 1;
        self.stretch_ends = now + STRETCH_S * slowness;
        self.highest_offset = self.highest_offset.max(self.offset);
        let mut sorted = self.past_worst_needs;
        let sorted = &mut sorted[..self.stretches_seen.min(STRETCHES)];
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        // The worst third are taken for hitches.
        let usual = sorted[sorted.len() / 3] + MARGIN_S;
        let beat = frame.min(DEEPEST_BEAT_S) + TOLERATED_SHORTFALL_S;
        if now >= self.beats_until {
            self.target = usual;
        } else {
            if self.target - usual < TOLERATED_SHORTFALL_S {
                self.beats_until = now + BEAT_REMEMBERED_S;
            }
            self.target = self.target.min(usual + beat).max(usual);
        }
        if self.stretches_seen < STRETCHES_TO_SETTLE {
            return;
        }
        let jump_over = JUMP_OVER_S.max(frame / 2.0);
        let has_just_settled = self.stretches_seen == STRETCHES_TO_SETTLE;
        let drop_over = if has_just_settled { jump_over } else { jump_over.max(beat) };
        if self.target - self.offset > jump_over {
            self.note_rise(self.target, arrival);
            self.offset = self.target;
        } else if self.offset - self.target > drop_over {
            self.offset = self.target;
        }
    }
}
