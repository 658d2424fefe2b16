//! Acts on each message from the game: above all, runs the rules on frames.

use std::sync::Arc;

use super::character::Character;
use super::clock::Arrival;
use super::cueing::Decided;
use crate::bank::Bank;
use crate::engine::builder::Config;
use crate::engine::channel::Sender;
use crate::engine::message::{BareFrame, CharacterSetting, Message};
use crate::engine::mixer::Mixer;
use crate::engine::stats::Shared;
use crate::engine::{CharacterId, Stats};
use crate::movement::Tick;
use crate::rules::{Event, Outcome, Rules};

/// Until a character's second frame shows its frame rate.
const GUESSED_FRAME_S: f64 = 1.0 / 60.0;
/// For a host that asks for messages to be taken before it has ever said how long its buffers are.
const GUESSED_BUFFER_S: f64 = 128.0 / 48_000.0;
const BATCH_EVENTS: usize = 1024;

pub(super) struct Director {
    pub config: Config,
    pub cast: Vec<Character>,
    pub mixer: Mixer,
    pub stats: Stats,
    pub shared: Arc<Shared>,
    /// The length of the last callback.
    pub buffer_s: f64,
    pub rules: Arc<Rules>,
    pub bank: Arc<Bank>,
    /// The events of this callback's messages. They are cued together, once a backlog can be told.
    pub batch: Vec<Decided>,
    to_game: Sender<(CharacterId, Event)>,
    real_s_per_game_s: f64,
    /// Rises whenever game time and audio time part ways for everyone.
    epoch: u64,
}

impl Director {
    pub fn new(
        config: Config,
        rules: Arc<Rules>,
        bank: Arc<Bank>,
        to_game: Sender<(CharacterId, Event)>,
        shared: Arc<Shared>,
    ) -> Self {
        Self {
            cast: (0..config.max_characters).map(|_| Character::new(None, &config)).collect(),
            mixer: Mixer::new(&config),
            stats: Stats::default(),
            buffer_s: GUESSED_BUFFER_S,
            batch: Vec::with_capacity(BATCH_EVENTS),
            real_s_per_game_s: 1.0,
            epoch: 0,
            config,
            shared,
            rules,
            bank,
            to_game,
        }
    }

    /// The host is not playing: drop what would otherwise pile up and burst out later.
    #[cfg(feature = "kira-0_12")]
    pub fn fall_silent(&mut self) {
        self.mixer.skip(self.buffer_s);
        self.epoch += 1;
    }

    pub fn handle(&mut self, message: &Message) {
        match *message {
            Message::Frame(who, ref frame) if self.admit(who) => self.take_frame(who, frame),
            Message::Surface(who, surface) if self.admit(who) => {
                self.cast[who.slot()].new_surface = Some(surface)
            }
            Message::Play(who, ref event) if self.admit(who) => self.take_event(who, event),
            Message::Character(who, ref setting) if self.admit(who) => self.set(who, setting),
            Message::Frame(..)
            | Message::Surface(..)
            | Message::Play(..)
            | Message::Character(..) => {}
            Message::Listener(from_s, ear) => self.mixer.cue_ear(from_s, ear),
            Message::Rules(ref rules) => self.rules = rules.clone(),
            Message::Bank(ref bank) => {
                self.cue_batch();
                self.bank = bank.clone();
            }
            Message::LocalGain(gain) => self.mixer.scene_mut().local_gain = gain,
            Message::OthersGain(gain) => self.mixer.scene_mut().others_gain = gain,
            Message::TimeScale(scale) => {
                let before =
                    std::mem::replace(&mut self.real_s_per_game_s, f64::from(scale).recip());
                self.epoch += u64::from(before != self.real_s_per_game_s);
            }
        }
    }

    /// Makes `cast[who.slot()]` this character, if there is such a slot.
    #[inline]
    fn admit(&mut self, who: CharacterId) -> bool {
        let Some(character) = self.cast.get_mut(who.slot()) else { return false };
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
        if self.cast[who.slot()].id.is_some() {
            // The character who left may have steps in the batch.
            self.cue_batch();
        }
        self.cast[who.slot()] =
            Character { epoch: self.epoch, ..Character::new(Some(who), &self.config) };
    }

    fn set(&mut self, who: CharacterId, setting: &CharacterSetting) {
        let (character, scene) = (&mut self.cast[who.slot()], self.mixer.scene_mut());
        match *setting {
            CharacterSetting::Rules(ref rules) => character.rules.clone_from(rules),
            CharacterSetting::Pitch(pitch) => character.pitch = pitch,
            CharacterSetting::Local(local) => scene.change(who, |emitter| emitter.local = local),
            CharacterSetting::Gain(gain) => scene.change(who, |emitter| emitter.gain = gain),
            CharacterSetting::Occlusion(amount) => {
                scene.change(who, |emitter| emitter.occlusion = amount)
            }
            #[cfg(feature = "offline")]
            CharacterSetting::FixedOffset(offset_s) => {
                character.clock = super::clock::Clock::Fixed(offset_s)
            }
        }
    }

    fn take_frame(&mut self, who: CharacterId, bare: &BareFrame) {
        let character = &mut self.cast[who.slot()];
        let mut frame = bare.to_frame();
        if bare.names_surface && character.new_surface.is_some() {
            frame.surface = character.new_surface;
        }
        let rules = character.rules.as_deref().unwrap_or(&self.rules);
        let was_noisy = character.walker.is_making_noise();
        let mut outcome = Outcome::empty();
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
        character.clock.observe(Arrival {
            now: self.mixer.now_s(),
            game_time,
            reach,
            buffer: self.buffer_s,
        });
        if self.config.rustle_gain > 0.0 {
            let (local, position) = (self.mixer.scene().emitter(who).local, tick.tracker.position);
            if let Some(level) = character.rustle.update(rules, &tick, &outcome, local) {
                self.cue_rustle(who, level, position, game_time);
            }
        }
        if self.cast[who.slot()].walker.is_making_noise() != was_noisy {
            self.shared.set_noisy(who, !was_noisy);
        }
        if !outcome.is_uneventful() {
            self.announce(who, &outcome);
        }
    }

    fn announce(&mut self, who: CharacterId, outcome: &Outcome) {
        for event in outcome.events() {
            self.stats.dropped_events += u64::from(self.to_game.send((who, event)).is_err());
            self.add_to_batch(who, &event);
        }
    }

    fn take_event(&mut self, who: CharacterId, event: &Event) {
        let character = &mut self.cast[who.slot()];
        let (now, gap) =
            (self.mixer.now_s(), character.rules.as_ref().unwrap_or(&self.rules).minimum_gap());
        if character.recent.contains(event, gap, now) {
            return;
        }
        // With no frames to go by, the events themselves show the network's jitter.
        if character.newest_frame.is_none() {
            let game_time = event.time_s() * self.real_s_per_game_s;
            character.clock.observe(Arrival { now, game_time, reach: 0.0, buffer: self.buffer_s });
        }
        self.add_to_batch(who, event);
    }

    fn add_to_batch(&mut self, who: CharacterId, event: &Event) {
        if self.batch.len() == self.batch.capacity() {
            self.cue_batch();
        }
        let character = &mut self.cast[who.slot()];
        character.recent.remember(event, self.mixer.now_s());
        let on_the_beat_s = character.clock.place(event.time_s() * self.real_s_per_game_s);
        self.batch.push(Decided { who, event: *event, on_the_beat_s });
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
