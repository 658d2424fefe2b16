//! What every kernel does: resample into the scratch, then add that to each channel at its gain.

use crate::engine::mixer::bus::{Bus, Buses, Gains};
use crate::engine::mixer::chunk::{CHUNK, Lane, Scratch};
use crate::engine::mixer::resample::{Span, band_limited};

/// One voice for one chunk, over which its gains ramp.
pub(in crate::engine::mixer) struct Job<'a> {
    pub span: Span<'a>,
    pub from: Gains,
    pub to: Gains,
}

impl Job<'_> {
    #[inline(always)]
    pub fn feeds(&self, bus: Bus) -> bool {
        self.from.feeds(bus) || self.to.feeds(bus)
    }

    /// Inlined into each kernel, so that its loops are compiled for that kernel's instructions.
    #[inline(always)]
    pub(super) fn mix<const FUSED: bool>(
        &self,
        buses: &mut Buses,
        interpolate: impl FnOnce(&Span, &mut Scratch),
    ) {
        if self.span.first_frame > 0 {
            buses.scratch = Scratch::SILENT;
        }
        if self.span.rate.needs_band_limit {
            band_limited::resample(&self.span, &mut buses.scratch);
        } else {
            interpolate(&self.span, &mut buses.scratch);
        }
        for &bus in Bus::ALL {
            if self.feeds(bus) {
                let (lanes, mono) = buses.feed(bus);
                for ((lane, &from), &to) in
                    lanes.iter_mut().zip(self.from.of(bus)).zip(self.to.of(bus))
                {
                    add::<FUSED>(mono, from, to, lane);
                }
            }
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
fn add<const FUSED: bool>(mono: &Scratch, from: f32, to: f32, lane: &mut Lane) {
    // Without the instruction, `mul_add` is a slow library call.
    let multiply_add = |a: f32, b: f32, c: f32| if FUSED { a.mul_add(b, c) } else { a * b + c };
    let frames = lane.0.iter_mut().zip(&mono.0);
    if from == to {
        frames.for_each(|(sum, &sample)| *sum = multiply_add(sample, to, *sum));
    } else {
        for ((sum, &sample), &share) in frames.zip(&RAMP.0) {
            *sum = multiply_add(sample, multiply_add(share, to - from, from), *sum);
        }
    }
}
