//! Inner loops that are written once, and compiled for each instruction set.

use fearless_simd::Level;
use fearless_simd::prelude::*;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512};

/// An inner loop.
///
/// Only code that is inlined into `run` gets the wider instructions, and the compiler's own choice
/// changes with the build's settings and with unrelated code. So `run` and all that it calls are
/// `#[inline(always)]`, and use no closure, `array::from_fn` or `map`, which cannot be marked so.
pub(crate) trait Kernel {
    /// `WIDE` is for AVX2 and AVX-512. They fuse a multiply with an add, which changes the last bit.
    fn run<S: Simd, const WIDE: bool>(self, simd: S);
}

/// One that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    /// What the build's target always has: SSE2, NEON, simd128 or none. Each gives the same bytes.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl InstructionSet {
    /// The fastest that this processor has, unless the portable one is asked for.
    pub fn choose(portable: bool) -> Self {
        Self::available().last().filter(|_| !portable).unwrap_or(Self::Portable)
    }

    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(Self::Avx512),
        ];
        all.into_iter().flatten()
    }

    #[inline(always)]
    pub fn run(self, kernel: impl Kernel) {
        match self {
            Self::Portable => run_portably(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || kernel.run::<_, true>(simd),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || kernel.run::<_, true>(simd),
            ),
        }
    }
}

#[inline(never)]
fn run_portably(kernel: impl Kernel) {
    // Here `dispatch!` would compile it for four sets.
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = Level::baseline().as_sse2() {
        kernel.run::<_, false>(simd)
    }
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(Level::baseline(), simd => kernel.run::<_, false>(simd))
}

#[inline(always)]
pub(crate) fn multiply_add<S: Simd, const WIDE: bool>(
    a: S::f32s,
    b: S::f32s,
    c: S::f32s,
) -> S::f32s {
    if WIDE { a.mul_add(b, c) } else { a * b + c }
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, samples: &[f32], first: usize) -> S::f32s {
    S::f32s::from_slice(simd, &samples[first..][..S::f32s::LEN])
}

#[inline(always)]
pub(crate) fn store<S: Simd>(vector: S::f32s, samples: &mut [f32], first: usize) {
    vector.store_slice(&mut samples[first..][..S::f32s::LEN]);
}
