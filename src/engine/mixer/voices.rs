//! The steps that are ringing, and who gives way when there are too many.

use std::sync::Arc;

use fearless_simd::Simd;

use super::gains::Gains;
use super::playhead::{Chunk, Playhead};
use super::resample::Address;
use super::scene::{Scene, Source};
use super::sends::Buses;
use crate::bank::Bank;
use crate::dsp::Kernel;
use crate::engine::Stats;
use crate::engine::prefetch::prefetch;

/// Voices beyond all limits that only local characters may use.
const LOCAL_RESERVE: usize = 16;
/// How many voices ahead to prefetch: enough to cover a trip to main memory.
const PREFETCH_AHEAD: usize = 16;
/// The priority of a voice that cannot be stolen: it is local, or fading already.
const SAFE: f32 = f32::INFINITY;

pub(in crate::engine) struct Step {
    pub bank: Arc<Bank>,
    pub take: u32,
    pub pitch: f32,
    pub source: Source,
    pub is_layer: bool,
    /// It fades out the character's last playing of the same take, with which it would ring.
    pub chokes: bool,
    pub delay_s: f32,
    /// The share of its gain that it starts at. Under 1 softens the attack.
    pub attack: f32,
    /// The chunks that it has waited for its way through the level.
    pub waits: u8,
}

impl Step {
    /// `level` is its gain in the louder ear, and `peak` the largest sample that it has still to play.
    #[inline]
    fn priority(&self, level: f32, peak: f32) -> f32 {
        self.rank(if self.source.emitter.local { SAFE } else { level.abs() * peak })
    }

    /// Layers keep their order among themselves, under every step.
    #[inline]
    pub(super) fn rank(&self, as_a_step: f32) -> f32 {
        if self.is_layer { -1.0 / (1.0 + as_a_step.min(1e6)) } else { as_a_step }
    }
}

/// In declaration order, so that what every chunk touches shares two cache lines.
#[repr(C, align(64))]
struct Voice {
    /// The chunks left to a stolen or choked voice.
    fading: Option<u32>,
    /// Dropped before `step`, whose bank keeps the take from being freed here.
    playhead: Playhead,
    /// Its gain in the louder ear.
    level: f32,
    step: Step,
}

pub(super) struct Voices {
    voices: Vec<Voice>,
    /// For each voice, the loudest that it has still to sound at the listener. Apart, for a fast search.
    priorities: Vec<f32>,
    /// They are brought up to date only when a voice is to be stolen.
    has_old_priorities: bool,
    fading: usize,
    limit: usize,
}

impl Voices {
    pub fn new(limit: usize) -> Self {
        // Every voice may be fading out beside the one that replaced it.
        let capacity = 2 * limit + LOCAL_RESERVE;
        Self {
            voices: Vec::with_capacity(capacity),
            priorities: Vec::with_capacity(capacity),
            has_old_priorities: false,
            fading: 0,
            limit,
        }
    }

    pub fn ringing(&self) -> usize {
        self.voices.len() - self.fading
    }

    pub fn is_empty(&self) -> bool {
        self.voices.is_empty()
    }

    pub fn clear(&mut self) {
        self.voices.clear();
        self.priorities.clear();
        self.fading = 0;
    }

    pub fn sources(&mut self) -> impl Iterator<Item = &mut Source> {
        self.voices.iter_mut().map(|voice| &mut voice.step.source)
    }

    /// Gives a step that is ringing, and its layers, a new way through the level.
    #[inline(never)]
    pub fn reroute(
        &mut self,
        find: impl FnOnce(&mut dyn Iterator<Item = &Source>) -> Option<Source>,
        scene: &Scene,
    ) {
        let ringing = self.voices.iter().filter(|voice| voice.fading.is_none());
        let Some(new) = find(&mut ringing.map(|voice| &voice.step.source)) else { return };
        for Voice { step: Step { source, .. }, playhead, level, fading } in &mut self.voices {
            if (source.who, source.position_m, *fading) == (new.who, new.position_m, None) {
                source.passage = new.passage;
                *level = playhead.aim(&scene.refresh(source));
            }
        }
    }

    pub fn start(
        &mut self,
        mut step: Step,
        first_frame: usize,
        scene: &Scene,
        chunk: &Chunk,
        buses: &mut Buses,
        stats: &mut Stats,
    ) {
        let placement = scene.refresh(&mut step.source);
        let target = placement.stereo();
        let Some(take) = step.bank.take(step.take).filter(|_| target != Gains::SILENT) else {
            return stats.inaudible_steps += u64::from(!step.is_layer);
        };
        let priority = step.priority(target.loudest(), take.peak_from(0));
        let is_safe = priority == SAFE;
        // Half of the room to fade in is kept for steps that steal.
        let has_spare_memory = self.voices.len() < self.limit + self.limit.div_ceil(2);
        let has_memory = match step.is_layer {
            true => has_spare_memory,
            false => self.voices.len() < 2 * self.limit + if is_safe { LOCAL_RESERVE } else { 0 },
        };
        if step.chokes && has_spare_memory {
            self.choke(&step, chunk);
        }
        if self.ringing() >= self.limit || !has_memory {
            let stole = has_memory && self.steal_quieter_than(priority, chunk, stats);
            if !(stole || (is_safe && has_memory)) {
                return *stats.losses(step.is_layer) += 1;
            }
        }
        stats.played_steps += u64::from(!step.is_layer);
        let mut playhead = Playhead::new(take, step.pitch);
        let level = playhead.aim(&placement);
        playhead.start_at(step.attack);
        playhead.mix(first_frame, None, Address::default(), chunk, buses);
        self.voices.push(Voice { step, playhead, level, fading: None });
        self.priorities.push(priority);
    }

    fn choke(&mut self, step: &Step, chunk: &Chunk) {
        let is_same = |Voice { step: other, fading, .. }: &Voice| {
            (other.take, other.source.who, *fading) == (step.take, step.source.who, None)
                && Arc::ptr_eq(&other.bank, &step.bank)
        };
        if let Some(index) = self.voices.iter().position(is_same) {
            self.fade(index, chunk.choke_fade_chunks);
        }
    }

    fn steal_quieter_than(&mut self, priority: f32, chunk: &Chunk, stats: &mut Stats) -> bool {
        if std::mem::take(&mut self.has_old_priorities) {
            self.priorities
                .iter_mut()
                .zip(&self.voices)
                .for_each(|(old, voice)| *old = voice.priority());
        }
        let least = least_of(&self.priorities);
        let found = (least < priority)
            .then(|| self.priorities.iter().position(|&priority| priority == least));
        let Some(index) = found.flatten() else { return false };
        *stats.losses(self.voices[index].step.is_layer) += 1;
        self.fade(index, chunk.steal_fade_chunks);
        true
    }

    fn fade(&mut self, index: usize, chunks: u32) {
        self.priorities[index] = SAFE;
        self.voices[index].fading = Some(chunks);
        self.voices[index].playhead.aim_at_silence();
        self.fading += 1;
    }

    /// Mixes a whole chunk of every voice. `changed` is the scene, if it has changed.
    pub fn mix(&mut self, changed: Option<&Scene>, chunk: &Chunk, buses: &mut Buses) {
        self.has_old_priorities = true;
        if let Some(scene) = changed {
            for voice in self.voices.iter_mut().filter(|voice| voice.fading.is_none()) {
                voice.level = voice.playhead.aim(&scene.refresh(&mut voice.step.source));
            }
        }
        if !self.voices.is_empty() {
            chunk.set.run(AllVoices { voices: self, chunk, buses });
        }
    }

    #[inline(never)]
    fn remove(&mut self, index: usize) {
        self.fading -= usize::from(self.voices[index].fading.is_some());
        self.voices.swap_remove(index);
        self.priorities.swap_remove(index);
    }
}

/// The loop is inside the kernel, since a call for each voice costs a good part of mixing it.
struct AllVoices<'a> {
    voices: &'a mut Voices,
    chunk: &'a Chunk,
    buses: &'a mut Buses,
}

impl Kernel for AllVoices<'_> {
    #[inline(always)]
    fn run<S: Simd, const WIDE: bool>(self, simd: S) {
        let Self { voices, chunk, buses } = self;
        let mut index = 0;
        while index < voices.voices.len() {
            let all = &mut voices.voices[..];
            let wanted_soon =
                match all.get(index + PREFETCH_AHEAD).or(all.get(index % PREFETCH_AHEAD)) {
                    Some(later) => {
                        prefetch::<64>(std::ptr::from_ref(later).addr() + 64);
                        later.playhead.reads_next()
                    }
                    None => Address::default(),
                };
            match all[index].mix::<S, WIDE>(simd, wanted_soon, chunk, buses) {
                Some(()) => index += 1,
                None => voices.remove(index),
            }
        }
    }
}

/// Sixteen searches side by side, which the compiler can vectorise. No priority is NaN.
fn least_of(priorities: &[f32]) -> f32 {
    let lesser = |a: f32, &b: &f32| if a < b { a } else { b };
    let (groups, rest) = priorities.as_chunks::<16>();
    let mut least = [SAFE; 16];
    for group in groups {
        for lane in 0..16 {
            least[lane] = lesser(least[lane], &group[lane]);
        }
    }
    least.iter().chain(rest).fold(SAFE, lesser)
}

impl Voice {
    fn priority(&self) -> f32 {
        let Playhead { take, position, .. } = &self.playhead;
        match self.fading {
            None => self.step.priority(self.level, take.peak_from(position.whole())),
            Some(_) => SAFE,
        }
    }

    /// Gives `None` when the voice is over.
    #[inline(always)]
    fn mix<S: Simd, const WIDE: bool>(
        &mut self,
        simd: S,
        wanted_soon: Address,
        chunk: &Chunk,
        buses: &mut Buses,
    ) -> Option<()> {
        let share = match &mut self.fading {
            None => chunk.smoothing,
            Some(chunks_left) => {
                *chunks_left = chunks_left.checked_sub(1)?;
                1.0 / (*chunks_left + 1) as f32
            }
        };
        if self.playhead.is_over() {
            return None;
        }
        if self.playhead.mix_plain::<S, WIDE>(simd, share, wanted_soon, chunk, buses).is_none() {
            self.playhead.mix(0, Some(share), wanted_soon, chunk, buses);
        }
        (!self.playhead.is_over()).then_some(())
    }
}
