//! From the ambisonic bus to two ears. One set of filters serves every voice, so its cost is fixed.

use std::f32::consts::PI;
use std::sync::Arc;

use super::chunk::CHUNK;
use super::kernel::Convolution;
use crate::dsp::InstructionSet;
use crate::engine::hrtf::{CHANNELS, Hrtf, RATE_HZ, TAPS, Tap};

/// Memory is set aside for rates up to 768 kHz. Above that the head shrinks.
const LARGEST_RATE_RATIO: usize = 16;
const MOST_TAPS: usize = TAPS * LARGEST_RATE_RATIO;

pub(super) struct Decoder {
    hrtf: Arc<Hrtf>,
    /// The filters at the mix's rate.
    taps: Vec<Tap>,
    /// That rate, or `None` if they have yet to be made.
    rate_hz: Option<u32>,
    /// For each channel, as many past samples as there are taps, and then this chunk's.
    inputs: Vec<f32>,
    /// For how many frames from the start of this chunk the output may be other than silence.
    ringing_frames: usize,
}

impl Decoder {
    pub fn new(hrtf: Arc<Hrtf>) -> Self {
        let inputs = Vec::with_capacity(CHANNELS * (MOST_TAPS + CHUNK));
        Self { hrtf, taps: Vec::with_capacity(MOST_TAPS), rate_hz: None, inputs, ringing_frames: 0 }
    }

    pub fn set_hrtf(&mut self, hrtf: Arc<Hrtf>) {
        (self.hrtf, self.rate_hz) = (hrtf, None);
    }

    pub fn is_ringing(&self) -> bool {
        self.ringing_frames > 0
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.ringing_frames) > 0 {
            self.inputs.fill(0.0);
        }
    }

    pub fn begin_chunk(&mut self) {
        if self.is_ringing() {
            self.ringing_frames = self.ringing_frames.saturating_sub(CHUNK);
            for channel in self.inputs.chunks_exact_mut(self.taps.len() + CHUNK) {
                channel.copy_within(CHUNK.., 0);
                channel[self.taps.len()..].fill(0.0);
            }
        }
    }

    /// This chunk of each channel, which is silent until it is written.
    pub fn inputs(&mut self, rate_hz: u32) -> [&mut [f32]; CHANNELS] {
        if self.rate_hz != Some(rate_hz) {
            self.resample(rate_hz);
        }
        let past = self.taps.len();
        self.ringing_frames = past + CHUNK;
        let mut channels = self.inputs.chunks_exact_mut(past + CHUNK);
        std::array::from_fn(|_| channels.next().map_or(&mut [][..], |channel| &mut channel[past..]))
    }

    /// Adds the frames from `first` on. No later input changes them.
    pub fn add_to(&self, first: usize, out: &mut [[f32; 2]], set: InstructionSet) {
        if first < self.ringing_frames {
            set.run(Convolution { taps: &self.taps, inputs: &self.inputs, first, out });
        }
    }

    /// By a whole sinc, since the filters are short. It stays within the vectors' capacities.
    #[cold]
    fn resample(&mut self, rate_hz: u32) {
        let ratio = (rate_hz as f32 / RATE_HZ as f32).min(LARGEST_RATE_RATIO as f32);
        let (count, band) = ((TAPS as f32 * ratio).ceil() as usize, ratio.min(1.0));
        if count != self.taps.len() {
            self.inputs.clear();
            self.inputs.resize(CHANNELS * (count + CHUNK), 0.0);
        }
        self.rate_hz = Some(rate_hz);
        self.taps.clear();
        if rate_hz == RATE_HZ {
            return self.taps.extend(*self.hrtf.0);
        }
        self.taps.extend((0..count).map(|tap| {
            let mut sum = Tap::default();
            for (index, gains) in self.hrtf.0.iter().enumerate() {
                let angle = PI * band * (tap as f32 / ratio - index as f32);
                let weight =
                    band / ratio * if angle == 0.0 { 1.0 } else { libm::sinf(angle) / angle };
                let pairs = sum.as_flattened_mut().iter_mut().zip(gains.as_flattened());
                pairs.for_each(|(sum, gain)| *sum += gain * weight);
            }
            sum
        }));
    }
}
