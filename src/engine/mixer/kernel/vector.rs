//! What the kernels need of a vector of the instruction set's own width.

use fearless_simd::prelude::*;

#[inline(always)]
pub(super) fn multiply_add<S: Simd, const FUSED: bool>(
    a: S::f32s,
    b: S::f32s,
    c: S::f32s,
) -> S::f32s {
    if FUSED { a.mul_add(b, c) } else { a * b + c }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, samples: &[f32], first: usize) -> S::f32s {
    S::f32s::from_slice(simd, &samples[first..][..S::f32s::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: S::f32s, samples: &mut [f32], first: usize) {
    vector.store_slice(&mut samples[first..][..S::f32s::LEN]);
}
