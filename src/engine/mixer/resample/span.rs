use fearless_simd::prelude::*;

use super::PlaybackRate;
use crate::bank::Take;
use crate::dsp::{Position, load, multiply_add, store};
use crate::engine::mixer::bus::{CHUNK, Scratch, WIDEST_VECTOR};
use crate::engine::prefetch::prefetch;

/// A quarter fits a cubic best near 0 Hz. A little more halves the error at 5 kHz.
const BEND: f32 = 0.272;

/// Within a chunk, a place is a `u32` whose fraction is as wide as an `f32`'s.
pub(super) const FRACTION_BITS: u32 = 23;
pub(super) const ONE: u32 = 1 << FRACTION_BITS;
/// Any such place lies inside this many samples with its taps, so no loop needs a bounds check.
pub(super) const WINDOW: usize = (1 << (32 - FRACTION_BITS)) + WIDEST_VECTOR + 4;
const _: () = assert!(Take::SILENCE_AFTER >= WINDOW);

/// The samples in a cache line.
pub(crate) const LINE: usize = 16;

/// The part of a take that plays in one chunk.
pub(crate) struct Span<'a> {
    pub take: &'a Take,
    pub position: Position,
    pub rate: &'a PlaybackRate,
    /// The chunk is silent before this frame.
    pub first_frame: usize,
    pub wanted_soon: Address,
}

impl Span<'_> {
    /// The samples from `before` ahead of the position on, if the take has them.
    #[inline(always)]
    pub(super) fn window(&self, before: usize) -> Option<&[f32; WINDOW]> {
        let first = (self.position.whole() + Take::SILENCE_BEFORE).checked_sub(before)?;
        self.take.padded_from(first)
    }

    /// The first frame's place.
    #[inline(always)]
    pub(super) fn start(&self) -> u32 {
        self.position.0 as u32 >> (32 - FRACTION_BITS)
    }

    #[inline(always)]
    pub(super) fn step(&self) -> u32 {
        (self.rate.step.0 >> (32 - FRACTION_BITS)) as u32
    }

    /// Whether this is a whole chunk that drifts by less than a sample over so many frames.
    #[inline(always)]
    pub(super) fn is_near_unison(&self, frames: u32) -> bool {
        self.first_frame == 0
            && !self.rate.needs_band_limit
            && self.step().wrapping_sub(ONE - ONE / frames + 1) < ONE / frames * 2 - 1
    }
}

/// Where resampled vectors go.
pub(crate) trait Sink<S: Simd> {
    fn put<const WIDE: bool>(&mut self, frame: usize, samples: S::f32s);
    /// Adds to what was put there.
    fn add<const WIDE: bool>(&mut self, frame: usize, samples: S::f32s);
}

impl<S: Simd> Sink<S> for Scratch {
    #[inline(always)]
    fn put<const WIDE: bool>(&mut self, frame: usize, samples: S::f32s) {
        store::<S>(samples, &mut self.0, frame);
    }

    #[inline(always)]
    fn add<const WIDE: bool>(&mut self, frame: usize, samples: S::f32s) {
        store::<S>(samples + load(samples.token(), &self.0, frame), &mut self.0, frame);
    }
}

/// A vector with `first + lane * step` in each lane.
#[inline(always)]
pub(super) fn places<S: Simd>(simd: S, first: u32, step: u32) -> S::u32s {
    const LANES: [u32; WIDEST_VECTOR] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    S::u32s::from_slice(simd, &LANES[..S::u32s::LEN]) * step + first
}

/// The fractions of some places, kept as the floats `1 + t`. That saves converting them.
#[derive(Clone, Copy)]
pub(super) struct Fractions<S: Simd>(S::u32s);

impl<S: Simd> Fractions<S> {
    #[inline(always)]
    pub fn of(places: S::u32s) -> Self {
        Self(places & (ONE - 1) | 1.0_f32.to_bits())
    }

    /// A borrow clears only the exponent's lowest bit, which is then set again.
    #[inline(always)]
    pub fn advance(&mut self, by: u32) {
        self.0 = (self.0 - by.wrapping_neg() % ONE) | ONE;
    }

    #[inline(always)]
    pub fn plus_one(self) -> S::f32s {
        // `from_bits` is not marked for inlining.
        self.0.bitcast()
    }
}

/// The share `t` of the way from `this` to `next`.
#[inline(always)]
pub(super) fn parabola<S: Simd, const WIDE: bool>(
    [before, this, next, after]: [S::f32s; 4],
    t: S::f32s,
) -> S::f32s {
    let bend = S::f32s::splat(t.token(), BEND);
    let curve = (after - next) - (this - before);
    let slope =
        multiply_add::<S, WIDE>(multiply_add::<S, WIDE>(t, bend, -bend), curve, next - this);
    multiply_add::<S, WIDE>(t, slope, this)
}

/// Where a voice reads next. Hundreds of voices are more streams than the hardware's prefetcher
/// follows, so each fetches for a later one as it mixes. It is only a hint, and is never read through.
#[derive(Clone, Copy, Default)]
pub(crate) struct Address(usize);

impl Address {
    #[inline(always)]
    pub fn of(take: &Take, position: Position) -> Self {
        Self(take.address_of(position.whole()))
    }

    /// All that a voice needs to start: the take's first chunk, and the lines just before it.
    pub fn prefetch_start_of(take: &Take) {
        prefetch::<{ size_of::<[f32; CHUNK + 4 * LINE]>() }>(take.address_of(0).wrapping_sub(128));
    }

    #[inline(always)]
    pub(super) fn prefetch_line(self, sample: usize) {
        prefetch::<64>(self.0.wrapping_add(sample * size_of::<f32>()))
    }

    /// What the taps and a faster step reach past a chunk.
    #[inline(always)]
    pub(super) fn prefetch_past_chunk(self) {
        self.prefetch_line(CHUNK);
        self.prefetch_line(CHUNK + LINE);
    }
}
