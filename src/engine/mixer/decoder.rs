//! From the ambisonic bus to two ears. One set of filters serves every voice, so its cost is fixed.

use std::f32::consts::PI;
use std::sync::Arc;

use super::bus::CHUNK;
use super::convolution::Convolution;
use crate::dsp::InstructionSet;
use crate::engine::hrtf::{CHANNELS, Hrtf, RATE_HZ, TAPS, Tap};

/// Memory is set aside for rates up to 768 kHz. Above that the head shrinks.
const LARGEST_RATE_RATIO: usize = 16;
const MOST_TAPS: usize = TAPS * LARGEST_RATE_RATIO;
const CROSSFADE_S: f32 = 0.03;

pub(super) struct Decoder {
    hrtf: Arc<Hrtf>,
    /// The filters at the mix's rate.
    taps: Vec<Tap>,
    /// The filters before those, less those. This share of their sound is still to fade out, by so much a frame.
    old_taps: Vec<Tap>,
    old_share: f32,
    fade_per_frame: f32,
    /// The mix's rate, or `None` if the filters have yet to be made.
    rate_hz: Option<u32>,
    /// For each channel, as many past samples as there are taps, and then this chunk's.
    inputs: Vec<f32>,
    /// For how many frames from the start of this chunk the output may be other than silence.
    ringing_frames: usize,
}

impl Decoder {
    pub fn new(hrtf: Arc<Hrtf>) -> Self {
        let inputs = Vec::with_capacity(CHANNELS * (MOST_TAPS + CHUNK));
        let [taps, old_taps] = [(); 2].map(|()| Vec::with_capacity(MOST_TAPS));
        Self {
            hrtf,
            taps,
            old_taps,
            old_share: 0.0,
            fade_per_frame: 0.0,
            rate_hz: None,
            inputs,
            ringing_frames: 0,
        }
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
    pub fn add_to(&mut self, first: usize, out: &mut [[f32; 2]], set: InstructionSet) {
        if first >= self.ringing_frames {
            return self.old_share = 0.0;
        }
        set.run(Convolution { taps: &self.taps, inputs: &self.inputs, first, out });
        if self.old_share > 0.0 {
            let old = &mut [[0.0; 2]; CHUNK][..out.len().min(CHUNK)];
            set.run(Convolution { taps: &self.old_taps, inputs: &self.inputs, first, out: old });
            for (out, [left, right]) in out.iter_mut().zip(old) {
                self.old_share = (self.old_share - self.fade_per_frame).max(0.0);
                *out = [out[0] + *left * self.old_share, out[1] + *right * self.old_share];
            }
        }
    }

    /// By a whole sinc, since the filters are short. It stays within the vectors' capacities.
    #[cold]
    fn resample(&mut self, rate_hz: u32) {
        let ratio = (rate_hz as f32 / RATE_HZ as f32).min(LARGEST_RATE_RATIO as f32);
        let (count, band) = ((TAPS as f32 * ratio).ceil() as usize, ratio.min(1.0));
        let fades = count == self.taps.len() && self.is_ringing();
        if count != self.taps.len() {
            self.inputs.clear();
            self.inputs.resize(CHANNELS * (count + CHUNK), 0.0);
            self.taps.resize(count, Tap::default());
            self.old_taps.resize(count, Tap::default());
        }
        let new_tap = |tap: usize| {
            if rate_hz == RATE_HZ {
                return self.hrtf.0[tap % TAPS];
            }
            let mut sum = Tap::default();
            for (index, gains) in self.hrtf.0.iter().enumerate() {
                let angle = PI * band * (tap as f32 / ratio - index as f32);
                let weight =
                    band / ratio * if angle == 0.0 { 1.0 } else { libm::sinf(angle) / angle };
                let pairs = sum.as_flattened_mut().iter_mut().zip(gains.as_flattened());
                pairs.for_each(|(sum, gain)| *sum += gain * weight);
            }
            sum
        };
        for (index, (tap, old)) in self.taps.iter_mut().zip(&mut self.old_taps).enumerate() {
            let before = std::mem::replace(tap, new_tap(index));
            let changes = before
                .as_flattened()
                .iter()
                .zip(tap.as_flattened())
                .map(|(before, now)| before - now);
            // From what is heard now, which may be half way through another fade.
            old.as_flattened_mut()
                .iter_mut()
                .zip(changes)
                .for_each(|(old, change)| *old = *old * self.old_share + change);
        }
        (self.rate_hz, self.old_share) = (Some(rate_hz), f32::from(fades));
        self.fade_per_frame = (CROSSFADE_S * rate_hz as f32).recip();
    }
}
