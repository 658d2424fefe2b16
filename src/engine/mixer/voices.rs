//! The steps that are ringing, and who gives way when there are too many.

use std::sync::Arc;

use super::bus::{Buses, Gains};
use super::playhead::{Chunk, Playhead};
use super::resample::Address;
use super::scene::{Scene, Source};
use crate::bank::{Bank, Take};
use crate::engine::Stats;

/// Voices beyond all limits that only local characters may use.
const LOCAL_RESERVE: usize = 16;
/// How many voices ahead to prefetch: enough to cover a trip to main memory.
const PREFETCH_AHEAD: usize = 3;
/// The priority of a voice that cannot be stolen: it is local, or fading already.
const SAFE: f32 = f32::INFINITY;

pub(in crate::engine) struct Step {
    pub bank: Arc<Bank>,
    pub take: u32,
    pub pitch: f32,
    pub source: Source,
}

struct Voice {
    step: Step,
    playhead: Playhead,
    target: Gains,
    reads_next: Address,
    /// The take's largest sample from here on.
    peak: f32,
    /// The chunks left to a stolen voice.
    fading: Option<u32>,
}

pub(super) struct Voices {
    voices: Vec<Voice>,
    /// For each voice, the loudest that it has still to sound at the listener. Apart, for a fast search.
    priorities: Vec<f32>,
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

    pub fn start(
        &mut self,
        mut step: Step,
        first_frame: usize,
        scene: &Scene,
        chunk: &Chunk,
        buses: &mut Buses,
        stats: &mut Stats,
    ) {
        let target = scene.refresh(&mut step.source).pan();
        let Some(take) = step.bank.take(step.take).filter(|_| target != Gains::SILENT) else {
            return stats.inaudible_steps += 1;
        };
        let local = step.source.emitter.local;
        let peak = take.peak_from(0);
        let priority = if local { SAFE } else { target.loudest().abs() * peak };
        let has_memory = self.voices.len() < 2 * self.limit + if local { LOCAL_RESERVE } else { 0 };
        if self.ringing() >= self.limit || !has_memory {
            let stole = has_memory && self.steal_quieter_than(priority, chunk);
            let starts = stole || (local && has_memory);
            stats.steals += u64::from(stole || !starts);
            if !starts {
                return;
            }
        }
        stats.played_steps += 1;
        let mut playhead = Playhead::new(step.pitch, target);
        playhead.mix(take, first_frame, target, chunk, buses);
        let reads_next = Address::of(take, playhead.position);
        self.voices.push(Voice { step, playhead, target, reads_next, peak, fading: None });
        self.priorities.push(priority);
    }

    fn steal_quieter_than(&mut self, priority: f32, chunk: &Chunk) -> bool {
        let least = least_of(&self.priorities);
        let found = (least < priority)
            .then(|| self.priorities.iter().position(|&priority| priority == least));
        let Some(index) = found.flatten() else { return false };
        self.priorities[index] = SAFE;
        self.voices[index].fading = Some(chunk.steal_fade_chunks);
        self.fading += 1;
        true
    }

    /// Mixes a whole chunk of every voice. `changed` is the scene, if it has changed.
    pub fn mix(&mut self, changed: Option<&Scene>, chunk: &Chunk, buses: &mut Buses) {
        let mut index = 0;
        while index < self.voices.len() {
            let later =
                self.voices.get(index + PREFETCH_AHEAD).unwrap_or(&self.voices[0]).reads_next;
            let voice = &mut self.voices[index];
            voice.playhead.wanted_soon = later;
            if let Some(priority) = voice.mix(changed, chunk, buses) {
                self.priorities[index] = priority;
                index += 1;
            } else {
                self.fading -= usize::from(voice.fading.is_some());
                self.voices.swap_remove(index);
                self.priorities.swap_remove(index);
            }
        }
    }
}

/// Sixteen searches side by side, which the compiler can vectorise. No priority is NaN.
fn least_of(priorities: &[f32]) -> f32 {
    let lesser = |a: f32, &b: &f32| if a < b { a } else { b };
    let (groups, rest) = priorities.as_chunks::<16>();
    let least = groups.iter().fold([SAFE; 16], |least, group| {
        std::array::from_fn(|lane| lesser(least[lane], &group[lane]))
    });
    least.iter().chain(rest).fold(SAFE, lesser)
}

impl Voice {
    /// Gives the new priority, or `None` when the voice is over.
    #[inline]
    fn mix(&mut self, changed: Option<&Scene>, chunk: &Chunk, buses: &mut Buses) -> Option<f32> {
        let take = self.step.bank.take(self.step.take)?;
        let sample = self.playhead.position.whole();
        if let Some(scene) = changed {
            self.target = scene.refresh(&mut self.step.source).pan();
        }
        let (target, share) = match &mut self.fading {
            None => (&self.target, chunk.smoothing),
            Some(chunks_left) => {
                *chunks_left = chunks_left.checked_sub(1)?;
                (&Gains::SILENT, 1.0 / (*chunks_left + 1) as f32)
            }
        };
        let gains = self.playhead.towards(*target, share);
        if sample >= take.len() {
            return None;
        }
        self.playhead.mix(take, 0, gains, chunk, buses);
        self.reads_next = Address::of(take, self.playhead.position);
        let next = self.playhead.position.whole();
        if next / Take::PEAK_STRETCH != sample / Take::PEAK_STRETCH {
            self.peak = take.peak_from(next);
        }
        let is_safe = self.fading.is_some() || self.step.source.emitter.local;
        (next < take.len())
            .then(|| if is_safe { SAFE } else { self.target.loudest().abs() * self.peak })
    }
}
