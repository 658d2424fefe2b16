use super::Position;
use crate::bank::Take;
use crate::engine::mixer::chunk::{CHUNK, WIDEST_VECTOR};

/// The most that a chunk can step through and stay inside a take's padding.
const LARGEST_INTERPOLATED_STEP: f64 = 2.25;
const _: () = assert!(Take::SILENCE_BEFORE == 1);
const _: () = assert!(
    Take::SILENCE_AFTER as f64 >= (CHUNK + WIDEST_VECTOR) as f64 * LARGEST_INTERPOLATED_STEP + 4.0
);
/// Interpolation lets through what lies above the output's Nyquist frequency. A little is no matter.
const LARGEST_INTERPOLATED_RATE_RATIO: f64 = 1.25;

/// How fast a voice moves through its take, worked out once for each output rate.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlaybackRate {
    pub output_hz: u32,
    pub step: Position,
    pub needs_band_limit: bool,
    /// One over the step, at most 1, rounded down to 16 fractional bits.
    frames_per_sample: u32,
}

impl PlaybackRate {
    pub fn new(take: &Take, pitch: f64, output_hz: u32) -> Self {
        let rate_ratio = f64::from(take.rate_hz()) / f64::from(output_hz);
        let step = pitch * rate_ratio;
        Self {
            output_hz,
            step: Position::from_samples(step),
            needs_band_limit: step > LARGEST_INTERPOLATED_STEP
                || rate_ratio > LARGEST_INTERPOLATED_RATE_RATIO,
            frames_per_sample: (65_536.0 / step.max(1.0)) as u32,
        }
    }

    /// How many frames, up to one more than `samples`, lie at most `samples` past the first.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub(super) fn frames_within(&self, samples: u32) -> u32 {
        ((samples * self.frames_per_sample) >> 16) + 1
    }
}
