//! The decoder's filters, applied directly: that adds no delay, and suits any block size.

use fearless_simd::prelude::*;

use super::vector::{load, multiply_add};
use crate::engine::hrtf::Tap;
use crate::engine::mixer::chunk::CHUNK;

/// With both ears, enough sums in flight to hide an addition's latency.
const VECTORS: usize = 4;

#[derive(Clone, Copy)]
pub(in crate::engine::mixer) struct Convolution<'a> {
    pub taps: &'a [Tap],
    /// For each channel, as many past samples as there are taps, and then a chunk.
    pub inputs: &'a [f32],
    /// The frame of the chunk that the output begins with.
    pub first: usize,
}

impl Convolution<'_> {
    /// Each frame is summed in the same order at any vector width.
    #[inline(always)]
    pub(super) fn add_to<S: Simd, const FUSED: bool>(self, simd: S, out: &mut [[f32; 2]]) {
        let Self { taps, inputs, first } = self;
        let (lanes, end) = (S::f32s::LEN, (first + out.len()).min(CHUNK));
        let block = VECTORS * lanes;
        for start in (first / block * block..end).step_by(block) {
            let mut sums = [[S::f32s::splat(simd, 0.0); 2]; VECTORS];
            for (channel, input) in inputs.chunks_exact(taps.len() + CHUNK).enumerate() {
                // The oldest sample meets the last tap.
                for (tap, window) in taps.iter().rev().zip(input[start + 1..].windows(block)) {
                    let [to_left, to_right] = tap[channel % tap.len()];
                    let (to_left, to_right) =
                        (S::f32s::splat(simd, to_left), S::f32s::splat(simd, to_right));
                    for (vector, [left, right]) in sums.iter_mut().enumerate() {
                        let samples = load(simd, window, vector * lanes);
                        *left = multiply_add::<S, FUSED>(samples, to_left, *left);
                        *right = multiply_add::<S, FUSED>(samples, to_right, *right);
                    }
                }
            }
            for frame in start.max(first)..end.min(start + block) {
                let (out, [left, right]) =
                    (&mut out[frame - first], &sums[(frame - start) / lanes]);
                *out = [out[0] + left[frame % lanes], out[1] + right[frame % lanes]];
            }
        }
    }
}
