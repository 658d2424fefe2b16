//! The settings that both threads read.

use crate::enumeration::predicates;
use crate::movement::World;

/// When a step sounds, once its frame has reached the audio thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Timing {
    /// At its game time plus the smallest delay that keeps the rhythm: about a frame and a buffer.
    #[default]
    Steady,
    /// At the start of the next buffer. The rhythm then wavers by up to a frame and a buffer.
    Immediate,
}

predicates!(Timing { keeps_rhythm: Steady, not Immediate; });

/// Where the rules run. Every call works the same on either, and so does the sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Thread {
    /// On the audio thread, which spares the game's. Events come up to a buffer after their frame.
    #[default]
    Audio,
    /// Within [`Engine::send`](crate::Engine::send). Events are there at once, with or without an
    /// audio device, so choose this if guards or other gameplay listen to them.
    Game,
}

/// How the direction of a step is made audible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spatial {
    /// Panning, for speakers and headphones alike. It tells left from right.
    #[default]
    Stereo,
    /// For headphones, through an [`Hrtf`](crate::Hrtf). It also tells front from back, and high
    /// from low. Steps come about 1 ms later.
    Binaural,
}

predicates!(Spatial { is_binaural: Binaural, not Stereo; });

#[derive(Clone, Copy, Debug)]
pub(super) struct Config {
    pub world: World,
    pub timing: Timing,
    /// The caller says where each frame falls in the audio.
    pub is_offline: bool,
    pub spatial: Spatial,
    pub seed: u64,
    pub vary_by_time: bool,
    pub max_characters: usize,
    pub voices: usize,
    pub full_volume_within_m: f32,
    pub rustle_gain: f32,
    pub master_gain: f32,
    pub limiter: bool,
    pub portable_mixing: bool,
    pub time_callbacks: bool,
}

pub(super) const GAIN: std::ops::RangeInclusive<f32> = 0.0..=16.0;

impl Default for Config {
    fn default() -> Self {
        Self {
            world: World::default(),
            timing: Timing::default(),
            is_offline: false,
            spatial: Spatial::default(),
            seed: 0,
            vary_by_time: false,
            max_characters: 1024,
            voices: 256,
            full_volume_within_m: 2.0,
            rustle_gain: 0.0,
            master_gain: 1.0,
            limiter: true,
            portable_mixing: false,
            time_callbacks: !cfg!(target_family = "wasm"),
        }
    }
}
