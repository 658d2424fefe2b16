//! One ray against four boxes, or four triangles, at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4};

use crate::movement::Vector;

pub(super) const WIDTH: usize = 4;
pub(super) type Lanes = [f32; WIDTH];
/// Four vectors, by axis.
pub(super) type Vectors = [Lanes; 3];

/// With the instructions that the target always has, which give the same bits on every platform.
macro_rules! portably {
    ($simd:ident => $result:expr) => {{
        // Here `dispatch!` would compile it for four sets.
        #[cfg(target_arch = "x86_64")]
        let result = Level::baseline().as_sse2().map(|$simd| $result).unwrap_or_default();
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(Level::baseline(), $simd => $result);
        result
    }};
}

/// A straight line between two points. Each number is there four times, ready to load.
#[repr(align(16))]
pub(super) struct Ray {
    from: Vectors,
    along: Vectors,
    inverse: Vectors,
    /// Which corner of a box it meets first, by axis.
    near: [bool; 3],
}

impl Ray {
    #[inline(always)]
    pub fn new(from: Vector, to: Vector) -> Self {
        let Vector([x, y, z]) = to - from;
        let invert = |along: f32| if along.abs() < 1e-12 { 1e12 } else { along.recip() };
        let inverse = [invert(x), invert(y), invert(z)];
        let spread = |[x, y, z]: [f32; 3]| [[x; WIDTH], [y; WIDTH], [z; WIDTH]];
        let near = [inverse[0] < 0.0, inverse[1] < 0.0, inverse[2] < 0.0];
        Self { from: spread(from.0), along: spread([x, y, z]), inverse: spread(inverse), near }
    }

    /// A bit for each box that it meets within this share of its length.
    #[inline(always)]
    pub fn meets_boxes(&self, corners: &[Vectors; 2], within: f32) -> u64 {
        portably!(simd => {
            let (from, inverse) = (load(simd, &self.from), load(simd, &self.inverse));
            let (mut enters, mut leaves) = (f32x4::splat(simd, 0.0), f32x4::splat(simd, within));
            for axis in 0..3 {
                let near = f32x4::from_slice(simd, &corners[usize::from(self.near[axis])][axis]);
                let far = f32x4::from_slice(simd, &corners[usize::from(!self.near[axis])][axis]);
                enters = enters.max((near - from[axis]) * inverse[axis]);
                leaves = leaves.min((far - from[axis]) * inverse[axis]);
            }
            enters.simd_le(leaves).to_bitmask()
        })
    }

    /// The same for triangles, given a corner and the two edges from it, by Möller and Trumbore's
    /// test. Also gives the share at which it meets each.
    #[inline(always)]
    pub fn meets_triangles(
        &self,
        [corner, first, second]: &[Vectors; 3],
        within: f32,
    ) -> (u64, Lanes) {
        portably!(simd => {
            let (from, corner) = (load(simd, &self.from), load(simd, corner));
            let (along, first, second) = (load(simd, &self.along), load(simd, first), load(simd, second));
            let offset = [from[0] - corner[0], from[1] - corner[1], from[2] - corner[2]];
            let (p, q) = (cross(along, second), cross(offset, first));
            let scale = f32x4::splat(simd, 1.0) / dot(first, p);
            let (u, v, share) = (dot(offset, p) * scale, dot(along, q) * scale, dot(second, q) * scale);
            let is_inside = u.simd_ge(0.0) & v.simd_ge(0.0) & (u + v).simd_le(1.0);
            ((is_inside & share.simd_ge(0.0) & share.simd_le(within)).to_bitmask(), share.to_array())
        })
    }
}

type Wide<S> = [f32x4<S>; 3];

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &Vectors) -> Wide<S> {
    [f32x4::from_slice(simd, x), f32x4::from_slice(simd, y), f32x4::from_slice(simd, z)]
}

#[inline(always)]
fn dot<S: Simd>([x, y, z]: Wide<S>, [a, b, c]: Wide<S>) -> f32x4<S> {
    x * a + y * b + z * c
}

#[inline(always)]
fn cross<S: Simd>([x, y, z]: Wide<S>, [a, b, c]: Wide<S>) -> Wide<S> {
    [y * c - z * b, z * a - x * c, x * b - y * a]
}

/// The lanes whose bits are set.
#[inline(always)]
pub(super) fn lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % WIDTH);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
