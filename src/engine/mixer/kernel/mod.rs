//! The inner loops, compiled for each instruction set: mixing one voice, and the decoder's filters.

mod convolution;
mod job;
#[cfg(test)]
mod tests;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use convolution::Convolution;
use fearless_simd::Level;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512, Simd};
pub(super) use job::Job;

use super::bus::Buses;
use super::resample::{band_limited, portable};

/// Runs the work with the vectors that the target always has. On x86-64 `dispatch!` would compile it for four sets.
macro_rules! portably {
    ($simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some($simd) = Level::baseline().as_sse2() {
            $work
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(Level::baseline(), $simd => $work)
    }};
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kernel {
    /// What the build's target always has: SSE2, NEON, simd128 or none. It fuses no multiply with
    /// an add, so it gives the same bytes on each.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Kernel {
    /// The fastest that this processor has, unless the portable one is asked for.
    pub fn choose(portable: bool) -> Self {
        Self::available().last().filter(|_| !portable).unwrap_or(Self::Portable)
    }

    fn available() -> impl Iterator<Item = Self> {
        band_limited::prepare();
        let all = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(Self::Avx512),
        ];
        all.into_iter().flatten()
    }

    #[inline]
    pub fn mix(self, job: &Job, buses: &mut Buses) {
        match self {
            Self::Portable => mix_portable(job, buses),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => x86::mix_avx2(avx2, job, buses),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => x86::mix_avx512(avx512, job, buses),
        }
    }

    pub fn convolve(self, work: Convolution, out: &mut [[f32; 2]]) {
        match self {
            Self::Portable => {
                portably!(simd => work.add_to::<_, false>(simd, out))
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || work.add_to::<_, true>(simd, out),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || work.add_to::<_, true>(simd, out),
            ),
        }
    }
}

#[inline(never)]
fn mix_portable(job: &Job, buses: &mut Buses) {
    portably!(simd => {
        job.mix::<_, false>(simd, buses, #[inline(always)] |span, out| portable::interpolate(simd, span, out))
    })
}
