use crate::bank::Take;
use crate::dsp::Position;
use crate::engine::mixer::bus::{CHUNK, WIDEST_VECTOR};

/// Interpolation lets through what lies above the mix's Nyquist frequency. From 48 kHz to 44.1,
/// none of that folds back to where it is heard.
pub(in crate::engine::mixer) const LARGEST_UNFILTERED_RATIO: f64 = 1.1;
/// An octave, and the usual variation on top.
const HIGHEST_UNFILTERED_PITCH: f64 = 2.1;
const _: () = assert!(Take::SILENCE_BEFORE == 1);
const _: () = assert!(
    Take::SILENCE_AFTER as f64
        >= (CHUNK + WIDEST_VECTOR) as f64 * LARGEST_UNFILTERED_RATIO * HIGHEST_UNFILTERED_PITCH
            + 4.0
);

/// How fast a voice moves through its take, worked out once for each rate of the mix.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlaybackRate {
    pub mix_hz: u32,
    pub step: Position,
    /// The step less one.
    pub drift: f32,
    pub needs_band_limit: bool,
    /// One over the step, at most 1, rounded down to 16 fractional bits.
    frames_per_sample: u32,
}

impl PlaybackRate {
    pub fn new(take: &Take, pitch: f64, mix_hz: u32) -> Self {
        let step = pitch * (f64::from(take.rate_hz()) / f64::from(mix_hz));
        Self {
            mix_hz,
            step: Position::from_samples(step),
            drift: (step - 1.0) as f32,
            needs_band_limit: step > LARGEST_UNFILTERED_RATIO * pitch.max(1.0)
                || step.min(pitch) > HIGHEST_UNFILTERED_PITCH,
            frames_per_sample: (65_536.0 / step.max(1.0)) as u32,
        }
    }

    /// How many frames, up to one more than `samples`, lie at most `samples` past the first.
    #[inline(always)]
    pub(super) fn frames_within(&self, samples: u32) -> u32 {
        ((samples * self.frames_per_sample) >> 16) + 1
    }
}
