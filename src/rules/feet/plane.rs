//! Arithmetic, spelt out: an array's `map` is not always inlined, and `min` spends instructions on NaN.

use crate::movement::Vector;

/// East and north.
#[inline(always)]
pub(super) fn level(Vector([east, north, _]): Vector) -> [f32; 2] {
    [east, north]
}

/// Within a factor of two of the length.
#[inline(always)]
pub(super) fn size(Vector([east, north, up]): Vector) -> f32 {
    east.abs() + north.abs() + up.abs()
}

#[inline(always)]
pub(super) fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline(always)]
pub(super) fn scaled([east, north]: [f32; 2], factor: f32) -> [f32; 2] {
    [east * factor, north * factor]
}
