//! Playing one take into the buses, a chunk at a time.

use super::bus::Buses;
use super::chunk::CHUNK;
use super::gains::{Gains, Glide, Ramp};
use super::kernel::{Job, Kernel};
use super::resample::{Address, PlaybackRate, Position, Span};
use super::scene::Placement;
use crate::bank::Take;
use crate::engine::hrtf::CHANNELS;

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

/// In declaration order, so that a stereo voice touches only the start.
#[repr(C)]
pub(super) struct Playhead {
    pub position: Position,
    pub take: Take,
    rate: PlaybackRate,
    pitch: f32,
    /// The gains have yet to reach their targets.
    is_gliding: bool,
    /// The ambisonic gains, or their targets, may be other than zero.
    is_ambisonic: bool,
    stereo: Glide<2>,
    ambisonic: Glide<CHANNELS>,
}

impl Playhead {
    /// It is silent until it is aimed.
    pub fn new(take: &Take, pitch: f32) -> Self {
        Self {
            position: Position::default(),
            take: take.clone(),
            rate: PlaybackRate::default(),
            pitch,
            is_gliding: false,
            is_ambisonic: false,
            stereo: Glide::SILENT,
            ambisonic: Glide::SILENT,
        }
    }

    /// Sets the gains to glide to. Gives the level in the louder ear, as stereo has it.
    #[inline]
    pub fn aim(&mut self, placement: &Placement) -> f32 {
        let stereo = placement.stereo();
        self.aim_at_silence();
        if placement.is_binaural {
            (self.ambisonic.target, self.is_ambisonic) = (placement.ambisonic(), true);
        } else {
            self.stereo.target = stereo;
        }
        stereo.loudest()
    }

    #[inline]
    pub fn aim_at_silence(&mut self) {
        (self.stereo.target, self.is_gliding) = (Gains::SILENT, true);
        if self.is_ambisonic {
            self.ambisonic.target = Gains::SILENT;
        }
    }

    /// Jumps to this share of the gains that it is aimed at.
    pub fn start_at(&mut self, share: f32) {
        self.stereo.start_at(share);
        if self.is_ambisonic {
            self.ambisonic.start_at(share);
        }
        self.is_gliding = share != 1.0;
    }

    pub fn is_silent(&self) -> bool {
        self.stereo.now == Gains::SILENT && (!self.is_ambisonic || self.ambisonic.now.is_silent())
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.position.whole() >= self.take.len()
    }

    #[inline]
    pub fn reads_next(&self) -> Address {
        Address::of(&self.take, self.position)
    }

    /// Adds the take from `first_frame` to the end of the chunk, as the gains go this share of their way.
    #[inline(always)]
    pub fn mix(
        &mut self,
        first_frame: usize,
        share: Option<f32>,
        wanted_soon: Address,
        chunk: &Chunk,
        buses: &mut Buses,
    ) {
        let take = &self.take;
        if self.rate.output_hz != chunk.rate_hz {
            self.rate = PlaybackRate::new(take, self.pitch.into(), chunk.rate_hz);
        }
        let (stereo_before, ambisonic_before);
        let (mut stereo_from, mut ambisonic_from) = (None, None);
        if let Some(share) = share.filter(|_| self.is_gliding) {
            stereo_before = self.stereo.advance(share);
            stereo_from = Some(&stereo_before);
            self.is_gliding = !self.stereo.has_arrived();
            if self.is_ambisonic {
                ambisonic_before = self.ambisonic.advance(share);
                ambisonic_from = Some(&ambisonic_before);
                self.is_gliding |= !self.ambisonic.has_arrived();
                let Glide { now, target } = &self.ambisonic;
                self.is_ambisonic =
                    !(ambisonic_before.is_silent() && now.is_silent() && target.is_silent());
            }
        }
        let stereo = Ramp { from: stereo_from.unwrap_or(&self.stereo.now), to: &self.stereo.now };
        let to = &self.ambisonic.now;
        let ambisonic = self.is_ambisonic.then(|| Ramp { from: ambisonic_from.unwrap_or(to), to });
        if ambisonic.is_some() || !stereo.from.is_silent() || !stereo.to.is_silent() {
            let (position, rate) = (self.position, &self.rate);
            let span = Span { take, position, rate, first_frame, wanted_soon };
            chunk.kernel.mix(&Job { span, stereo, ambisonic }, buses);
        }
        self.position = self.position.after(self.rate.step, CHUNK - first_frame);
    }
}
