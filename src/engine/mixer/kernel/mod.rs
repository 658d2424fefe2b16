//! The inner loop: resample one voice for one chunk, and add it to the buses that it feeds.

mod job;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use job::Job;

use super::bus::Buses;
use super::resample::{band_limited, portable};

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
            Instructions::Portable => mix_portable(job, buses),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes this value, after detecting AVX2 and FMA.
            Instructions::Avx2 => unsafe { x86::mix_avx2(job, buses) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes this value, after detecting AVX-512F.
            Instructions::Avx512 => unsafe { x86::mix_avx512(job, buses) },
        }
    }
}

#[inline(never)]
fn mix_portable(job: &Job, buses: &mut Buses) {
    job.mix::<false>(buses, portable::interpolate);
}
