//! Interpolation with AVX2 and AVX-512.
//!
//! Neighbouring frames read neighbouring samples, so a plain load and a permute replace a gather.
//! When the step is over 1, the last lanes would reach past the load; they are computed again by
//! the next vector, which starts that much earlier.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice, pod_read_unaligned};

use super::span::{BEND, Span};
use crate::bank::Take;
use crate::engine::mixer::chunk::{CHUNK, Scratch, WIDEST_VECTOR};

/// Within a chunk, a place is a `u32` whose fraction is as wide as an `f32`'s.
const FRACTION_BITS: u32 = 23;
const ONE: u32 = 1 << FRACTION_BITS;
/// Any such place lies inside this many samples, so the loop needs no bounds check.
const WINDOW: usize = (1 << (32 - FRACTION_BITS)) + WIDEST_VECTOR + 2;
const _: () = assert!(Take::SILENCE_AFTER >= WINDOW);

macro_rules! interpolator {
    ($name:ident, $features:literal, $lanes:literal, $floats:ty, $integers:ty,
     $add:ident, $times:ident, $and:ident, $or:ident, $shift:ident,
     $sub:ident, $fma:ident, $permute:expr) => {
        #[target_feature(enable = $features)]
        #[inline]
        pub(in crate::engine::mixer) fn $name(span: &Span, out: &mut Scratch) {
            let floats = |value: f32| cast::<_, $floats>([value; $lanes]);
            let integers = |value: u32| cast::<_, $integers>([value; $lanes]);
            let source = span.take.padded().get(span.position.whole()..);
            let Some(source) = source.and_then(<[f32]>::first_chunk::<WINDOW>) else { return };
            let step = (span.rate.step.0 >> (32 - FRACTION_BITS)) as u32;
            let lanes: [u32; $lanes] = std::array::from_fn(|lane| lane as u32);
            let offsets = $times(cast(lanes), integers(step));
            let good_lanes = span.rate.frames_within($lanes - 1);

            let mut place = span.position.0 as u32 >> (32 - FRACTION_BITS);
            // Kept in step with `place`, which is cheaper than broadcasting it each time.
            let mut place_in_lanes = integers(place);
            let (mut frame, mut ahead) = (span.first_frame, span.wanted_soon.0 as *const i8);
            _mm_prefetch::<_MM_HINT_T0>(ahead);
            while frame < CHUNK {
                ahead = ahead.wrapping_add(4 * $lanes);
                _mm_prefetch::<_MM_HINT_T0>(ahead);
                let first = (place >> FRACTION_BITS) as usize;
                let places = $add(offsets, $and(place_in_lanes, integers(ONE - 1)));
                let indices = $shift::<23>(places);
                let tap = |tap: usize| {
                    let samples = &source[first + tap..first + tap + $lanes];
                    $permute(pod_read_unaligned(cast_slice(samples)), indices)
                };
                let (before, this, next, after) = (tap(0), tap(1), tap(2), tap(3));

                // Under the exponent of 1.0, the fraction's bits are 1 + t.
                let fraction = $and(places, integers(ONE - 1));
                let t = $sub(cast($or(fraction, cast(floats(1.0)))), floats(1.0));
                let curve = $sub($sub(after, next), $sub(this, before));
                let slope = $fma($fma(t, floats(BEND), floats(-BEND)), curve, $sub(next, this));
                let samples: [f32; $lanes] = cast($fma(t, slope, this));
                out.0[frame..frame + $lanes].copy_from_slice(&samples);

                place = place.wrapping_add(step * good_lanes);
                place_in_lanes = $add(place_in_lanes, integers(step * good_lanes));
                frame += good_lanes as usize;
            }
        }
    };
}

interpolator! {
    avx2, "avx2,fma", 8, __m256, __m256i,
    _mm256_add_epi32, _mm256_mullo_epi32, _mm256_and_si256, _mm256_or_si256, _mm256_srli_epi32,
    _mm256_sub_ps, _mm256_fmadd_ps, |samples, indices| _mm256_permutevar8x32_ps(samples, indices)
}

interpolator! {
    avx512, "avx512f", 16, __m512, __m512i,
    _mm512_add_epi32, _mm512_mullo_epi32, _mm512_and_si512, _mm512_or_si512, _mm512_srli_epi32,
    _mm512_sub_ps, _mm512_fmadd_ps, |samples, indices| _mm512_permutexvar_ps(indices, samples)
}
