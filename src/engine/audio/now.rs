//! Where the audio thread stands in time, and how fast the game says that its own time runs.

/// One callback's view. All in seconds of audio, but for `game_s`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Now {
    pub audio_s: f64,
    pub buffer_s: f64,
    pub real_s_per_game_s: f64,
    /// The game time that has passed if the game has kept to its time scale, with no pause.
    pub game_s: f64,
}

pub(super) struct TimeScale {
    real_s_per_game_s: f64,
    /// The audio time of the last change, and [`Now::game_s`] then.
    changed_s: f64,
    game_s: f64,
}

impl TimeScale {
    pub const REAL_TIME: Self = Self { real_s_per_game_s: 1.0, changed_s: 0.0, game_s: 0.0 };

    pub fn at(&self, audio_s: f64, buffer_s: f64) -> Now {
        let Self { real_s_per_game_s, changed_s, game_s } = *self;
        let game_s = game_s + (audio_s - changed_s) / real_s_per_game_s;
        Now { audio_s, buffer_s, real_s_per_game_s, game_s }
    }

    pub fn from_now_on(now: &Now, scale: f32) -> Self {
        let real_s_per_game_s = f64::from(scale).recip();
        Self { real_s_per_game_s, changed_s: now.audio_s, game_s: now.game_s }
    }
}

impl Now {
    /// Whether the time scale has changed by too much for what a clock has learnt to hold.
    pub fn is_rescaled_from(&self, real_s_per_game_s: f64) -> bool {
        const MOST_CHANGE: f64 = 1.25;
        self.real_s_per_game_s > MOST_CHANGE * real_s_per_game_s
            || real_s_per_game_s > MOST_CHANGE * self.real_s_per_game_s
    }
}
