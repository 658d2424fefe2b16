//! Interpolation with AVX2 for a step near 1, which nearly every voice has.
//!
//! Across a vector, such a voice drifts less than a sample from its take. So each lane wants one of
//! two neighbouring loads, and a blend picks it. A permute would cost four times as much on AMD.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice, pod_read_unaligned};

use super::{BEND, CHUNK, Job, Scratch};
use crate::bank::Take;

const LANES: usize = 8;
/// A lane keeps its drift's fraction and, in the sign, whether the whole part is odd.
const FRACTION_BITS: u32 = 31;
const ONE: i64 = 1 << FRACTION_BITS;
/// A chunk starts no load this far in, so a remainder by it spares the bounds check.
const STARTS: usize = 256;
const WINDOW: usize = STARTS + LANES + 4;
const _: () = assert!(Take::SILENCE_AFTER >= WINDOW && STARTS >= 2 * CHUNK);

/// Gives `None`, and writes nothing, unless the job is a whole chunk with a step near 1.
#[target_feature(enable = "avx2,fma")]
#[inline]
pub(super) fn interpolate(job: &Job, out: &mut Scratch) -> Option<()> {
    let drift_per_frame = (job.pace.step.0 >> 1) as i64 - ONE;
    let drift_in_vector = drift_per_frame * (LANES as i64 - 1);
    if job.first_frame > 0 || drift_in_vector.abs() >= ONE {
        return None;
    }
    // One sample early, since a slow voice's last lane falls behind its first.
    let source = job.take.padded().get(job.position.whole().checked_sub(1)?..)?;
    let source: &[f32; WINDOW] = source.first_chunk()?;
    let drift = ONE + i64::from(job.position.0 as u32 >> 1);

    let floats = _mm256_set1_ps;
    let integers = |value: i64| _mm256_set1_epi32(value as i32);
    let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    let mut drifts =
        _mm256_add_epi32(integers(drift), _mm256_mullo_epi32(lanes, integers(drift_per_frame)));
    let mut least_drift = drift + drift_in_vector.min(0);
    let mut least_drift_in_lanes = integers(least_drift);
    let advance = drift_per_frame * LANES as i64;

    let ahead = job.wanted_soon.0 as *const f32;
    _mm_prefetch::<_MM_HINT_T0>(ahead.wrapping_add(CHUNK).cast());
    for frame in (0..CHUNK).step_by(LANES) {
        if frame % 16 == 0 {
            _mm_prefetch::<_MM_HINT_T0>(ahead.wrapping_add(frame).cast());
        }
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
        let samples: [f32; LANES] = cast(_mm256_fmadd_ps(t, slope, this));
        out.0[frame..frame + LANES].copy_from_slice(&samples);

        least_drift += advance;
        least_drift_in_lanes = _mm256_add_epi32(least_drift_in_lanes, integers(advance));
        drifts = _mm256_add_epi32(drifts, integers(advance));
    }
    Some(())
}
