//! One reverb for all voices: a network of sixteen delays that all feed each other.
//!
//! Every delay is longer than a chunk, so each stage is one plain loop over a whole chunk. It
//! takes a chunk once that is complete, and so rings from the next one on.

use fearless_simd::Simd;

use super::bus::{CHUNK, Lane};
use crate::dsp::{InstructionSet, Kernel};

const LINES: usize = 16;
/// No two have a common factor at 48 kHz, so their echoes do not pile up.
const DELAYS: [usize; LINES] =
    [421, 509, 613, 719, 839, 967, 1097, 1237, 1381, 1543, 1709, 1877, 2063, 2251, 2459, 2671];
/// For each side. They smear a click before it enters.
const DIFFUSERS: [[usize; 4]; 2] = [[53, 113, 197, 307], [61, 107, 211, 293]];
/// A bit for each line. Of 1,500 random pairs, these leave the weakest echo in the ring.
const INPUT_SIGNS: u16 = 42_248;
const OUTPUT_SIGNS: u16 = 34_067;
const DIFFUSION: f32 = 0.62;
const DELAYS_AT_HZ: u32 = 48_000;
/// At a higher rate the delays get no more samples, and the ring only gets denser.
const LONGEST_AT_HZ: u32 = 96_000;
const SHORTEST_REVERB_S: f32 = 0.08;
/// The air and the walls take this much more from the highs, as a share of what all lose.
const HIGHS_LOSE: f32 = 0.5;
const HIGHS_HZ: f32 = 8000.0;
/// The share of the way to a new length that it goes in one chunk.
const GLIDE: f32 = 0.1;
/// Eight lines, each at a quarter, are to have the energy of sixteen.
const OUTPUT_GAIN: f32 = 4.0 * std::f32::consts::SQRT_2;
/// A ring ends 80 dB under its peak.
const ENDS_AT: f32 = 1e-4;
/// Keeps the diffusers clear of slow subnormal numbers.
const TRICKLE: f32 = 1e-20;

type Samples = [f32; CHUNK];

struct Delay {
    samples: Vec<f32>,
    next: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        let mut samples = Vec::new();
        // Written to, so that the audio thread takes no page fault.
        samples.resize(length * (LONGEST_AT_HZ / DELAYS_AT_HZ) as usize, TRICKLE);
        Self { samples, next: 0 }
    }

    fn reset(&mut self, length: usize, least: usize, rate_hz: u32) {
        let length = length * rate_hz.min(LONGEST_AT_HZ) as usize / DELAYS_AT_HZ as usize;
        self.samples.clear();
        self.samples.resize(length.max(least), 0.0);
        self.next = 0;
    }

    /// Pairs a chunk with the oldest samples, a stretch at a time. Gives where that ends.
    #[inline(always)]
    fn meet(
        &mut self,
        mut chunk: &mut [f32],
        mut work: impl FnMut(&mut [f32], &mut [f32]),
    ) -> usize {
        let mut next = self.next;
        while !chunk.is_empty() {
            let length = chunk.len().min(self.samples.len() - next);
            let (stretch, rest) = chunk.split_at_mut(length);
            work(stretch, &mut self.samples[next..][..length]);
            (chunk, next) =
                (rest, if next + length == self.samples.len() { 0 } else { next + length });
        }
        next
    }
}

pub(super) struct Reverb {
    lines: [Delay; LINES],
    diffusers: [[Delay; 4]; 2],
    /// For each line: the weights of a sample and of the one before, and the last that it gave.
    filters: [([f32; 2], f32); LINES],
    /// Makes the ring's energy that of its input.
    input_gain: f32,
    rate_hz: u32,
    reverb_s: f32,
    /// The mean of the lengths that its steps have asked for, by what is left of their energy.
    wanted_s: f32,
    energy: f32,
    peak: f32,
    chunks_left: usize,
    pub output: [[f32; 2]; CHUNK],
}

impl Reverb {
    pub fn new() -> Self {
        Self {
            lines: DELAYS.map(Delay::new),
            diffusers: DIFFUSERS.map(|side| side.map(Delay::new)),
            filters: [([0.0; 2], 0.0); _],
            input_gain: 0.0,
            rate_hz: 0,
            reverb_s: 1.0,
            wanted_s: 1.0,
            energy: 0.0,
            peak: 0.0,
            chunks_left: 0,
            output: [[0.0; _]; _],
        }
    }

    pub fn is_ringing(&self) -> bool {
        self.chunks_left > 0
    }

    pub fn clear(&mut self) {
        (self.chunks_left, self.energy) = (0, 0.0);
    }

    /// A step of this amplitude is about to enter, from a room that rings for this long.
    pub fn expect(&mut self, amplitude: f32, reverb_s: f32) {
        let energy = amplitude * amplitude + TRICKLE;
        self.energy += energy;
        self.wanted_s += (reverb_s.max(SHORTEST_REVERB_S) - self.wanted_s) * (energy / self.energy);
    }

    /// Takes the last chunk, if anything was sent in it, and makes the next chunk's output.
    pub fn advance(&mut self, input: Option<[Samples; 2]>, rate_hz: u32, set: InstructionSet) {
        if input.is_none() && !self.is_ringing() {
            return;
        } else if !self.is_ringing() || rate_hz != self.rate_hz {
            self.restart(rate_hz);
        } else if (self.wanted_s - self.reverb_s).abs() > 0.002 * self.reverb_s {
            self.tune(self.reverb_s + (self.wanted_s - self.reverb_s) * GLIDE);
        }
        let chunk_s = CHUNK as f32 / rate_hz as f32;
        self.energy = self.energy * libm::exp10f(-6.0 * chunk_s / self.reverb_s) + TRICKLE;
        let is_fed = input.is_some();
        set.run((&mut *self, &mut input.unwrap_or([[0.0; _]; _])));
        // The bits of a size sort as it does, and vectorise.
        let sizes = self.output.as_flattened().iter().map(|sample| sample.abs().to_bits());
        let level = f32::from_bits(sizes.max().unwrap_or(0));
        self.peak = self.peak.max(level);
        let is_audible = level > ENDS_AT * self.peak;
        self.chunks_left = match is_fed || is_audible {
            true => self.lines[LINES - 1].samples.len() / CHUNK + 2,
            false => self.chunks_left - 1,
        };
    }

    #[cold]
    fn restart(&mut self, rate_hz: u32) {
        for (line, length) in self.lines.iter_mut().zip(DELAYS) {
            line.reset(length, CHUNK, rate_hz);
        }
        for (diffuser, &length) in
            self.diffusers.as_flattened_mut().iter_mut().zip(DIFFUSERS.as_flattened())
        {
            diffuser.reset(length, 1, rate_hz);
        }
        (self.rate_hz, self.filters, self.chunks_left) = (rate_hz, [([0.0; 2], 0.0); _], 1);
        // The trickle alone must not keep it ringing.
        self.peak = 1e-6;
        self.tune(self.wanted_s);
    }

    fn tune(&mut self, reverb_s: f32) {
        let sine = libm::sinf(std::f32::consts::PI * (HIGHS_HZ / self.rate_hz as f32).min(0.5));
        let mut kept = 0.0;
        for (line, (weights, _)) in self.lines.iter().zip(&mut self.filters) {
            let decades = -3.0 * line.samples.len() as f32 / self.rate_hz as f32 / reverb_s;
            let (gain, highs) = (libm::exp10f(decades), libm::exp10f(2.0 * HIGHS_LOSE * decades));
            let blur = 0.5 - 0.5 * (1.0 - (1.0 - highs) / (sine * sine)).max(0.0).sqrt();
            // A quarter makes the mixing of sixteen keep their energy.
            *weights = [gain * (1.0 - blur) / 4.0, gain * blur / 4.0];
            kept += gain * gain / LINES as f32;
        }
        (self.reverb_s, self.input_gain) = (reverb_s, ((1.0 - kept) / kept.max(1e-3)).sqrt());
    }

    /// Through all-pass filters, one after another.
    #[inline(always)]
    fn diffuse(&mut self, input: &mut [Samples; 2]) {
        for (side, diffusers) in input.iter_mut().zip(&mut self.diffusers) {
            for sample in &mut *side {
                *sample = *sample * (self.input_gain / 4.0) + TRICKLE;
            }
            for diffuser in diffusers {
                diffuser.next = diffuser.meet(side, all_pass);
            }
        }
    }

    #[inline(always)]
    fn circulate(&mut self, input: &[Samples; 2]) {
        let (mut lanes, mut raw) = ([Lane([0.0; CHUNK]); LINES], [0.0; CHUNK + 1]);
        for (index, Lane(lane)) in lanes.iter_mut().enumerate() {
            let ([now, before], last) = self.filters[index];
            self.lines[index].meet(&mut raw[1..], |raw, delayed| raw.copy_from_slice(delayed));
            (raw[0], self.filters[index].1) = (last, raw[CHUNK]);
            for frame in 0..CHUNK {
                lane[frame] = now * raw[frame + 1] + before * raw[frame];
            }
        }
        // Each side hears its own eight lines.
        for frame in 0..CHUNK {
            for side in 0..2 {
                let mut sum = 0.0;
                for pair in 0..LINES / 2 {
                    sum += sign(OUTPUT_SIGNS, 2 * pair + side) * lanes[2 * pair + side].0[frame];
                }
                self.output[frame][side] = sum * OUTPUT_GAIN;
            }
        }
        // A Hadamard matrix, as two rounds of four.
        for first in [0, 4, 8, 12] {
            mix_four(&mut lanes, [first, first + 1, first + 2, first + 3]);
        }
        for first in 0..4 {
            mix_four(&mut lanes, [first, first + 4, first + 8, first + 12]);
        }
        for (index, (Lane(lane), line)) in lanes.iter_mut().zip(&mut self.lines).enumerate() {
            for (sample, input) in lane.iter_mut().zip(&input[index % 2]) {
                *sample += sign(INPUT_SIGNS, index) * input;
            }
            line.next = line.meet(lane, |samples, delayed| delayed.copy_from_slice(samples));
        }
    }
}

/// The compiler vectorises its loops, and fuses nothing, so every instruction set gives the same bits.
impl Kernel for (&mut Reverb, &mut [Samples; 2]) {
    #[inline(always)]
    fn run<S: Simd, const WIDE: bool>(self, _: S) {
        self.0.diffuse(self.1);
        self.0.circulate(self.1);
    }
}

#[inline(always)]
fn sign(bits: u16, line: usize) -> f32 {
    if bits >> line & 1 == 0 { 1.0 } else { -1.0 }
}

#[inline(always)]
fn all_pass(samples: &mut [f32], delayed: &mut [f32]) {
    for (sample, delayed) in samples.iter_mut().zip(delayed) {
        let inner = *sample + DIFFUSION * *delayed;
        (*sample, *delayed) = (*delayed - DIFFUSION * inner, inner);
    }
}

#[inline(always)]
fn mix_four(lanes: &mut [Lane; LINES], which: [usize; 4]) {
    let Ok([Lane(a), Lane(b), Lane(c), Lane(d)]) = lanes.get_disjoint_mut(which) else { return };
    for frame in 0..CHUNK {
        let (sums, differences) = (
            [a[frame] + b[frame], c[frame] + d[frame]],
            [a[frame] - b[frame], c[frame] - d[frame]],
        );
        (a[frame], b[frame]) = (sums[0] + sums[1], differences[0] + differences[1]);
        (c[frame], d[frame]) = (sums[0] - sums[1], differences[0] - differences[1]);
    }
}
