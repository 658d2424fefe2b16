//! Interpolation with AVX2 and AVX-512.
//!
//! Neighbouring frames read neighbouring samples, so a plain load and a permute replace a gather.
//! When the step is over 1, the last lanes would reach past the load; they are computed again by
//! the next vector, which starts that much earlier.

use std::arch::x86_64::*;

use bytemuck::{Pod, cast, cast_slice, pod_read_unaligned};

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
    ($name:ident, $parabola:ident, $features:literal, $lanes:literal, $floats:ty, $integers:ty,
     $add:ident, $times:ident, $and:ident, $or:ident, $shift:ident,
     $sub:ident, $fma:ident, $permute:expr) => {
        #[target_feature(enable = $features)]
        #[inline]
        pub(in crate::engine::mixer) fn $name(span: &Span, out: &mut Scratch) {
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
                let tap = |tap: usize| $permute(load(source, first + tap), indices);
                let samples: [f32; $lanes] =
                    cast($parabola([tap(0), tap(1), tap(2), tap(3)], places));
                out.0[frame..frame + $lanes].copy_from_slice(&samples);

                place = place.wrapping_add(step * good_lanes);
                place_in_lanes = $add(place_in_lanes, integers(step * good_lanes));
                frame += good_lanes as usize;
            }
        }

        #[target_feature(enable = $features)]
        #[inline]
        fn $parabola([before, this, next, after]: [$floats; 4], places: $integers) -> $floats {
            let floats = |value: f32| cast::<_, $floats>([value; $lanes]);
            // Under the exponent of 1.0, the fraction's bits are 1 + t.
            let fraction = $and(places, cast([ONE - 1; $lanes]));
            let t = $sub(cast($or(fraction, cast(floats(1.0)))), floats(1.0));
            let curve = $sub($sub(after, next), $sub(this, before));
            let slope = $fma($fma(t, floats(BEND), floats(-BEND)), curve, $sub(next, this));
            $fma(t, slope, this)
        }
    };
}

/// The same samples as [`avx512`] for a whole chunk with a step near 1, in fewer instructions.
///
/// Over four vectors such a voice drifts by less than a vector's width. So each permute picks from
/// two loads at a fixed stride, of which the next vector uses one again.
#[target_feature(enable = "avx512f")]
#[inline]
pub(in crate::engine::mixer) fn avx512_near_unison(span: &Span, out: &mut Scratch) -> Option<()> {
    const LANES: usize = 16;
    const STRETCH: usize = 4 * LANES;
    let step = (span.rate.step.0 >> (32 - FRACTION_BITS)) as u32;
    let drift = step as i32 - ONE as i32;
    if span.first_frame > 0 || drift.unsigned_abs() > ONE / 5 {
        return None;
    }
    // A slow voice falls behind its loads, so they begin that much earlier.
    let early = (drift.min(0).unsigned_abs() * STRETCH as u32).div_ceil(ONE);
    let source = span.take.padded().get(span.position.whole().checked_sub(early as usize)?..)?;
    let source = source.first_chunk::<WINDOW>()?;
    let integers = |value: u32| _mm512_set1_epi32(value as i32);
    let lanes: [u32; LANES] = std::array::from_fn(|lane| lane as u32);
    let offsets = _mm512_mullo_epi32(cast(lanes), integers(step));
    let advance = _mm512_set1_epi32(drift * LANES as i32);

    let mut place = span.position.0 as u32 >> (32 - FRACTION_BITS);
    let mut ahead = span.wanted_soon.0 as *const i8;
    for out in out.0[..CHUNK].as_chunks_mut::<STRETCH>().0 {
        let first = usize::from((place >> FRACTION_BITS) as u8);
        let mut places = _mm512_add_epi32(offsets, integers(place % ONE + early * ONE));
        for (vector, out) in out.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            ahead = ahead.wrapping_add(4 * LANES);
            _mm_prefetch::<_MM_HINT_T0>(ahead);
            let indices = _mm512_srli_epi32::<23>(places);
            let mut taps = [_mm512_setzero_ps(); 4];
            for (tap, samples) in taps.iter_mut().enumerate() {
                let at = first + vector * LANES + tap;
                *samples =
                    _mm512_permutex2var_ps(load(source, at), indices, load(source, at + LANES));
            }
            *out = cast(parabola_avx512(taps, places));
            places = _mm512_add_epi32(places, advance);
        }
        place += step * STRETCH as u32;
    }
    // The last loads reach a vector past the chunk, and more for a fast voice.
    for address in
        [span.wanted_soon.0 as *const i8, ahead.wrapping_add(64), ahead.wrapping_add(128)]
    {
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
    Some(())
}

#[inline(always)]
fn load<V: Pod>(source: &[f32; WINDOW], first: usize) -> V {
    pod_read_unaligned(cast_slice(&source[first..][..size_of::<V>() / size_of::<f32>()]))
}

interpolator! {
    avx2, parabola_avx2, "avx2,fma", 8, __m256, __m256i,
    _mm256_add_epi32, _mm256_mullo_epi32, _mm256_and_si256, _mm256_or_si256, _mm256_srli_epi32,
    _mm256_sub_ps, _mm256_fmadd_ps, |samples, indices| _mm256_permutevar8x32_ps(samples, indices)
}

interpolator! {
    avx512, parabola_avx512, "avx512f", 16, __m512, __m512i,
    _mm512_add_epi32, _mm512_mullo_epi32, _mm512_and_si512, _mm512_or_si512, _mm512_srli_epi32,
    _mm512_sub_ps, _mm512_fmadd_ps, |samples, indices| _mm512_permutexvar_ps(indices, samples)
}
