//! Interpolation with AVX2 for a step near 1, which nearly every voice has.
//!
//! Across a vector, such a voice drifts less than a sample from its take. So each lane wants one of
//! two neighbouring loads, and a blend picks it. On AMD that is much cheaper than a permute.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice, pod_read_unaligned};

use super::span::{BEND, Span};
use crate::bank::Take;
use crate::engine::mixer::chunk::CHUNK;

pub(crate) const LANES: usize = 8;
/// A lane keeps its drift's fraction and, in the sign, whether the whole part is odd.
const FRACTION_BITS: u32 = 31;
const ONE: i64 = 1 << FRACTION_BITS;
/// A chunk starts no load this far in, so a remainder by it spares the bounds check.
const STARTS: usize = 256;
const WINDOW: usize = STARTS + LANES + 4;
const _: () = assert!(Take::SILENCE_AFTER >= WINDOW && STARTS >= 2 * CHUNK);

/// Gives each vector of samples with its first frame, if the span is a whole chunk with a step near 1.
#[target_feature(enable = "avx2,fma")]
#[inline]
pub(crate) fn interpolate(span: &Span, mut write: impl FnMut(usize, __m256)) -> Option<()> {
    let drift_per_frame = (span.rate.step.0 >> 1) as i64 - ONE;
    let drift_in_vector = drift_per_frame * (LANES as i64 - 1);
    if span.first_frame > 0 || span.rate.needs_band_limit || drift_in_vector.abs() >= ONE {
        return None;
    }
    // One sample early, since a slow voice's last lane falls behind its first.
    let source = span.take.padded().get(span.position.whole().checked_sub(1)?..)?;
    let source: &[f32; WINDOW] = source.first_chunk()?;
    let drift = ONE + i64::from(span.position.0 as u32 >> 1);

    let floats = _mm256_set1_ps;
    let integers = |value: i64| _mm256_set1_epi32(value as i32);
    let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    let mut drifts =
        _mm256_add_epi32(integers(drift), _mm256_mullo_epi32(lanes, integers(drift_per_frame)));
    let mut least_drift = drift + drift_in_vector.min(0);
    let mut least_drift_in_lanes = integers(least_drift);
    let advance = drift_per_frame * LANES as i64;

    let mut vector = |frame: usize| {
        let first = frame.wrapping_add_signed((least_drift >> FRACTION_BITS) as isize) % STARTS;
        let load = |tap: usize| pod_read_unaligned(cast_slice(&source[first + tap..][..LANES]));
        let is_one_further = cast(_mm256_xor_si256(drifts, least_drift_in_lanes));
        let tap = |tap: usize| _mm256_blendv_ps(load(tap), load(tap + 1), is_one_further);
        let (before, this, next, after) = (tap(0), tap(1), tap(2), tap(3));

        let fraction = _mm256_cvtepi32_ps(_mm256_and_si256(drifts, integers(ONE - 1)));
        let t = _mm256_mul_ps(fraction, floats(1.0 / ONE as f32));
        let curve = _mm256_sub_ps(_mm256_sub_ps(after, next), _mm256_sub_ps(this, before));
        let bend = _mm256_fmadd_ps(t, floats(BEND), floats(-BEND));
        let slope = _mm256_fmadd_ps(bend, curve, _mm256_sub_ps(next, this));
        write(frame, _mm256_fmadd_ps(t, slope, this));

        least_drift += advance;
        least_drift_in_lanes = _mm256_add_epi32(least_drift_in_lanes, integers(advance));
        drifts = _mm256_add_epi32(drifts, integers(advance));
    };
    // Two vectors are a cache line.
    let ahead = span.wanted_soon.0 as *const f32;
    for frame in (0..CHUNK / (2 * LANES)).map(|line| line * 2 * LANES) {
        _mm_prefetch::<_MM_HINT_T0>(ahead.wrapping_add(frame).cast());
        vector(frame);
        vector(frame + LANES);
    }
    for frame in [CHUNK, CHUNK + 2 * LANES] {
        _mm_prefetch::<_MM_HINT_T0>(ahead.wrapping_add(frame).cast());
    }
    Some(())
}
