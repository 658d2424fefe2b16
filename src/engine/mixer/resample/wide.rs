//! Interpolation with AVX2 and AVX-512. Neighbouring frames read neighbouring samples, so plain
//! loads replace a gather.

use fearless_simd::prelude::*;

use super::span::{FRACTION_BITS, Fractions, LINE, ONE, Sink, Span, parabola, places};
use crate::dsp::load;
use crate::engine::mixer::bus::{CHUNK, Scratch};

/// For a whole chunk with a step near 1, which nearly every voice has. Gives `None` for any other.
///
/// Each of a group of its frames lies within a sample of one load, ahead of it or behind. The
/// parabola is the same mirrored, so three blends pick its taps. On AMD those are much cheaper than
/// permutes. A group is a vector or a [`LINE`]; the larger is faster, and allows less drift.
#[inline(always)]
pub(in crate::engine::mixer) fn near_unison<S: Simd>(
    simd: S,
    span: &Span,
    group: usize,
    sink: &mut impl Sink<S>,
) -> Option<()> {
    if !span.is_near_unison(group as u32 - 1) {
        return None;
    }
    let (source, lanes) = (span.window(2)?, S::f32s::LEN);
    let (drift, advance) = (span.step() as i32 - ONE as i32, span.step() * group as u32);
    // The middle of the group, and a half so that it rounds to the nearest load.
    let mut place = span.start() + (drift * (group as i32 - 1) + ONE as i32) as u32 / 2;
    let mut fractions = Fractions::<S>::of(S::u32s::splat(simd, place));
    let drift_per_frame = span.rate.drift;
    let from_middle = places(simd, 0, 1).to_float::<S::f32s>() - (group - 1) as f32 / 2.0;

    for line in 0..CHUNK / LINE {
        span.wanted_soon.prefetch_line(line * LINE);
        for vector in 0..LINE / lanes {
            let in_group = vector * lanes % group;
            let first = (place >> FRACTION_BITS) as usize + in_group;
            let (back_2, back) = (load(simd, source, first), load(simd, source, first + 1));
            let this = load(simd, source, first + 2);
            let (on, on_2) = (load(simd, source, first + 3), load(simd, source, first + 4));
            // Less that half, and the one that the fractions have.
            let drifts = (from_middle + in_group as f32).mul_add(drift_per_frame, -1.5);
            let offsets = fractions.plus_one() + drifts;
            let is_behind = offsets.bitcast::<S::i32s>().simd_lt(0);
            let (before, next) = (is_behind.select(on, back), is_behind.select(back, on));
            let taps = [before, this, next, is_behind.select(back_2, on_2)];
            sink.put::<true>(
                line * LINE + vector * lanes,
                parabola::<S, true>(taps, offsets.abs()),
            );
            if in_group + lanes == group {
                place = place.wrapping_add(advance);
                fractions.advance(advance);
            }
        }
    }
    span.wanted_soon.prefetch_past_chunk();
    Some(())
}

/// A permute of one load gives each tap. When the step is over 1, the last lanes would reach past
/// that load; they are computed again by the next vector, which starts that much earlier.
#[inline(always)]
pub(in crate::engine::mixer) fn at_any_step<S: Simd>(simd: S, span: &Span, out: &mut Scratch) {
    let Some(source) = span.window(1) else { return };
    let good_lanes = span.rate.frames_within(S::f32s::LEN as u32 - 1);
    let (offsets, advance) = (places(simd, 0, span.step()), span.step() * good_lanes);
    let (mut frame, mut place) = (span.first_frame, span.start());
    // Kept in step with `place`, which is cheaper than broadcasting it each time.
    let mut place_in_lanes = S::u32s::splat(simd, place);
    while frame < CHUNK {
        let first = (place >> FRACTION_BITS) as usize;
        span.wanted_soon.prefetch_line(first);
        let places = offsets + (place_in_lanes & (ONE - 1));
        let indices = places >> FRACTION_BITS;
        let taps = [
            permute::<S>(load(simd, source, first), indices),
            permute::<S>(load(simd, source, first + 1), indices),
            permute::<S>(load(simd, source, first + 2), indices),
            permute::<S>(load(simd, source, first + 3), indices),
        ];
        let samples = parabola::<S, true>(taps, Fractions::<S>::of(places).plus_one() - 1.0);
        Sink::<S>::put::<true>(out, frame, samples);
        place = place.wrapping_add(advance);
        place_in_lanes += advance;
        frame += good_lanes as usize;
    }
    span.wanted_soon.prefetch_line((place >> FRACTION_BITS) as usize + LINE);
}

/// fearless_simd permutes only bytes, which AVX2 is slow at. Only x86-64 has wide kernels.
#[inline(always)]
fn permute<S: Simd>(samples: S::f32s, _indices: S::u32s) -> S::f32s {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_mm256_permutevar8x32_ps, _mm512_permutexvar_ps};

        use fearless_simd::{Avx2, Avx512, Level, f32x8, f32x16, kernel, u32x8, u32x16};

        kernel! {
            #[inline(always)]
            fn of_8(simd: Avx2, samples: f32x8<Avx2>, indices: u32x8<Avx2>) -> f32x8<Avx2> {
                _mm256_permutevar8x32_ps(samples.into(), indices.into()).simd_into(simd)
            }
        }
        kernel! {
            #[inline(always)]
            fn of_16(simd: Avx512, samples: f32x16<Avx512>, indices: u32x16<Avx512>) -> f32x16<Avx512> {
                _mm512_permutexvar_ps(indices.into(), samples.into()).simd_into(simd)
            }
        }
        let (simd, samples, indices) = (samples.token(), samples.as_slice(), _indices.as_slice());
        match simd.level() {
            Level::Avx2(set) => {
                let picked =
                    of_8(set, f32x8::from_slice(set, samples), u32x8::from_slice(set, indices));
                return S::f32s::from_slice(simd, picked.as_slice());
            }
            Level::Avx512(set) => {
                let picked =
                    of_16(set, f32x16::from_slice(set, samples), u32x16::from_slice(set, indices));
                return S::f32s::from_slice(simd, picked.as_slice());
            }
            _ => {}
        }
    }
    samples
}
