//! Interpolation for any processor, four frames at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, u32x4};

use super::span::{BEND, Span};
use crate::bank::Take;
use crate::engine::mixer::chunk::{CHUNK, Scratch};

const LANES: usize = 4;
/// A chunk starts no load this far in, so a remainder by it spares the bounds check.
const STARTS: usize = 512;
const WINDOW: usize = STARTS + LANES + 3;
const _: () = assert!(Take::SILENCE_AFTER >= WINDOW);
const ONE: u64 = 1 << 32;

#[inline(always)]
pub(in crate::engine::mixer) fn interpolate<S: Simd>(simd: S, span: &Span, out: &mut Scratch) {
    let source = span.take.padded().get(span.position.whole()..);
    let Some(source) = source.and_then(<[f32]>::first_chunk::<WINDOW>) else { return };
    let (start, step) = (span.position.0 % ONE, span.rate.step.0);
    let offsets = u32x4::from_fn(simd, |lane| (step as u32).wrapping_mul(lane as u32));
    span.wanted_soon.prefetch_chunk();
    let reader = Reader { source, start, step, offsets };
    if span.first_frame == 0 && step.abs_diff(ONE) < ONE / 7 {
        reader.near_unison(out)
    } else {
        reader.at_any_step(span.first_frame, out)
    }
}

/// Places are counted from the start of `source`, with 32 fractional bits.
struct Reader<'a, S: Simd> {
    source: &'a [f32; WINDOW],
    start: u64,
    step: u64,
    /// The fraction of each lane's place past the first's.
    offsets: u32x4<S>,
}

impl<S: Simd> Reader<'_, S> {
    /// Loads each frame's four samples, and transposes them.
    #[inline(always)]
    fn at_any_step(&self, first_frame: usize, out: &mut Scratch) {
        let (mut place, mut fractions) = (self.start, self.offsets + self.start as u32);
        for frame in (first_frame..CHUNK).step_by(LANES) {
            let (a, c) = self.load(place, 0).interleave(self.load(place + 2 * self.step, 0));
            let (b, d) =
                self.load(place + self.step, 0).interleave(self.load(place + 3 * self.step, 0));
            let ((before, this), (next, after)) = (a.interleave(b), c.interleave(d));
            parabola([before, this, next, after], fractions)
                .store_slice(&mut out.0[frame..][..LANES]);
            place += 4 * self.step;
            fractions += (4 * self.step) as u32;
        }
    }

    /// Near unison, frames read consecutive samples until their drift slips by a whole one. This
    /// takes every vector to be so, and then writes one more from each slip, over the lanes that were wrong.
    #[inline(always)]
    fn near_unison(&self, out: &mut Scratch) {
        let (mut place, mut fractions) = (self.start, self.offsets + self.start as u32);
        for out in out.0[..CHUNK].as_chunks_mut::<LANES>().0 {
            self.consecutive(place, fractions).store_array(out);
            place += 4 * self.step;
            fractions += (4 * self.step) as u32;
        }
        let drift = self.step.abs_diff(ONE);
        let mut room = if self.step > ONE { ONE - 1 - self.start } else { self.start };
        while room < drift * (CHUNK as u64 - 1) {
            let frame = room / drift + 1;
            let place = self.start + frame * self.step;
            let samples = self.consecutive(place, self.offsets + place as u32);
            samples.store_slice(&mut out.0[frame as usize % CHUNK..][..LANES]);
            room += ONE;
        }
    }

    #[inline(always)]
    fn consecutive(&self, place: u64, fractions: u32x4<S>) -> f32x4<S> {
        parabola(
            [self.load(place, 0), self.load(place, 1), self.load(place, 2), self.load(place, 3)],
            fractions,
        )
    }

    #[inline(always)]
    fn load(&self, place: u64, tap: usize) -> f32x4<S> {
        let first = (place / ONE) as usize % STARTS + tap;
        f32x4::from_slice(self.offsets.token(), &self.source[first..first + LANES])
    }
}

#[inline(always)]
fn parabola<S: Simd>([before, this, next, after]: [f32x4<S>; 4], fractions: u32x4<S>) -> f32x4<S> {
    let t = (fractions >> 8).cast_signed().to_float::<f32x4<S>>() * (1.0 / (1 << 24) as f32);
    let curve = (after - next) - (this - before);
    this + t * ((next - this) + (t * BEND - BEND) * curve)
}
