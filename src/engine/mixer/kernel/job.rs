//! What every kernel does: resample into the scratch, then add that to each channel at its gain.

use fearless_simd::prelude::*;

use super::vector::{load, multiply_add, store};
use crate::engine::hrtf::CHANNELS;
use crate::engine::mixer::bus::{Bus, Buses, CLEAR, MUFFLED};
use crate::engine::mixer::chunk::{CHUNK, Lane, Scratch};
use crate::engine::mixer::gains::Ramp;
use crate::engine::mixer::resample::{Span, band_limited};

/// One voice for one chunk.
pub(in crate::engine::mixer) struct Job<'a> {
    pub span: Span<'a>,
    pub stereo: Ramp<'a, 2>,
    pub ambisonic: Option<Ramp<'a, CHANNELS>>,
}

impl Job<'_> {
    /// Inlined into each kernel, so that its loops are compiled for that kernel's instructions.
    #[inline(always)]
    pub(super) fn mix<S: Simd, const FUSED: bool>(
        &self,
        simd: S,
        buses: &mut Buses,
        interpolate: impl FnOnce(&Span, &mut Scratch),
    ) {
        if self.span.first_frame > 0 {
            buses.scratch = Scratch([0.0; _]);
        }
        if self.span.rate.needs_band_limit {
            band_limited::resample(&self.span, &mut buses.scratch);
        } else {
            interpolate(&self.span, &mut buses.scratch);
        }
        add::<S, FUSED, _>(simd, &buses.scratch, self.stereo, &mut buses.stereo);
        if let Some(ramp) = self.ambisonic {
            add::<S, FUSED, _>(simd, &buses.scratch, ramp, &mut buses.ambisonic);
        }
    }
}

pub(super) static RAMP: Lane = {
    let mut ramp = [0.0; CHUNK];
    let mut frame = 0;
    while frame < CHUNK {
        ramp[frame] = (frame + 1) as f32 / CHUNK as f32;
        frame += 1;
    }
    Lane(ramp)
};

#[inline(always)]
fn add<S: Simd, const FUSED: bool, const N: usize>(
    simd: S,
    mono: &Scratch,
    ramp: Ramp<N>,
    bus: &mut Bus<N>,
) {
    const { assert!(N.is_multiple_of(2)) };
    for side in [CLEAR, MUFFLED] {
        if ramp.feeds(side) {
            let (from, to) = (ramp.from.0[side].as_chunks().0, ramp.to.0[side].as_chunks().0);
            for ((pair, &from), &to) in
                bus.feed(side).as_chunks_mut().0.iter_mut().zip(from).zip(to)
            {
                add_pair::<S, FUSED>(simd, mono, from, to, pair);
            }
        }
    }
}

/// Two channels at a time, which share each load of the voice.
#[inline(always)]
fn add_pair<S: Simd, const FUSED: bool>(
    simd: S,
    mono: &Scratch,
    from: [f32; 2],
    to: [f32; 2],
    [a, b]: &mut [Lane; 2],
) {
    let (from_a, from_b) = (S::f32s::splat(simd, from[0]), S::f32s::splat(simd, from[1]));
    let frames = (0..CHUNK / S::f32s::LEN).map(|vector| vector * S::f32s::LEN);
    if from == to {
        for frame in frames {
            let samples = load(simd, &mono.0, frame);
            add_vector::<S, FUSED>(samples, from_a, a, frame);
            add_vector::<S, FUSED>(samples, from_b, b, frame);
        }
    } else {
        let (by_a, by_b) =
            (S::f32s::splat(simd, to[0] - from[0]), S::f32s::splat(simd, to[1] - from[1]));
        for frame in frames {
            let (samples, shares) = (load(simd, &mono.0, frame), load(simd, &RAMP.0, frame));
            add_vector::<S, FUSED>(
                samples,
                multiply_add::<S, FUSED>(shares, by_a, from_a),
                a,
                frame,
            );
            add_vector::<S, FUSED>(
                samples,
                multiply_add::<S, FUSED>(shares, by_b, from_b),
                b,
                frame,
            );
        }
    }
}

#[inline(always)]
fn add_vector<S: Simd, const FUSED: bool>(
    samples: S::f32s,
    gains: S::f32s,
    lane: &mut Lane,
    frame: usize,
) {
    let sums = multiply_add::<S, FUSED>(samples, gains, load(samples.token(), &lane.0, frame));
    store::<S>(sums, &mut lane.0, frame);
}
