//! Acts on each message from the game: above all, runs the rules on frames.

use std::sync::Arc;

use super::character::Character;
use super::clock::{Arrival, Clock};
use super::scheduler::{Decided, Scheduler};
use crate::engine::CharacterId;
use crate::engine::channel::Sender;
use crate::engine::message::{BareFrame, CharacterSetting, Message};
use crate::engine::stats::Shared;
use crate::movement::{Frame, Tick};
use crate::rules::{Event, Outcome, Rules};

/// Until a character's second frame shows its frame rate.
const GUESSED_FRAME_S: f64 = 1.0 / 60.0;
const BATCH_EVENTS: usize = 1024;

pub(in crate::engine) struct Dispatcher {
    pub scheduler: Scheduler,
    pub shared: Arc<Shared>,
    characters: Vec<Character>,
    /// The events of this callback's messages. They are cued together, once a backlog can be told.
    batch: Vec<Decided>,
    to_game: Sender<(CharacterId, Event)>,
    real_s_per_game_s: f64,
    /// Rises whenever game time and audio time part ways for everyone.
    epoch: u64,
}

impl Dispatcher {
    pub fn new(
        scheduler: Scheduler,
        to_game: Sender<(CharacterId, Event)>,
        shared: Arc<Shared>,
    ) -> Self {
        let config = &scheduler.config;
        Self {
            characters: (0..config.max_characters).map(|_| Character::new(None, config)).collect(),
            batch: Vec::with_capacity(BATCH_EVENTS),
            real_s_per_game_s: 1.0,
            epoch: 0,
            scheduler,
            shared,
            to_game,
        }
    }

    /// Goes past `max_characters`. It allocates, so it is not for an audio thread.
    pub fn make_room_for(&mut self, who: CharacterId) {
        let Scheduler { config, mixer, .. } = &mut self.scheduler;
        if self.characters.len() <= who.slot() {
            self.characters.resize_with(who.slot() + 1, || Character::new(None, config));
            mixer.scene_mut().make_room_for(who);
        }
    }

    /// The host is not playing: drop what would otherwise pile up and burst out later.
    pub fn fall_silent(&mut self) {
        self.scheduler.mixer.skip(self.scheduler.buffer_s);
        self.epoch += 1;
    }

    pub fn cue_batch(&mut self) {
        for decided in self.batch.drain(..) {
            self.scheduler.cue(&mut self.characters[decided.who.slot()], &decided);
        }
    }

    pub fn handle(&mut self, message: &Message) {
        match *message {
            Message::Frame(who, ref frame) if self.admit(who) => self.take_frame(who, frame),
            Message::Surface(who, surface) if self.admit(who) => {
                self.characters[who.slot()].new_surface = Some(surface)
            }
            Message::Play(who, ref event) if self.admit(who) => self.take_event(who, event),
            Message::Character(who, ref setting) if self.admit(who) => self.set(who, setting),
            Message::Frame(..)
            | Message::Surface(..)
            | Message::Play(..)
            | Message::Character(..) => {}
            Message::Listener(from_s, pose) => self.scheduler.mixer.cue_listener(from_s, pose),
            Message::Rules(ref rules) => self.scheduler.rules = rules.clone(),
            Message::Bank(ref bank) => {
                self.cue_batch();
                self.scheduler.bank = bank.clone();
            }
            Message::LocalGain(gain) => self.scheduler.mixer.scene_mut().local_gain = gain,
            Message::OthersGain(gain) => self.scheduler.mixer.scene_mut().others_gain = gain,
            Message::TimeScale(scale) => {
                let before =
                    std::mem::replace(&mut self.real_s_per_game_s, f64::from(scale).recip());
                self.epoch += u64::from(before != self.real_s_per_game_s);
            }
        }
    }

    /// Makes `characters[who.slot()]` this character, if there is such a slot.
    #[inline]
    fn admit(&mut self, who: CharacterId) -> bool {
        let Some(character) = self.characters.get_mut(who.slot()) else { return false };
        if character.id != Some(who) {
            self.replace_with(who);
        } else if character.epoch != self.epoch {
            character.epoch = self.epoch;
            character.clock.unlock();
        }
        true
    }

    #[cold]
    fn replace_with(&mut self, who: CharacterId) {
        if self.characters[who.slot()].id.is_some() {
            // The character who left may have steps in the batch.
            self.cue_batch();
        }
        self.characters[who.slot()] =
            Character { epoch: self.epoch, ..Character::new(Some(who), &self.scheduler.config) };
    }

    fn set(&mut self, who: CharacterId, setting: &CharacterSetting) {
        let character = &mut self.characters[who.slot()];
        let scene = self.scheduler.mixer.scene_mut();
        match *setting {
            CharacterSetting::Rules(ref rules) => character.rules.clone_from(rules),
            CharacterSetting::Pitch(pitch) => character.pitch = pitch,
            CharacterSetting::Local(local) => scene.change(who, |it| it.local = local),
            CharacterSetting::Gain(gain) => scene.change(who, |it| it.gain = gain),
            CharacterSetting::Occlusion(amount) => scene.change(who, |it| it.occlusion = amount),
            CharacterSetting::FixedOffset(offset_s) => character.clock = Clock::Fixed(offset_s),
        }
    }

    fn take_frame(&mut self, who: CharacterId, bare: &BareFrame) {
        let (character, scheduler) = (&mut self.characters[who.slot()], &mut self.scheduler);
        let mut frame = bare.to_frame();
        if bare.names_surface && character.new_surface.is_some() {
            frame.surface = character.new_surface;
        }
        let rules = character.rules.as_deref().unwrap_or(&scheduler.rules);
        let was_noisy = character.walker.is_making_noise();
        let mut outcome = Outcome::empty();
        if !frame.has_motion() {
            return self.take_plant(who, &frame);
        }
        let Some(tick) = character.walker.advance_into(rules, &frame, &mut outcome) else { return };
        if frame.surface.is_some() {
            character.new_surface = None;
        }
        if tick.is_first() {
            character.clock.unlock();
        }
        character.newest_frame = Some(tick.now.time);
        let game_time = tick.now.time.seconds() * self.real_s_per_game_s;
        let reach = reach_s(rules, &tick, self.real_s_per_game_s);
        let (now, buffer) = (scheduler.mixer.now_s(), scheduler.buffer_s);
        character.clock.observe(Arrival { now, game_time, reach, buffer });
        if scheduler.config.rustle_gain > 0.0 {
            let local = scheduler.mixer.scene().emitter(who).local;
            let position = tick.tracker.position;
            if let Some(level) = character.rustle.update(rules, &tick, &outcome, local) {
                scheduler.cue_rustle((who, character), level, position, game_time);
            }
        }
        if character.walker.is_making_noise() != was_noisy {
            self.shared.set_noisy(who, !was_noisy);
        }
        if !outcome.is_uneventful() {
            self.announce(who, &outcome);
        }
    }

    #[cold]
    fn take_plant(&mut self, who: CharacterId, frame: &Frame) {
        let (character, scheduler) = (&mut self.characters[who.slot()], &self.scheduler);
        let mut outcome = Outcome::empty();
        let rules = character.rules.as_deref().unwrap_or(&scheduler.rules);
        character.walker.plant_into(rules, frame, &mut outcome);
        if outcome.is_ignored() {
            return;
        }
        character.new_surface.take_if(|_| frame.surface.is_some());
        character.newest_frame = Some(frame.time());
        let (now, buffer) = (scheduler.mixer.now_s(), scheduler.buffer_s);
        let game_time = frame.time_s * self.real_s_per_game_s;
        character.clock.observe(Arrival { now, game_time, reach: 0.0, buffer });
        self.shared.set_noisy(who, character.walker.is_making_noise());
        self.announce(who, &outcome);
    }

    fn announce(&mut self, who: CharacterId, outcome: &Outcome) {
        for event in outcome.events() {
            self.scheduler.stats.dropped_events +=
                u64::from(self.to_game.send((who, event)).is_err());
            self.add_to_batch(who, &event);
        }
    }

    fn take_event(&mut self, who: CharacterId, event: &Event) {
        let (character, scheduler) = (&mut self.characters[who.slot()], &self.scheduler);
        let (now, buffer) = (scheduler.mixer.now_s(), scheduler.buffer_s);
        let gap = character.rules.as_ref().unwrap_or(&scheduler.rules).minimum_gap();
        if character.recent.contains(event, gap, now) {
            return;
        }
        // With no frames to go by, the events themselves show the network's jitter.
        if character.newest_frame.is_none() {
            let game_time = event.time_s() * self.real_s_per_game_s;
            character.clock.observe(Arrival { now, game_time, reach: 0.0, buffer });
        }
        self.add_to_batch(who, event);
    }

    fn add_to_batch(&mut self, who: CharacterId, event: &Event) {
        if self.batch.len() == self.batch.capacity() {
            self.cue_batch();
        }
        let character = &mut self.characters[who.slot()];
        character.recent.remember(event, self.scheduler.mixer.now_s());
        let steady_s = character.clock.place(event.time_s() * self.real_s_per_game_s);
        self.batch.push(Decided { who, event: *event, steady_s });
    }
}

/// How far before a frame, in real seconds, its steps can lie.
fn reach_s(rules: &Rules, tick: &Tick, real_s_per_game_s: f64) -> f64 {
    if !rules.exact_step_times() || rules.trigger().is_by_plant() {
        0.0
    } else if tick.is_first() {
        GUESSED_FRAME_S
    } else {
        f64::from(tick.dt_s().min(rules.backdate_at_most_ms() * 1e-3)) * real_s_per_game_s
    }
}
