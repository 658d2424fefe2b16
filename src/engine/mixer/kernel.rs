//! One voice for one chunk: resample it, and add it to each channel at its gain.

use fearless_simd::prelude::*;

use super::bus::{Bus, CHUNK, CLEAR, Lane, MUFFLED, Scratch};
use super::gains::Ramp;
use super::resample::{LINE, Sink, Span, band_limited, portable, wide};
use crate::dsp::{Kernel, load, multiply_add, store};

/// Resamples a voice into the scratch, and adds it to the stereo bus.
pub(super) struct Job<'a> {
    pub span: Span<'a>,
    pub stereo: Ramp<'a, 2>,
}

/// Two references go in registers. A third would be copied through memory, which stalls.
impl Kernel for (&Job<'_>, &mut (&mut Scratch, &mut Bus<2>)) {
    #[inline(always)]
    fn run<S: Simd, const WIDE: bool>(self, simd: S) {
        let (job, (scratch, bus)) = self;
        resample::<S, WIDE>(simd, &job.span, scratch);
        (&Add { mono: scratch, ramp: job.stereo }, &mut **bus).run::<S, WIDE>(simd);
    }
}

/// Adds a voice that feeds only the clear stereo channels straight to them, with no scratch.
/// Gives `None`, having added nothing, unless it is near unison.
#[inline(always)]
pub(super) fn mix_plain<S: Simd, const WIDE: bool>(
    simd: S,
    span: &Span,
    from: [f32; 2],
    to: [f32; 2],
    stereo: &mut Bus<2>,
) -> Option<()> {
    let lanes = stereo.feed(CLEAR);
    if is_steady(from, to) {
        let mut pair = Pair::<S, false>::new(simd, from, to, lanes);
        if near_unison::<S, WIDE>(simd, span, LINE, &mut pair).is_some() {
            return Some(());
        }
    }
    near_unison::<S, WIDE>(
        simd,
        span,
        S::f32s::LEN,
        &mut Pair::<S, true>::new(simd, from, to, lanes),
    )
}

#[inline(always)]
fn near_unison<S: Simd, const WIDE: bool>(
    simd: S,
    span: &Span,
    group: usize,
    sink: &mut impl Sink<S>,
) -> Option<()> {
    if WIDE {
        wide::near_unison(simd, span, group, sink)
    } else {
        portable::near_unison(simd, span, sink)
    }
}

#[inline(always)]
fn resample<S: Simd, const WIDE: bool>(simd: S, span: &Span, out: &mut Scratch) {
    if span.first_frame > 0 {
        *out = Scratch([0.0; _]);
    }
    if span.rate.needs_band_limit {
        band_limited::resample(span, out);
    } else if near_unison::<S, WIDE>(simd, span, S::f32s::LEN, out).is_none() {
        if WIDE {
            wide::at_any_step(simd, span, out)
        } else {
            portable::at_any_step(simd, span, out)
        }
    }
}

/// Adds a resampled voice to a bus.
pub(super) struct Add<'a, const N: usize> {
    pub mono: &'a Scratch,
    pub ramp: Ramp<'a, N>,
}

impl<const N: usize> Kernel for (&Add<'_, N>, &mut Bus<N>) {
    #[inline(always)]
    fn run<S: Simd, const WIDE: bool>(self, simd: S) {
        let (&Add { mono, ramp }, bus) = self;
        const { assert!(N.is_multiple_of(2)) };
        for side in CLEAR..MUFFLED + 1 {
            if !ramp.feeds(side) {
                continue;
            }
            let (from, to) = (ramp.from.0[side].as_chunks().0, ramp.to.0[side].as_chunks().0);
            let pairs = bus.feed(side).as_chunks_mut().0;
            for pair in 0..N / 2 {
                let (from, to, lanes) = (from[pair], to[pair], &mut pairs[pair]);
                match is_steady(from, to) {
                    true => {
                        Pair::<S, false>::new(simd, from, to, lanes).add_chunk::<WIDE>(simd, mono)
                    }
                    false => {
                        Pair::<S, true>::new(simd, from, to, lanes).add_chunk::<WIDE>(simd, mono)
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn is_steady(from: [f32; 2], to: [f32; 2]) -> bool {
    bytemuck::cast::<_, u64>(from) == bytemuck::cast::<_, u64>(to)
}

/// How far through its ramp a gain is at each frame.
static RAMP: Lane = {
    let mut ramp = [0.0; CHUNK];
    let mut frame = 0;
    while frame < CHUNK {
        ramp[frame] = (frame + 1) as f32 / CHUNK as f32;
        frame += 1;
    }
    Lane(ramp)
};

/// Two channels of a bus with a voice's gains into them. They share each load of the voice.
struct Pair<'a, S: Simd, const RAMPS: bool> {
    lanes: &'a mut [Lane; 2],
    from: [S::f32s; 2],
    by: [S::f32s; 2],
}

impl<'a, S: Simd, const RAMPS: bool> Pair<'a, S, RAMPS> {
    #[inline(always)]
    fn new(simd: S, from: [f32; 2], to: [f32; 2], lanes: &'a mut [Lane; 2]) -> Self {
        let by = [S::f32s::splat(simd, to[0] - from[0]), S::f32s::splat(simd, to[1] - from[1])];
        Self { lanes, from: [S::f32s::splat(simd, from[0]), S::f32s::splat(simd, from[1])], by }
    }

    #[inline(always)]
    fn add_chunk<const WIDE: bool>(mut self, simd: S, mono: &Scratch) {
        for vector in 0..CHUNK / S::f32s::LEN {
            let frame = vector * S::f32s::LEN;
            self.add::<WIDE>(frame, load(simd, &mono.0, frame));
        }
    }
}

impl<S: Simd, const RAMPS: bool> Sink<S> for Pair<'_, S, RAMPS> {
    #[inline(always)]
    fn put<const WIDE: bool>(&mut self, frame: usize, samples: S::f32s) {
        self.add::<WIDE>(frame, samples);
    }

    #[inline(always)]
    fn add<const WIDE: bool>(&mut self, frame: usize, samples: S::f32s) {
        let simd = samples.token();
        for channel in 0..2 {
            let (mut gains, lane) = (self.from[channel], &mut self.lanes[channel].0);
            if RAMPS {
                gains =
                    multiply_add::<S, WIDE>(load(simd, &RAMP.0, frame), self.by[channel], gains);
            }
            store::<S>(
                multiply_add::<S, WIDE>(samples, gains, load(simd, lane, frame)),
                lane,
                frame,
            );
        }
    }
}
