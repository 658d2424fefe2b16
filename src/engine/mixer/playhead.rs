//! Playing one take into the buses, a chunk at a time.

use super::bus::{Buses, Gains};
use super::chunk::CHUNK;
use super::kernel::{Job, Kernel};
use super::resample::{Address, PlaybackRate, Position, Span};
use crate::bank::Take;

/// Long enough to hide a listener that moves 30 times a second, short enough to follow it.
const GAIN_SMOOTHING_S: f32 = 0.02;
const STEAL_FADE_S: f32 = 0.005;
/// The next take hides it.
const CHOKE_FADE_S: f32 = 0.03;
const LIMITER_RELEASE_S: f32 = 0.08;
const MUFFLED_ABOVE_HZ: f32 = 700.0;

/// What every voice needs to mix a chunk at the current rate.
pub(super) struct Chunk {
    pub kernel: Kernel,
    pub rate_hz: u32,
    /// The share of the way to its target that a gain goes in one chunk.
    pub smoothing: f32,
    pub steal_fade_chunks: u32,
    pub choke_fade_chunks: u32,
    pub muffling: f32,
    pub limiter_release: f32,
}

impl Chunk {
    pub fn new(kernel: Kernel, rate_hz: u32) -> Self {
        let sample_s = 1.0 / rate_hz as f32;
        let chunk_s = CHUNK as f32 * sample_s;
        Self {
            kernel,
            rate_hz,
            smoothing: 1.0 - libm::expf(-chunk_s / GAIN_SMOOTHING_S),
            steal_fade_chunks: (STEAL_FADE_S / chunk_s) as u32 + 1,
            choke_fade_chunks: (CHOKE_FADE_S / chunk_s) as u32 + 1,
            muffling: 1.0 - libm::expf(-std::f32::consts::TAU * MUFFLED_ABOVE_HZ * sample_s),
            limiter_release: libm::expf(-sample_s / LIMITER_RELEASE_S),
        }
    }
}

pub(super) struct Playhead {
    pub position: Position,
    pub gains: Gains,
    /// What to prefetch during the next chunk.
    pub wanted_soon: Address,
    pitch: f32,
    rate: PlaybackRate,
}

impl Playhead {
    pub fn new(pitch: f32, gains: Gains) -> Self {
        Self {
            position: Position::default(),
            gains,
            wanted_soon: Address::default(),
            pitch,
            rate: PlaybackRate::default(),
        }
    }

    /// The gains a chunk nearer to `target`.
    #[inline]
    pub fn towards(&self, target: Gains, share: f32) -> Gains {
        Gains(std::array::from_fn(|index| {
            let (now, target) = (self.gains.0[index], target.0[index]);
            // Arriving ends the ramp, and keeps clear of slow subnormal numbers.
            if (target - now).abs() < 1e-6 { target } else { now + (target - now) * share }
        }))
    }

    /// Adds the take from `first_frame` to the end of the chunk, as the gains ramp to `to`.
    #[inline(always)]
    pub fn mix(
        &mut self,
        take: &Take,
        first_frame: usize,
        to: Gains,
        chunk: &Chunk,
        buses: &mut Buses,
    ) {
        if self.rate.output_hz != chunk.rate_hz {
            self.rate = PlaybackRate::new(take, self.pitch.into(), chunk.rate_hz);
        }
        let from = std::mem::replace(&mut self.gains, to);
        if !from.is_silent() || !to.is_silent() {
            let (position, rate, wanted_soon) = (self.position, &self.rate, self.wanted_soon);
            let span = Span { take, position, rate, first_frame, wanted_soon };
            chunk.kernel.mix(&Job { span, from, to }, buses);
        }
        self.position = self.position.after(self.rate.step, CHUNK - first_frame);
    }
}
