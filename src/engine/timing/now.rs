//! Where the audio thread stands in time, and the terms that all of timing shares.

/// A step that is known to be this much older than a buffer belongs to a backlog, and stays unplayed.
pub(super) const STALE_AFTER_S: f64 = 0.75;
/// No frame is longer, unless slow motion has stretched it.
const LONGEST_FRAME_S: f64 = 0.05;

/// Which of a character's two streams of game time an event belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::engine) enum Origin {
    Frames,
    Played,
}

/// One callback's view. All in seconds of audio, but for `game_s`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Now {
    pub audio_s: f64,
    pub buffer_s: f64,
    pub real_s_per_game_s: f64,
    /// The game time that has passed if the game has kept to its time scale, with no pause.
    pub game_s: f64,
    /// `audio_s` and `game_s` when the scale last changed.
    scaled_at_s: [f64; 2],
}

impl Now {
    /// The buffer is a guess, for a host that begins a callback before it has rendered any.
    pub const AT_FIRST: Self = Self {
        audio_s: 0.0,
        buffer_s: 128.0 / 48_000.0,
        real_s_per_game_s: 1.0,
        game_s: 0.0,
        scaled_at_s: [0.0; 2],
    };

    pub fn advance_to(&mut self, audio_s: f64) {
        let [from_audio_s, from_game_s] = self.scaled_at_s;
        (self.audio_s, self.game_s) =
            (audio_s, from_game_s + (audio_s - from_audio_s) / self.real_s_per_game_s);
    }

    /// When slow motion ends, steps that wait for a stretched tick come sooner, as the next tick will.
    pub fn set_scale(&mut self, scale: f32) -> Option<Retiming> {
        let before = std::mem::replace(&mut self.real_s_per_game_s, f64::from(scale).recip());
        self.scaled_at_s = [self.audio_s, self.game_s];
        let (after_s, share) =
            (self.audio_s + self.buffer_s + LONGEST_FRAME_S, (f64::from(scale) * before).recip());
        (before > self.real_s_per_game_s.max(1.0))
            .then_some(Retiming { after_s, change: Change::Hasten(share) })
    }

    /// In slow motion, spans such as the gap stay as they are. Sped up, they shrink by this much.
    pub fn shrinking(&self) -> f64 {
        self.real_s_per_game_s.min(1.0)
    }

    /// Whether the time scale has changed by too much for what a clock has learnt to hold.
    pub fn is_rescaled_from(&self, real_s_per_game_s: f64) -> bool {
        const MOST_CHANGE: f64 = 1.25;
        self.real_s_per_game_s > MOST_CHANGE * real_s_per_game_s
            || real_s_per_game_s > MOST_CHANGE * self.real_s_per_game_s
    }
}

/// Sounds that are waiting for a time after `after_s` belong earlier.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Retiming {
    pub after_s: f64,
    pub(super) change: Change,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    /// All keep this share of their wait.
    Hasten(f64),
    /// Those that were placed by one guess.
    Correct { from_s: f64, to_s: f64 },
}

impl Retiming {
    pub fn moved_s(&self, at_s: f64) -> f64 {
        match self.change {
            Change::Hasten(share) => self.after_s + (at_s - self.after_s) * share,
            Change::Correct { from_s, to_s } if (at_s - from_s).abs() < 1e-9 => to_s,
            Change::Correct { .. } => at_s,
        }
    }

    pub(super) fn moves_the_same(&self, other: &Self) -> bool {
        matches!(other.change, Change::Correct { from_s, .. } if self.moved_s(from_s) != from_s)
    }
}
