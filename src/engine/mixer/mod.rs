//! The last stage: finished sources in, stereo samples out.
//!
//! It works in chunks of [`CHUNK`] frames on a grid of its own. At the start of a chunk every voice
//! is added to the buses for the whole of it; a voice that starts inside is added from its exact
//! sample on, once the output gets there. So a host's block size changes no sum and adds no delay.
//! The mix has the output's rate, unless that is so low that it goes through the [`Downsampler`].
//!
//! Pitches are not prepared ahead: each would be another copy of the bank, for one output rate, and
//! none would serve a character with a pitch of its own.
//!
//! The downsampler looks eight frames of the output ahead, so at a low rate a step that is to start
//! at once starts up to twice that much later. Any other step keeps its time.

mod acoustics;
mod anchor;
mod audience;
mod bus;
mod clock;
mod convolution;
mod decoder;
mod downsampler;
mod gains;
mod kernel;
mod limiter;
mod mixdown;
mod pan;
mod playhead;
mod resample;
mod reverb;
mod rustle;
mod scene;
mod schedule;
mod sends;
#[cfg(test)]
mod tests;
mod voices;

use std::sync::Arc;

use acoustics::{Acoustics, OverBudget};
pub(super) use anchor::FASTEST_FEET_M_PER_S;
use bus::CHUNK;
use clock::Clock;
use downsampler::{Downsampler, mix_rate_hz};
use limiter::Limiter;
use mixdown::Mixdown;
use playhead::Chunk;
use resample::Address;
use rustle::Rustle;
use scene::Emitter;
pub(super) use scene::{Scene, Shelf, Source};
use schedule::{Cue, Schedule};
use sends::Buses;
pub(super) use voices::Step;
use voices::Voices;

use super::config::Config;
use super::pose::{ListenerPose, MOST_LISTENERS};
use super::{CharacterId, Hrtf, Stats};
use crate::bank::Bank;
use crate::dsp::InstructionSet;
use crate::movement::Vector;

/// How many departures one pass over all sources serves.
const MOST_DEPARTED: usize = 256;
const MOST_CUED: usize = 2048;
/// Until a callback says otherwise.
const FIRST_RATE_HZ: u32 = 48_000;
/// A step that has waited this many chunks for its way through the level, some 100 ms, is skipped.
const MOST_WAITS: u8 = 40;

pub(super) struct Mixer {
    /// This callback's steps and their times. A game may send their gains and their listener after them.
    cued: Vec<(f64, Step)>,
    /// How many of them were there when each listener last moved.
    cued_before_listener: [usize; MOST_LISTENERS],
    /// There was room for the last step, so its layers may follow.
    has_scheduled_step: bool,
    schedule: Schedule,
    scene: Scene,
    pub acoustics: Acoustics,
    /// The last settings of characters whose slots have new owners, and whose steps may still sound.
    departed: Vec<(CharacterId, Emitter)>,
    voices: Voices,
    rustle: Option<Rustle>,
    buses: Box<Buses>,
    mixdown: Mixdown,
    chunk: Chunk,
    /// How much of the current chunk has been mixed down.
    consumed: usize,
    mix_clock: Clock,
    /// The highest rate of any take that it has been told to expect.
    takes_hz: u32,
    downsampler: Downsampler,
    limiter: Option<Limiter>,
    output_clock: Clock,
    last_frame: [f32; 2],
}

impl Mixer {
    pub fn new(config: &Config, bank: &Bank, hrtf: Arc<Hrtf>) -> Self {
        resample::band_limited::prepare();
        let set = InstructionSet::choose(config.portable_mixing);
        let rustle = (config.rustle_gain > 0.0).then(Rustle::new);
        Self {
            cued: Vec::with_capacity(MOST_CUED),
            cued_before_listener: [0; _],
            has_scheduled_step: false,
            schedule: Schedule::new(4 * config.max_characters + 1024),
            scene: Scene::new(config),
            acoustics: Acoustics::new(config.max_characters),
            departed: Vec::with_capacity(MOST_DEPARTED),
            voices: Voices::new(config.voices),
            takes_hz: bank.rate_hz().max(rustle.as_ref().map_or(0, Rustle::rate_hz)),
            rustle,
            buses: Box::new(Buses::SILENT),
            mixdown: Mixdown::new(hrtf),
            chunk: Chunk::new(set, FIRST_RATE_HZ),
            consumed: 0,
            mix_clock: Clock::at(0.0, FIRST_RATE_HZ),
            downsampler: Downsampler::new(set),
            limiter: config.limiter.then(Limiter::default),
            output_clock: Clock::at(0.0, FIRST_RATE_HZ),
            last_frame: [0.0; 2],
        }
    }

    /// Starts the clock at this frame, with a schedule that can grow.
    pub fn start_unbounded_at(&mut self, first_frame: i64, output_hz: u32) {
        self.set_rate(output_hz);
        self.output_clock.advance(first_frame);
        // Both clocks have a frame at time 0.
        let (product, output_hz) = (first_frame * i64::from(self.chunk.rate_hz), output_hz.into());
        self.mix_clock.advance(product.div_euclid(output_hz));
        self.consumed = product.div_euclid(output_hz).rem_euclid(CHUNK as i64) as usize;
        self.downsampler.shift(product.rem_euclid(output_hz) as f64 / output_hz as f64);
        self.schedule.let_grow();
    }

    /// The mix's rate follows its takes, so call this for each bank before any step of it is cued.
    pub fn expect_takes_of(&mut self, bank: &Bank) {
        self.takes_hz = self.takes_hz.max(bank.rate_hz());
    }

    /// The audio time of the next sample to be rendered.
    #[inline]
    pub fn now_s(&self) -> f64 {
        self.output_clock.now_s()
    }

    /// A silent source at this place. `ground_m` is how far its character has been carried, for one from frames.
    pub fn source(
        &self,
        who: CharacterId,
        position_m: Option<Vector>,
        ground_m: Option<Vector>,
    ) -> Source {
        // It takes on its character's settings later, with many others, whose cache misses overlap.
        let (emitter, anchor) = (Emitter::PLAIN, self.scene.audience.anchor(position_m, ground_m));
        Source {
            who,
            emitter,
            position_m,
            anchor,
            volume: 0.0,
            radius_m: 0.0,
            shelf: Shelf::FLAT,
            passage: None,
        }
    }

    pub fn is_local(&self, who: CharacterId) -> bool {
        self.scene.changed_emitter(who).is_some_and(|emitter| emitter.local)
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        self.scene.touch();
        &mut self.scene
    }

    pub fn change_emitter(&mut self, who: CharacterId, change: impl FnOnce(&mut Emitter)) {
        if let Some(departed) = self.scene_mut().change(who, change) {
            if self.departed.len() == MOST_DEPARTED {
                self.settle_departed();
            }
            self.departed.push(departed);
        }
    }

    /// Leaves those settings with their sounds.
    fn settle_departed(&mut self) {
        if self.departed.is_empty() {
            return;
        }
        self.departed.sort_unstable_by_key(|&(who, _)| who);
        let settle = |source: &mut Source| {
            if let Ok(index) = self.departed.binary_search_by_key(&source.who, |&(who, _)| who) {
                source.emitter = self.departed[index].1;
            }
        };
        self.schedule.change_sources(settle);
        self.voices
            .sources()
            .chain(self.cued.iter_mut().map(|(_, step)| &mut step.source))
            .chain(self.rustle.iter_mut().flat_map(Rustle::sources))
            .for_each(settle);
        self.departed.clear();
    }

    /// A step's layers follow it. What is in the past, as before a clip begins, is not played.
    pub fn cue_step(&mut self, start_s: f64, step: Step, stats: &mut Stats) {
        if self.cued.len() == MOST_CUED {
            self.schedule_cued_steps(stats);
        }
        if start_s >= self.now_s() {
            step.bank.take(step.take).into_iter().for_each(Address::prefetch_start_of);
            self.cued.push((start_s, step));
        }
    }

    /// Call it before the next sample is rendered.
    pub fn schedule_cued_steps(&mut self, stats: &mut Stats) {
        self.settle_departed();
        self.cued_before_listener = [0; _];
        for (start_s, mut step) in self.cued.drain(..) {
            self.scene.update(&mut step.source);
            step.pitch *= step.source.emitter.pitch;
            // Of steps on one sample the loudest start first, so that none starts only to be stolen.
            let priority = step.rank(self.scene.priority(&step.source));
            if !step.is_layer {
                self.has_scheduled_step = self.schedule.add(start_s, priority, Cue::Step(step));
                stats.skipped_steps += u64::from(!self.has_scheduled_step);
            } else if self.has_scheduled_step {
                let has_room = self.schedule.has_room_to_spare();
                stats.lost_layers +=
                    u64::from(!(has_room && self.schedule.add(start_s, priority, Cue::Step(step))));
            }
        }
    }

    pub fn cue_rustle(&mut self, start_s: f64, mut source: Source) {
        if start_s >= self.now_s() && self.schedule.has_room_to_spare() {
            self.scene.update(&mut source);
            self.schedule.add(start_s, 0.0, Cue::Rustle(source));
        }
    }

    pub fn cue_listener(&mut self, from_s: f64, index: usize, pose: Option<ListenerPose>) {
        let count = self.cued.len();
        let Some(before) = self.cued_before_listener.get_mut(index) else { return };
        let placed = self.scene.audience.follow(index, pose, self.output_clock.now_s().max(from_s));
        for (_, Step { source, .. }) in self.cued.iter_mut().skip(std::mem::replace(before, count))
        {
            self.scene.audience.pair(index, &mut source.anchor, source.position_m);
        }
        if from_s < self.now_s() {
            self.scene_mut().audience.place(index, placed);
        } else {
            self.schedule.add(from_s, f32::INFINITY, Cue::Listener(index, placed));
        }
    }

    pub fn set_hrtf(&mut self, hrtf: Arc<Hrtf>) {
        self.mixdown.decoder.set_hrtf(hrtf);
    }

    pub fn cue_carry(&mut self, from_s: f64, who: CharacterId, carried_m: Vector) {
        if from_s < self.now_s() {
            self.change_emitter(who, |emitter| emitter.carried_m = carried_m);
        } else {
            self.schedule.add(from_s, f32::INFINITY, Cue::Carry(who, carried_m));
        }
    }

    /// Brings forward what waits for a time after `from_s`.
    pub fn retime_after(&mut self, from_s: f64, earlier_s: impl Fn(f64) -> f64) {
        for (start_s, _) in self.cued.iter_mut().filter(|(start_s, _)| *start_s > from_s) {
            *start_s = earlier_s(*start_s).max(from_s);
        }
        self.schedule.retime_after(from_s, earlier_s);
    }

    pub fn ringing(&self) -> usize {
        self.voices.ringing()
    }

    pub fn is_idle(&self) -> bool {
        self.schedule.is_empty()
            && self.voices.is_empty()
            && self.buses.is_silent()
            && !self.mixdown.is_ringing()
            && self.downsampler.is_silent()
    }

    /// Lets this much time pass unheard, with all that was ringing or cued.
    pub fn skip(&mut self, seconds: f64, stats: &mut Stats) {
        self.mix_clock.skip(seconds);
        self.output_clock.skip(seconds);
        stats.skipped_steps += self.schedule.clear() as u64;
        self.voices.clear();
        self.rustle.iter_mut().for_each(Rustle::clear);
        self.buses.clear();
        self.mixdown.clear();
        self.downsampler.clear();
        self.last_frame = [0.0; 2];
    }

    pub fn render(&mut self, out: &mut [[f32; 2]], output_hz: u32, stats: &mut Stats) {
        self.set_rate(output_hz);
        let mut rest = self.downsampler.read(out);
        while self.downsampler.is_filtering() && !rest.is_empty() {
            let frames = &mut [[0.0; 2]; CHUNK][..self.downsampler.lacks_for(rest.len())];
            self.mix(frames, stats);
            self.downsampler.write(frames);
            rest = self.downsampler.read(rest);
        }
        self.mix(rest, stats);
        self.last_frame = out.last().copied().unwrap_or(self.last_frame);
        if let Some(limiter) = &mut self.limiter {
            limiter.apply(out, output_hz, stats);
        }
        self.output_clock.advance(out.len() as i64);
    }

    fn set_rate(&mut self, output_hz: u32) {
        let mix_hz = mix_rate_hz(self.takes_hz, output_hz);
        if (mix_hz, output_hz) != (self.mix_clock.rate_hz, self.output_clock.rate_hz) {
            self.chunk = Chunk::new(self.chunk.set, mix_hz);
            self.downsampler.set_rates(mix_hz, output_hz, self.last_frame);
            let ahead_s = self.downsampler.frames_ahead() / f64::from(mix_hz);
            self.mix_clock = Clock::at(self.now_s() + ahead_s, mix_hz);
            self.output_clock = Clock::at(self.now_s(), output_hz);
        }
    }

    fn mix(&mut self, mut out: &mut [[f32; 2]], stats: &mut Stats) {
        while !out.is_empty() {
            if self.consumed == 0 {
                self.begin_chunk();
            }
            let (piece, rest) = out.split_at_mut(out.len().min(CHUNK - self.consumed));
            self.fire_cues(piece.len(), stats);
            self.mixdown.read(&self.buses, self.consumed, piece, &self.chunk);
            self.consumed = (self.consumed + piece.len()) % CHUNK;
            self.mix_clock.advance(piece.len() as i64);
            out = rest;
        }
    }

    fn begin_chunk(&mut self) {
        self.mixdown.begin_chunk(&mut self.buses, &self.chunk);
        if self.acoustics.begin_chunk(&self.scene) {
            self.voices
                .reroute(|sources| self.acoustics.refresh(&self.scene, sources), &self.scene);
        }
        let changed = self.scene.take_touched().then_some(&self.scene);
        self.voices.mix(changed, &self.chunk, &mut self.buses);
        if let Some(rustle) = &mut self.rustle {
            rustle.mix(&self.scene, self.mix_clock.now_s(), &self.chunk, &mut self.buses);
        }
    }

    /// Acts on every cue whose nearest sample is among the next `frames`.
    fn fire_cues(&mut self, frames: usize, stats: &mut Stats) {
        let clock = self.mix_clock;
        while let Some((time_s, cue)) =
            self.schedule.take_if(|time_s| clock.frames_until(time_s) < frames as i64)
        {
            let rustle = self.rustle.iter_mut();
            match cue {
                Cue::Listener(index, placed) => self.scene_mut().audience.place(index, placed),
                Cue::Carry(who, carried_m) => self.cue_carry(f64::NEG_INFINITY, who, carried_m),
                Cue::Rustle(mut source) => {
                    source.passage = self.acoustics.of_last_step(&source);
                    rustle.for_each(|it| it.follow(source, time_s, &self.scene))
                }
                // Its delay is added only now, so that it is retimed with its step.
                Cue::Step(mut step) if step.delay_s > 0.0 => {
                    let start_s = time_s + f64::from(std::mem::take(&mut step.delay_s));
                    let is_layer = step.is_layer;
                    let is_lost = !self.schedule.add(start_s, f32::MIN, Cue::Step(step));
                    *stats.losses(is_layer) += u64::from(is_lost);
                }
                Cue::Step(mut step) => {
                    if self.acoustics.is_on() && self.enter_level(&mut step).is_err() {
                        self.put_off(step, time_s, stats);
                        continue;
                    }
                    let first_frame = self.consumed + clock.frames_until(time_s) as usize;
                    let Self { voices, scene, chunk, buses, .. } = self;
                    voices.start(step, first_frame, scene, chunk, buses, stats);
                }
            }
        }
    }

    #[inline(never)]
    fn enter_level(&mut self, step: &mut Step) -> Result<(), OverBudget> {
        self.scene.update(&mut step.source);
        let passage = self.acoustics.of_new_step(step, &self.scene)?;
        let room = step.source.passage.insert(passage).room;
        if let Some(gains) = self.scene.place(&step.source).reverb() {
            self.mixdown.reverb.expect(gains.loudest(), room.reverb_s());
        }
        Ok(())
    }

    /// Until the next chunk: better a little late than from the wrong side of a wall.
    #[cold]
    fn put_off(&mut self, mut step: Step, time_s: f64, stats: &mut Stats) {
        let later_s = time_s + CHUNK as f64 / f64::from(self.chunk.rate_hz);
        let (priority, is_layer) = (step.rank(self.scene.priority(&step.source)), step.is_layer);
        step.waits += 1;
        stats.late_steps += u64::from(step.waits == 1 && !is_layer);
        if step.waits > MOST_WAITS || !self.schedule.add(later_s, priority, Cue::Step(step)) {
            *(if is_layer { &mut stats.lost_layers } else { &mut stats.skipped_steps }) += 1;
        }
    }
}
