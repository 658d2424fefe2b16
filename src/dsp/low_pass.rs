//! A windowed sinc that reads samples at a lower rate, without what would fold back.

use std::f64::consts::PI;

use fearless_simd::prelude::*;

use super::position::Position;
use super::simd::{InstructionSet, Kernel, load, multiply_add};

/// On each side. The filter passes 0.33 of the lower rate, and stops all from 0.67 of it on.
pub(crate) const LOBES: usize = 8;
/// The weights are kept for this many places between two samples, and blended between those.
const PHASE_BITS: u32 = 6;
const PHASES: usize = 1 << PHASE_BITS;
/// The taps fill whole vectors of any width.
const TAP_MULTIPLE: usize = 16;
/// The Kaiser window's β: 86 dB, over the band from 0.33 of the rate to 0.67.
const BETA: f64 = 8.5;

/// This many lobes from the middle.
pub(crate) fn windowed_sinc(lobes: f64) -> f64 {
    let share = (lobes.abs() / LOBES as f64).min(1.0);
    let angle = PI * LOBES as f64 * share;
    let window = bessel_i0(BETA * BETA * (1.0 - share * share)) / const { bessel_i0(BETA * BETA) };
    if angle == 0.0 { 1.0 } else { window * libm::sin(angle) / angle }
}

/// Of a number up to β, given its square.
const fn bessel_i0(square: f64) -> f64 {
    let (mut sum, mut term) = (1.0, 16);
    while term > 0 {
        sum = 1.0 + sum * square * (0.25 / (term * term) as f64);
        term -= 1;
    }
    sum
}

pub(crate) struct LowPass {
    /// How far apart the samples that it gives lie, among those that it reads.
    step: Position,
    taps: usize,
    /// A row of taps for each phase, and one more.
    weights: Vec<f32>,
}

impl LowPass {
    /// It can be tuned to any ratio up to this one with no allocation, and must be before it reads.
    pub fn with_room_for(ratio: f64) -> Self {
        let weights = Vec::with_capacity((PHASES + 1) * taps_for(ratio));
        Self { step: Position::default(), taps: 0, weights }
    }

    /// For a rate that is `ratio` times lower.
    #[cold]
    pub fn tune(&mut self, ratio: f64) {
        (self.step, self.taps) = (Position::from_samples(ratio), taps_for(ratio));
        self.weights.resize((PHASES + 1) * self.taps, 0.0);
        let before = self.reach() - 1;
        for (phase, row) in self.weights.chunks_exact_mut(self.taps).enumerate() {
            let middle = before as f64 + phase as f64 / PHASES as f64;
            for (tap, weight) in row.iter_mut().enumerate() {
                *weight = windowed_sinc((tap as f64 - middle) / ratio) as f32;
            }
            let sum: f32 = row.iter().sum();
            row.iter_mut().for_each(|weight| *weight /= sum);
        }
    }

    pub fn step(&self) -> Position {
        self.step
    }

    /// A place needs this many samples after its whole part, and one fewer before.
    #[inline(always)]
    pub fn reach(&self) -> usize {
        self.taps / 2
    }

    /// Fills `out` from `start` on. The channels must hold its [reach](Self::reach) on both sides.
    pub fn read<const N: usize>(
        &self,
        set: InstructionSet,
        channels: [&[f32]; N],
        start: Position,
        out: &mut [[f32; N]],
    ) {
        set.run(Reading { filter: self, channels, start, out })
    }
}

fn taps_for(ratio: f64) -> usize {
    ((2.0 * LOBES as f64 * ratio).ceil() as usize).next_multiple_of(TAP_MULTIPLE)
}

struct Reading<'a, const N: usize> {
    filter: &'a LowPass,
    channels: [&'a [f32]; N],
    start: Position,
    out: &'a mut [[f32; N]],
}

impl<const N: usize> Kernel for Reading<'_, N> {
    #[inline(always)]
    fn run<S: Simd, const WIDE: bool>(self, simd: S) {
        let Self { filter, channels, start: mut place, out } = self;
        let (taps, lanes) = (filter.taps, S::f32s::LEN);
        for frame in out {
            let (fraction, first) = (place.0 as u32, place.whole() + 1 - filter.reach());
            let rows = &filter.weights[(fraction >> (32 - PHASE_BITS)) as usize * taps..];
            let (row, next_row) = rows[..2 * taps].split_at(taps);
            let share = S::f32s::splat(simd, (fraction << PHASE_BITS) as f32 / u32::MAX as f32);
            let mut sums = [S::f32s::splat(simd, 0.0); N];
            for vector in 0..taps / lanes {
                let tap = vector * lanes;
                let (low, high) = (load(simd, row, tap), load(simd, next_row, tap));
                let weights = multiply_add::<S, WIDE>(high - low, share, low);
                for channel in 0..N {
                    let samples = load(simd, &channels[channel][first..][..taps], tap);
                    sums[channel] = multiply_add::<S, WIDE>(samples, weights, sums[channel]);
                }
            }
            for channel in 0..N {
                frame[channel] = sums[channel].reduce_sum();
            }
            place.0 += filter.step.0;
        }
    }
}
