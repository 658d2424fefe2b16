//! One recording, laid out for the mixer.

use std::sync::Arc;

use crate::dsp::{InstructionSet, LOBES, LowPass, Position};

/// Mono samples with silence on both sides, so that the mixer's vector loads need no edge cases.
/// A clone shares them.
#[derive(Clone, Debug)]
pub(crate) struct Take {
    /// The peaks, and then the padded samples. In one block, a voice starts with fewer cache misses.
    block: Arc<[f32]>,
    /// For each stretch there is the largest magnitude from it to the end: how much is lost if the
    /// voice is stolen.
    peaks: u32,
    len: u32,
    rate_hz: u32,
    /// The same sound at [`Take::AUDIBLE_RATE_HZ`], if this is at a higher rate.
    audible_part: Option<Arc<Self>>,
}

impl Take {
    pub const SILENCE_BEFORE: usize = 1;
    pub const SILENCE_AFTER: usize = 544;
    pub const PEAK_STRETCH: usize = 1024;
    /// It holds all that can be heard, unless the take is pitched down.
    const AUDIBLE_RATE_HZ: u32 = 48_000;

    /// The samples must be finite.
    pub fn new(samples: impl ExactSizeIterator<Item = f32>, rate_hz: u32) -> Self {
        let len = samples.len();
        let padded_len = Self::SILENCE_BEFORE + len + Self::SILENCE_AFTER;
        let peaks = padded_len.div_ceil(Self::PEAK_STRETCH);
        let mut block: Arc<[f32]> = silence(peaks + padded_len).collect();
        let (remaining_peaks, padded) = Arc::make_mut(&mut block).split_at_mut(peaks);
        padded[Self::SILENCE_BEFORE..].iter_mut().zip(samples).for_each(|(to, from)| *to = from);
        let mut peak = 0.0_f32;
        for (remaining, stretch) in
            remaining_peaks.iter_mut().zip(padded.chunks(Self::PEAK_STRETCH)).rev()
        {
            peak = stretch.iter().fold(peak, |peak, sample| peak.max(sample.abs()));
            *remaining = peak;
        }
        let take =
            Self { block, peaks: peaks as u32, len: len as u32, rate_hz, audible_part: None };
        let audible_part = (rate_hz > Self::AUDIBLE_RATE_HZ).then(|| take.downsampled().into());
        Self { audible_part, ..take }
    }

    fn downsampled(&self) -> Self {
        let ratio = f64::from(self.rate_hz) / f64::from(Self::AUDIBLE_RATE_HZ);
        let mut filter = LowPass::with_room_for(ratio);
        filter.tune(ratio);
        let (samples, reach) = (self.samples().iter().copied(), filter.reach());
        let padded: Vec<f32> = silence(reach).chain(samples).chain(silence(2 * reach)).collect();
        let mut out = vec![[0.0]; (self.len() as f64 / ratio) as usize + LOBES];
        let start = Position::from_samples(reach as f64);
        filter.read(InstructionSet::Portable, [&padded], start, &mut out);
        Self::new(out.into_flattened().into_iter(), Self::AUDIBLE_RATE_HZ)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn samples(&self) -> &[f32] {
        &self.block[self.peaks as usize + Self::SILENCE_BEFORE..][..self.len()]
    }

    /// So many samples, from this far into the silence before them.
    #[inline(always)]
    pub fn padded_from<const N: usize>(&self, first: usize) -> Option<&[f32; N]> {
        let first = self.peaks as usize + first;
        self.block.get(first..first + N)?.first_chunk()
    }

    /// For a hint to the cache, so it need not lie inside the take.
    #[inline(always)]
    pub fn address_of(&self, sample: usize) -> usize {
        self.block.as_ptr().wrapping_add(self.peaks as usize + sample).addr()
    }

    pub fn rate_hz(&self) -> u32 {
        self.rate_hz
    }

    pub fn audible_part(&self) -> Option<&Self> {
        self.audible_part.as_deref()
    }

    /// The lowest rate at which it can be played with no filter of its own.
    pub fn audible_rate_hz(&self) -> u32 {
        self.rate_hz.min(Self::AUDIBLE_RATE_HZ)
    }

    pub fn size_bytes(&self) -> usize {
        size_of_val(&self.block[self.peaks as usize..])
            + self.audible_part().map_or(0, Self::size_bytes)
    }

    pub fn peak_from(&self, sample: usize) -> f32 {
        self.block[..self.peaks as usize].get(sample / Self::PEAK_STRETCH).copied().unwrap_or(0.0)
    }
}

fn silence(samples: usize) -> impl Iterator<Item = f32> {
    std::iter::repeat_n(0.0, samples)
}
