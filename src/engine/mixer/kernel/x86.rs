//! The kernels for AVX2 and AVX-512.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::job::{Job, RAMP};
use crate::engine::mixer::bus::{Buses, CLEAR, MUFFLED};
use crate::engine::mixer::chunk::CHUNK;
use crate::engine::mixer::resample::near_unison::{self, LANES};
use crate::engine::mixer::resample::permute;
use fearless_simd::kernel;

kernel! {
    pub(super) fn mix_avx2(avx2: Avx2, job: &Job<'_>, buses: &mut Buses) {
        mix_fused_avx2(job, buses).unwrap_or_else(|| mix_any_avx2(avx2, job, buses));
    }
}

/// Adds a voice near unison straight to the stereo bus, with no scratch, if it feeds only its clear side.
#[target_feature(enable = "avx2,fma")]
#[inline]
fn mix_fused_avx2(job: &Job, buses: &mut Buses) -> Option<()> {
    if job.ambisonic.is_some() || job.stereo.feeds(MUFFLED) {
        return None;
    }
    let (from, to) = (&job.stereo.from.0[CLEAR], &job.stereo.to.0[CLEAR]);
    let mut ramps = [(_mm256_setzero_ps(), _mm256_setzero_ps()); 2];
    for ((gains, advance), (&from, to)) in ramps.iter_mut().zip(from.iter().zip(to)) {
        let shares = pod_read_unaligned(cast_slice(&RAMP.0[..LANES]));
        *gains = _mm256_fmadd_ps(shares, _mm256_set1_ps(to - from), _mm256_set1_ps(from));
        *advance = _mm256_set1_ps((to - from) * (LANES as f32 / CHUNK as f32));
    }
    let lanes = buses.stereo.feed(CLEAR);
    near_unison::interpolate(&job.span, |frame, samples| {
        for (lane, (gains, advance)) in lanes.iter_mut().zip(&mut ramps) {
            let sum: &mut __m256 = &mut cast_slice_mut(&mut lane.0)[frame / LANES];
            *sum = _mm256_fmadd_ps(samples, *gains, *sum);
            *gains = _mm256_add_ps(*gains, *advance);
        }
    })
}

kernel! {
    fn mix_any_avx2(avx2: Avx2, job: &Job<'_>, buses: &mut Buses) {
        job.mix::<_, true>(avx2, buses, |span, out| {
            let write = |frame: usize, samples| {
                out.0[frame..][..LANES].copy_from_slice(&cast::<_, [f32; LANES]>(samples))
            };
            near_unison::interpolate(span, write).unwrap_or_else(|| permute::avx2(span, out))
        });
    }
}

kernel! {
    pub(super) fn mix_avx512(avx512: Avx512, job: &Job<'_>, buses: &mut Buses) {
        job.mix::<_, true>(avx512, buses, |span, out| { permute::avx512_near_unison(span, out).unwrap_or_else(|| permute::avx512(span, out)) });
    }
}
