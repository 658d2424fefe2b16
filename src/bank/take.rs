//! One recording, laid out for the mixer.

use std::sync::Arc;

/// Mono samples with silence on both sides, so that the mixer's vector loads need no edge cases.
/// A clone shares them.
#[derive(Clone, Debug)]
pub(crate) struct Take {
    padded: Arc<[f32]>,
    rate_hz: u32,
    /// The largest magnitude from each stretch to the end: how much is lost if the voice is stolen.
    remaining_peaks: Arc<[f32]>,
}

impl Take {
    pub const SILENCE_BEFORE: usize = 1;
    pub const SILENCE_AFTER: usize = 544;
    pub const PEAK_STRETCH: usize = 1024;

    /// The samples must be finite.
    pub fn new(samples: impl IntoIterator<Item = f32>, rate_hz: u32) -> Self {
        let silence = |count| std::iter::repeat_n(0.0, count);
        let padded: Arc<[f32]> = silence(Self::SILENCE_BEFORE)
            .chain(samples)
            .chain(silence(Self::SILENCE_AFTER))
            .collect();
        let mut peak = 0.0_f32;
        let mut remaining_peaks: Vec<f32> = padded
            .chunks(Self::PEAK_STRETCH)
            .rev()
            .map(|stretch| {
                peak = stretch.iter().fold(peak, |peak, sample| peak.max(sample.abs()));
                peak
            })
            .collect();
        remaining_peaks.reverse();
        Self { padded, rate_hz, remaining_peaks: remaining_peaks.into() }
    }

    pub fn len(&self) -> usize {
        self.padded.len() - Self::SILENCE_BEFORE - Self::SILENCE_AFTER
    }

    pub fn samples(&self) -> &[f32] {
        &self.padded[Self::SILENCE_BEFORE..][..self.len()]
    }

    pub fn padded(&self) -> &[f32] {
        &self.padded
    }

    pub fn rate_hz(&self) -> u32 {
        self.rate_hz
    }

    pub fn peak_from(&self, sample: usize) -> f32 {
        self.remaining_peaks.get(sample / Self::PEAK_STRETCH).copied().unwrap_or(0.0)
    }
}
