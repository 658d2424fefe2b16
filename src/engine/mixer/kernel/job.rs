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
            buses.scratch = Scratch([0.0; _]);
        }
        if self.span.rate.needs_band_limit {
            band_limited::resample(&self.span, &mut buses.scratch);
        } else {
            interpolate(&self.span, &mut buses.scratch);
        }
        for &bus in Bus::ALL {
            if self.feeds(bus) {
                let (lanes, mono) = buses.feed(bus);
                let [from, to] = [&self.from, &self.to].map(|gains| gains.of(bus).as_chunks().0);
                for ((pair, &from), &to) in lanes.as_chunks_mut().0.iter_mut().zip(from).zip(to) {
                    add::<FUSED>(mono, from, to, pair);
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

/// Two channels at a time, which share each load of the voice.
#[inline(always)]
fn add<const FUSED: bool>(mono: &Scratch, from: [f32; 2], to: [f32; 2], [a, b]: &mut [Lane; 2]) {
    // Without the instruction, `mul_add` is a slow library call.
    let multiply_add = |a: f32, b: f32, c: f32| if FUSED { a.mul_add(b, c) } else { a * b + c };
    let frames = a.0.iter_mut().zip(&mut b.0).zip(&mono.0);
    if from == to {
        for ((a, b), &sample) in frames {
            *a = multiply_add(sample, to[0], *a);
            *b = multiply_add(sample, to[1], *b);
        }
    } else {
        for (((a, b), &sample), &share) in frames.zip(&RAMP.0) {
            *a = multiply_add(sample, multiply_add(share, to[0] - from[0], from[0]), *a);
            *b = multiply_add(sample, multiply_add(share, to[1] - from[1], from[1]), *b);
        }
    }
}
