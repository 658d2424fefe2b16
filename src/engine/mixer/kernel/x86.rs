//! Interpolation with AVX2 and AVX-512.
//!
//! Neighbouring frames read neighbouring samples, so a plain load and a permute replace a gather.
//! When the step is over 1, the last lanes would reach past the load; they are computed again by
//! the next vector, which starts that much earlier.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{BEND, Buses, CHUNK, Job, Scratch, mix_with};

/// Lanes hold positions with this many fractional bits, all of which an `f32` keeps.
const FRACTION_BITS: u32 = 24;

macro_rules! kernel {
    ($name:ident, $features:literal, $lanes:literal, $floats:ty, $integers:ty,
     $add:ident, $and:ident, $shift:ident, $convert:ident, $sub:ident, $mul:ident, $fma:ident, $permute:expr) => {
        #[target_feature(enable = $features)]
        pub(super) fn $name(job: &Job, buses: &mut Buses) {
            mix_with::<true>(job, buses, |job: &Job, out: &mut Scratch| {
                let floats = |value: f32| cast::<_, $floats>([value; $lanes]);
                let integers = |value: u32| cast::<_, $integers>([value; $lanes]);
                let narrow = |bits: u64| (bits >> (32 - FRACTION_BITS)) as u32;
                let step = narrow(job.step.0);
                let offsets: $integers =
                    cast(std::array::from_fn::<_, $lanes, _>(|lane| lane as u32 * step));
                let good_lanes = match step <= 1 << FRACTION_BITS {
                    true => $lanes,
                    false => (($lanes - 1) << FRACTION_BITS) / step + 1,
                } as usize;

                let (source, mut position, mut frame) =
                    (job.take.padded(), job.position, job.first_frame);
                let mut ahead = job.wanted_soon.0 as *const i8;
                _mm_prefetch::<_MM_HINT_T0>(ahead);
                while frame < CHUNK {
                    ahead = ahead.wrapping_add(4 * $lanes);
                    _mm_prefetch::<_MM_HINT_T0>(ahead);
                    let Some(window) = source.get(position.whole()..position.whole() + $lanes + 3)
                    else {
                        return;
                    };
                    let places = $add(offsets, integers(narrow(position.0 & 0xFFFF_FFFF)));
                    let indices = $shift::<24>(places);
                    let tap = |tap: usize| {
                        $permute(
                            bytemuck::pod_read_unaligned(bytemuck::cast_slice(
                                &window[tap..tap + $lanes],
                            )),
                            indices,
                        )
                    };
                    let (before, this, next, after) = (tap(0), tap(1), tap(2), tap(3));

                    let fraction = $convert($and(places, integers((1 << FRACTION_BITS) - 1)));
                    let t = $mul(fraction, floats(1.0 / (1 << FRACTION_BITS) as f32));
                    let curve = $sub($sub(after, next), $sub(this, before));
                    let slope = $fma($fma(t, floats(BEND), floats(-BEND)), curve, $sub(next, this));
                    let samples: [f32; $lanes] = cast($fma(t, slope, this));
                    out.0[frame..frame + $lanes].copy_from_slice(&samples);

                    position.0 =
                        position.0.wrapping_add(job.step.0.wrapping_mul(good_lanes as u64));
                    frame += good_lanes;
                }
            });
        }
    };
}

kernel!(
    mix_avx2,
    "avx2,fma",
    8,
    __m256,
    __m256i,
    _mm256_add_epi32,
    _mm256_and_si256,
    _mm256_srli_epi32,
    _mm256_cvtepi32_ps,
    _mm256_sub_ps,
    _mm256_mul_ps,
    _mm256_fmadd_ps,
    |samples, indices| _mm256_permutevar8x32_ps(samples, indices)
);

kernel!(
    mix_avx512,
    "avx512f",
    16,
    __m512,
    __m512i,
    _mm512_add_epi32,
    _mm512_and_si512,
    _mm512_srli_epi32,
    _mm512_cvtepi32_ps,
    _mm512_sub_ps,
    _mm512_mul_ps,
    _mm512_fmadd_ps,
    |samples, indices| _mm512_permutexvar_ps(indices, samples)
);
