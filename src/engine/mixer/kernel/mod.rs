//! The inner loop: resample one voice for one chunk, and add it to the buses.
//!
//! Takes are pitched as they play, so pitch and rate are free to change and the bank holds each
//! take once. Interpolation is a parabola through two samples, bent by their two neighbours.

mod band_limited;
#[cfg(target_arch = "x86_64")]
mod near_unison;
mod pace;
mod portable;
mod position;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use pace::Pace;
pub(super) use position::Position;

use super::CHUNK;
use super::bus::{Buses, Lane};
use super::scene::Gains;
use crate::bank::Take;

/// A quarter fits a cubic best near 0 Hz. A little more halves the error at 5 kHz.
const BEND: f32 = 0.265;
const WIDEST_VECTOR: usize = 16;

pub(super) struct Job<'a> {
    pub take: &'a Take,
    pub position: Position,
    pub pace: &'a Pace,
    /// The chunk is silent before this frame.
    pub first_frame: usize,
    pub from: Gains,
    pub to: Gains,
    pub wanted_soon: Address,
}

impl Job<'_> {
    #[inline]
    fn is_muffled(&self) -> bool {
        self.from.has_muffled() || self.to.has_muffled()
    }
}

/// Where a voice reads next. Hundreds of voices are more streams than the hardware's prefetcher
/// follows, so each fetches for a later one as it mixes. It is only a hint, and is never read through.
#[derive(Clone, Copy, Default)]
pub(super) struct Address(usize);

impl Address {
    pub fn of(take: &Take, position: Position) -> Self {
        Self(take.padded().as_ptr().wrapping_add(position.whole()).addr())
    }
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kernel(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Kernel {
    /// The fastest that this processor has, unless the portable one is asked for.
    pub fn choose(portable: bool) -> Self {
        Self::available().last().filter(|_| !portable).unwrap_or(Self(Instructions::Portable))
    }

    fn available() -> impl Iterator<Item = Self> {
        band_limited::prepare();
        let all = [
            (Instructions::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (
                Instructions::Avx2,
                is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma"),
            ),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, is_x86_feature_detected!("avx512f")),
        ];
        all.into_iter().filter(|&(_, present)| present).map(|(instructions, _)| Self(instructions))
    }

    /// The crate's only `unsafe`: without it no wider instructions can be chosen at run time.
    /// `docs/performance.md` has the gain.
    #[allow(unsafe_code)]
    #[inline]
    pub fn mix(self, job: &Job, buses: &mut Buses) {
        match self.0 {
            Instructions::Portable => portable::mix(job, buses),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes this value, after detecting AVX2 and FMA.
            Instructions::Avx2 => unsafe { x86::mix_avx2(job, buses) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes this value, after detecting AVX-512F.
            Instructions::Avx512 => unsafe { x86::mix_avx512(job, buses) },
        }
    }
}

/// One voice's chunk, with room for a last vector to run over.
#[repr(align(64))]
pub(super) struct Scratch([f32; CHUNK + WIDEST_VECTOR]);

impl Default for Scratch {
    fn default() -> Self {
        Self([0.0; _])
    }
}

/// Inlined into each kernel, so that its loops are compiled for that kernel's instructions.
#[inline(always)]
fn mix_with<const FUSED: bool>(
    job: &Job,
    buses: &mut Buses,
    interpolate: impl FnOnce(&Job, &mut Scratch),
) {
    let scratch = &mut buses.scratch;
    if job.first_frame > 0 {
        *scratch = Scratch::default();
    }
    if job.pace.needs_band_limit {
        band_limited::resample(job, scratch);
    } else {
        interpolate(job, scratch);
    }
    let Some(mono) = scratch.0.first_chunk() else { return };
    let ([from_left, from_right, from_muffled @ ..], [to_left, to_right, to_muffled @ ..]) =
        (job.from.0, job.to.0);
    buses.clear_in_use = true;
    add::<FUSED>(mono, [from_left, from_right], [to_left, to_right], &mut buses.clear);
    if job.is_muffled() {
        buses.muffled_in_use = true;
        add::<FUSED>(mono, from_muffled, to_muffled, &mut buses.muffled);
    }
}

static RAMP: Lane = {
    let mut ramp = [0.0; CHUNK];
    let mut frame = 0;
    while frame < CHUNK {
        ramp[frame] = (frame + 1) as f32 / CHUNK as f32;
        frame += 1;
    }
    Lane(ramp)
};

#[inline(always)]
fn add<const FUSED: bool>(
    mono: &[f32; CHUNK],
    from: [f32; 2],
    to: [f32; 2],
    [left, right]: &mut [Lane; 2],
) {
    // Without the instruction, `mul_add` is a slow library call.
    let multiply_add = |a: f32, b: f32, c: f32| if FUSED { a.mul_add(b, c) } else { a * b + c };
    let frames = left.0.iter_mut().zip(&mut right.0).zip(mono);
    if from == to {
        for ((left, right), &sample) in frames {
            *left = multiply_add(sample, to[0], *left);
            *right = multiply_add(sample, to[1], *right);
        }
    } else {
        for (((left, right), &sample), &share) in frames.zip(&RAMP.0) {
            *left = multiply_add(sample, multiply_add(share, to[0] - from[0], from[0]), *left);
            *right = multiply_add(sample, multiply_add(share, to[1] - from[1], from[1]), *right);
        }
    }
}
