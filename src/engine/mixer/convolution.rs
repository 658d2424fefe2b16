//! The decoder's filters, applied directly: that adds no delay, and suits any block size.

use fearless_simd::prelude::*;

use crate::dsp::{Kernel, load, multiply_add};
use crate::engine::hrtf::{CHANNELS, Tap};
use crate::engine::mixer::bus::CHUNK;

/// With both ears, enough sums in flight to hide an addition's latency.
const VECTORS: usize = 4;

pub(super) struct Convolution<'a> {
    pub taps: &'a [Tap],
    /// For each channel, as many past samples as there are taps, and then a chunk.
    pub inputs: &'a [f32],
    /// The frame of the chunk that `out` begins with.
    pub first: usize,
    /// What it adds to.
    pub out: &'a mut [[f32; 2]],
}

impl Kernel for Convolution<'_> {
    /// Each frame is summed in the same order at any vector width.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "a kernel uses no adaptor")]
    fn run<S: Simd, const WIDE: bool>(self, simd: S) {
        let Self { taps, inputs, first, out } = self;
        let (lanes, end) = (S::f32s::LEN, (first + out.len()).min(CHUNK));
        let block = VECTORS * lanes;
        for start in first / block..end.div_ceil(block) {
            let start = start * block;
            let mut sums = [[S::f32s::splat(simd, 0.0); 2]; VECTORS];
            for channel in 0..CHANNELS {
                let input = &inputs[channel * (taps.len() + CHUNK) + start + 1..];
                // The oldest sample meets the last tap.
                let (mut taps_left, mut windows) = (taps.iter(), input.windows(block));
                while let (Some(tap), Some(window)) = (taps_left.next_back(), windows.next()) {
                    let [to_left, to_right] = tap[channel];
                    let (to_left, to_right) =
                        (S::f32s::splat(simd, to_left), S::f32s::splat(simd, to_right));
                    for vector in 0..VECTORS {
                        let ([left, right], samples) =
                            (&mut sums[vector], load(simd, window, vector * lanes));
                        *left = multiply_add::<S, WIDE>(samples, to_left, *left);
                        *right = multiply_add::<S, WIDE>(samples, to_right, *right);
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
