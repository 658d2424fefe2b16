//! Playing one take into the buses, a chunk at a time.

use fearless_simd::Simd;

use super::bus::{CHUNK, CLEAR, MUFFLED};
use super::gains::{Gains, Glide, Ramp};
use super::kernel::{Job, mix_plain};
use super::resample::{Address, PlaybackRate, Span};
use super::scene::Placement;
use super::sends::{Buses, Sends};
use crate::bank::Take;
use crate::dsp::{InstructionSet, Position};

/// Long enough to hide a listener that moves 30 times a second, short enough to follow it.
const GAIN_SMOOTHING_S: f32 = 0.02;
const STEAL_FADE_S: f32 = 0.005;
/// The next take hides it.
const CHOKE_FADE_S: f32 = 0.03;
const MUFFLED_ABOVE_HZ: f32 = 700.0;

/// What every voice needs to mix a chunk at the current rate.
pub(super) struct Chunk {
    pub set: InstructionSet,
    pub rate_hz: u32,
    /// The share of the way to its target that a gain goes in one chunk.
    pub smoothing: f32,
    pub steal_fade_chunks: u32,
    pub choke_fade_chunks: u32,
    pub muffling: f32,
}

impl Chunk {
    pub fn new(set: InstructionSet, rate_hz: u32) -> Self {
        let sample_s = 1.0 / rate_hz as f32;
        let chunk_s = CHUNK as f32 * sample_s;
        Self {
            set,
            rate_hz,
            smoothing: 1.0 - libm::expf(-chunk_s / GAIN_SMOOTHING_S),
            steal_fade_chunks: (STEAL_FADE_S / chunk_s) as u32 + 1,
            choke_fade_chunks: (CHOKE_FADE_S / chunk_s) as u32 + 1,
            muffling: 1.0 - libm::expf(-std::f32::consts::TAU * MUFFLED_ABOVE_HZ * sample_s),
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
    /// The sends' gains, or their targets, may be other than zero.
    has_sends: bool,
    stereo: Glide<2>,
    sends: Sends,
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
            has_sends: false,
            stereo: Glide::SILENT,
            sends: Sends::SILENT,
        }
    }

    /// Sets the gains to glide to. Gives the level in the louder ear, as stereo has it.
    #[inline]
    pub fn aim(&mut self, placement: &Placement) -> f32 {
        let stereo = placement.stereo();
        self.aim_at_silence();
        self.has_sends |= self.sends.aim(placement);
        if !placement.is_binaural {
            self.stereo.target = stereo;
        }
        stereo.loudest()
    }

    #[inline]
    pub fn aim_at_silence(&mut self) {
        (self.stereo.target, self.is_gliding) = (Gains::SILENT, true);
        if self.has_sends {
            self.sends.aim_at_silence();
        }
    }

    /// Jumps to this share of the gains that it is aimed at.
    pub fn start_at(&mut self, share: f32) {
        self.stereo.start_at(share);
        if self.has_sends {
            self.sends.start_at(share);
        }
        self.is_gliding = share != 1.0;
    }

    pub fn is_silent(&self) -> bool {
        self.stereo.now == Gains::SILENT && (!self.has_sends || self.sends.is_silent())
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.position.whole() >= self.take.len()
    }

    #[inline(always)]
    pub fn reads_next(&self) -> Address {
        Address::of(&self.take, self.position)
    }

    /// [`mix`](Self::mix) for a whole chunk, the short way that most voices allow. Gives `None`,
    /// having mixed nothing, for one that has sends, or is muffled, silent or far from unison.
    #[inline(always)]
    pub fn mix_plain<S: Simd, const WIDE: bool>(
        &mut self,
        simd: S,
        share: f32,
        wanted_soon: Address,
        chunk: &Chunk,
        buses: &mut Buses,
    ) -> Option<()> {
        let Self { position, take, rate, stereo, is_gliding, .. } = self;
        let whole_way = Ramp { from: &stereo.now, to: &stereo.target };
        let is_plain = !self.has_sends && whole_way.feeds(CLEAR) && !whole_way.feeds(MUFFLED);
        if !is_plain || rate.mix_hz != chunk.rate_hz {
            return None;
        }
        let span = Span { take, position: *position, rate, first_frame: 0, wanted_soon };
        let to = if *is_gliding { stereo.next(share) } else { stereo.now };
        mix_plain::<S, WIDE>(simd, &span, stereo.now.0[CLEAR], to.0[CLEAR], &mut buses.stereo)?;
        if *is_gliding {
            stereo.now = to;
            *is_gliding = !stereo.has_arrived();
        }
        *position = position.after(rate.step, CHUNK);
        Some(())
    }

    /// Adds the take from `first_frame` to the end of the chunk, as the gains go this share of their way.
    #[inline(never)]
    pub fn mix(
        &mut self,
        first_frame: usize,
        share: Option<f32>,
        wanted_soon: Address,
        chunk: &Chunk,
        buses: &mut Buses,
    ) {
        if self.rate.mix_hz != chunk.rate_hz {
            self.set_rate(chunk.rate_hz);
        }
        let share = share.filter(|_| self.is_gliding);
        let before = self.stereo.advance(share);
        if share.is_some() {
            self.is_gliding = !self.stereo.has_arrived();
        }
        let stereo = Ramp { from: &before, to: &self.stereo.now };
        if self.has_sends || !stereo.from.is_silent() || !stereo.to.is_silent() {
            let (take, position, rate) = (&self.take, self.position, &self.rate);
            let span = Span { take, position, rate, first_frame, wanted_soon };
            chunk.set.run((&Job { span, stereo }, &mut (&mut buses.scratch, &mut buses.stereo)));
        }
        if self.has_sends {
            self.is_gliding |= self.sends.mix(share, chunk.set, buses);
            self.has_sends = share.is_none() || !self.sends.is_silent();
        }
        self.position = self.position.after(self.rate.step, CHUNK - first_frame);
    }

    /// A take that would need a filter of its own gives way to its audible part, for good.
    #[cold]
    fn set_rate(&mut self, mix_hz: u32) {
        self.rate = PlaybackRate::new(&self.take, self.pitch.into(), mix_hz);
        if let Some(part) = self.take.audible_part().filter(|_| self.rate.needs_band_limit) {
            let ratio = f64::from(part.rate_hz()) / f64::from(self.take.rate_hz());
            self.position = Position::from_samples(self.position.samples() * ratio);
            self.take = part.clone();
            self.set_rate(mix_hz);
        }
    }
}
