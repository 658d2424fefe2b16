//! Acts on each message from the game: above all, runs the rules on frames.

use std::sync::Arc;

use super::character::{Character, Upcoming};
use super::event_clock::Place;
use super::frame_clock::{Correction, FrameClock, FrameTime, GUESSED_FRAME_S};
use super::recent::Delivery;
use super::scheduler::{Decided, Scheduler};
use crate::engine::CharacterId;
use crate::engine::channel::{Room, Sender};
use crate::engine::config::STALE_AFTER_S;
use crate::engine::message::{BareFrame, CharacterSetting, Message};
use crate::engine::mixer::carried_m;
use crate::engine::pose::MOST_LISTENERS;
use crate::engine::stats::Shared;
use crate::movement::{Frame, Tick};
use crate::rules::{Event, Outcome, Reason, Rules};

const BATCH_EVENTS: usize = 1024;

pub(in crate::engine) struct Dispatcher {
    pub scheduler: Scheduler,
    pub shared: Arc<Shared>,
    characters: Vec<Character>,
    /// The events of this callback's messages. They are cued together, once a backlog can be told.
    batch: Vec<Decided>,
    /// How many of them were there when each listener last moved.
    batch_before_listener: [usize; MOST_LISTENERS],
    to_game: Sender<(CharacterId, Event)>,
    /// The place in the queue of the message in hand.
    pub message_number: u64,
    /// Messages up to this number waited through a stall, whoever they are about.
    pub stalled_until: u64,
    /// Characters who appear together share one correction.
    corrected_from_s: f64,
    /// Rises whenever game time and audio time part ways for everyone.
    epoch: u64,
    /// Follows `begin_tick`, for every character's played events.
    tick_clock: FrameClock,
    /// Whose frame came last.
    last_slot: usize,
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
            batch_before_listener: [0; _],
            message_number: 0,
            stalled_until: 0,
            corrected_from_s: f64::NEG_INFINITY,
            epoch: 0,
            tick_clock: FrameClock::default(),
            last_slot: 0,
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
        let Scheduler { mixer, stats, now, .. } = &mut self.scheduler;
        mixer.skip(now.buffer_s, stats);
        self.epoch += 1;
        self.tick_clock.unlock();
    }

    pub fn cue_batch(&mut self) {
        for decided in self.batch.drain(..) {
            self.scheduler.cue(&mut self.characters[decided.who.slot()], &decided);
        }
        self.batch_before_listener = [0; _];
    }

    pub fn handle(&mut self, message: &Message) {
        match *message {
            Message::Frame(who, ref frame) if self.admit(who) => self.take_frame(who, frame),
            Message::Surface(who, surface) if self.admit(who) => {
                self.characters[who.slot()].new_surface = Some(surface)
            }
            Message::Surroundings(who, surroundings) if self.admit(who) => {
                self.characters[who.slot()].surroundings = surroundings
            }
            Message::Play(who, ref event) if self.admit(who) => self.take_event(who, event),
            Message::Character(who, ref setting) if self.admit(who) => self.set(who, setting),
            Message::Frame(..)
            | Message::Surface(..)
            | Message::Surroundings(..)
            | Message::Play(..)
            | Message::Character(..) => {}
            Message::Listener { index, from_s, pose } => {
                let Some(before) = self.batch_before_listener.get_mut(index) else { return };
                let since = std::mem::replace(before, self.batch.len());
                self.scheduler.move_listener(from_s, index, pose, &mut self.batch[since..]);
            }
            Message::Tick { time_s, length_s } => {
                let length_s = length_s.min(STALE_AFTER_S);
                let tick = FrameTime { time_s, length_s, reach_s: length_s };
                // The length is given, so there is no guess to correct.
                let _ = self.tick_clock.observe(tick, &self.scheduler.now);
            }
            Message::Rules(ref rules) => self.scheduler.rules = rules.clone(),
            Message::Bank(ref bank) => {
                self.cue_batch();
                self.scheduler.mixer.expect_takes_of(bank);
                self.scheduler.bank = bank.clone();
            }
            Message::Spatial(spatial) => self.scheduler.mixer.scene_mut().spatial = spatial,
            Message::Hrtf(ref hrtf) => self.scheduler.mixer.set_hrtf(hrtf.clone()),
            Message::LocalGain(gain) => self.scheduler.mixer.scene_mut().local_gain = gain,
            Message::OthersGain(gain) => self.scheduler.mixer.scene_mut().others_gain = gain,
            Message::TimeScale(scale) => {
                if self.scheduler.ends_slow_motion(scale) {
                    self.cue_batch();
                }
                self.scheduler.set_time_scale(scale);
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
            character.frame_clock.unlock();
            character.event_clock.unlock();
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
        let mixer = &mut self.scheduler.mixer;
        match *setting {
            CharacterSetting::Rules(ref rules) => character.rules.clone_from(rules),
            CharacterSetting::Bank(ref bank) => {
                bank.iter().for_each(|bank| mixer.expect_takes_of(bank));
                if character.bank.as_ref().map(Arc::as_ptr) != bank.as_ref().map(Arc::as_ptr) {
                    // Steps that were decided before keep their sounds.
                    self.cue_batch();
                    self.characters[who.slot()].bank.clone_from(bank);
                }
            }
            CharacterSetting::Pitch(pitch) => character.pitch = pitch,
            CharacterSetting::Local(local) => mixer.change_emitter(who, |it| it.local = local),
            CharacterSetting::Gain(gain) => mixer.change_emitter(who, |it| it.gain = gain),
            CharacterSetting::Occlusion(amount) => {
                mixer.change_emitter(who, |it| it.occlusion = amount)
            }
            CharacterSetting::FixedOffset(offset_s) => character.frame_clock.fix(offset_s),
        }
    }

    /// Guesses whose frame is next, and learns who came before.
    #[inline]
    fn one_after(&mut self, who: CharacterId) -> Upcoming {
        let last_slot = std::mem::replace(&mut self.last_slot, who.slot());
        self.characters[last_slot].next_slot = who.slot();
        Upcoming::of(&self.characters[self.characters[who.slot()].next_slot])
    }

    fn take_frame(&mut self, who: CharacterId, bare: &BareFrame) {
        let next = self.one_after(who);
        next.prefetch_third(0);
        let (character, scheduler) = (&mut self.characters[who.slot()], &mut self.scheduler);
        let mut frame = bare.to_frame();
        if bare.names_surface && character.new_surface.is_some() {
            frame.surface = character.new_surface;
        }
        let rules = character.rules.as_deref().unwrap_or(&scheduler.rules);
        let was_noisy = character.walker.is_making_noise();
        let last_position = character.walker.tracker.position;
        let mut outcome = Outcome::empty();
        if !frame.has_motion() {
            return self.take_plant(who, &frame);
        }
        let Some(tick) = character.walker.advance_into(rules, &frame, &mut outcome) else { return };
        next.prefetch_third(1);
        if frame.surface.is_some() {
            character.new_surface = None;
        }
        if tick.is_first() {
            character.frame_clock.unlock();
        }
        let time = frame_time(rules, &tick);
        let correction = character.frame_clock.observe(time, &scheduler.now);
        let carried_m = carried_m(&frame, last_position, &tick);
        let mut rustle = None;
        if scheduler.config.rustle_gain > 0.0 {
            let local = scheduler.mixer.scene().emitter(who).local;
            rustle = character.rustle.update(rules, &tick, &outcome, local);
        }
        if tick.restarted {
            character.restart(&scheduler.now);
        }
        if !frame.water.is_dry() || character.is_soaked_by_surface(&scheduler.config) {
            character.soles.soak(frame.time_s);
        }
        if character.walker.is_making_noise() != was_noisy {
            self.shared.set_noisy(who, !was_noisy);
        }
        if let Some(carried_m) = carried_m {
            scheduler.carry((who, character), carried_m, time.time_s);
        }
        if let Some(correction) = correction {
            self.correct(correction);
        }
        if let Some(level) = rustle.filter(|_| !self.waited_through_a_stall(who)) {
            self.scheduler.cue_rustle((who, &self.characters[who.slot()]), level, time.time_s);
        }
        next.prefetch_third(2);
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
        if outcome.decisions().any(|decision| decision.reason() == Reason::Restart) {
            character.frame_clock.unlock();
            character.restart(&scheduler.now);
        }
        if character.is_soaked_by_surface(&scheduler.config) {
            character.soles.soak(frame.time_s);
        }
        let time = FrameTime { time_s: frame.time().seconds(), length_s: 0.0, reach_s: 0.0 };
        // A plant's time is exact, so there is no guess to correct.
        let _ = character.frame_clock.observe(time, &scheduler.now);
        self.shared.set_noisy(who, character.walker.is_making_noise());
        self.announce(who, &outcome);
    }

    #[cold]
    fn correct(&mut self, Correction { from_s, to_s }: Correction) {
        let is_at = |a_s: f64, b_s: f64| (a_s - b_s).abs() < 1e-9;
        if !is_at(std::mem::replace(&mut self.corrected_from_s, from_s), from_s) {
            self.cue_batch();
            let Scheduler { mixer, now, .. } = &mut self.scheduler;
            mixer.retime_after(now.audio_s, |at_s| if is_at(at_s, from_s) { to_s } else { at_s });
        }
    }

    fn announce(&mut self, who: CharacterId, outcome: &Outcome) {
        for event in outcome.events() {
            let (character, scheduler) = (&mut self.characters[who.slot()], &mut self.scheduler);
            character.prefetch_for_a_step();
            let room = Room::for_local(scheduler.mixer.scene().emitter(who).local);
            scheduler.stats.dropped_events +=
                u64::from(self.to_game.send((who, event), room).is_err());
            let rules = character.rules.as_deref().unwrap_or(&scheduler.rules);
            if !character.recent.decide(&event, rules, &scheduler.now) {
                scheduler.stats.repeated_steps += 1;
                continue;
            }
            let steady_s = character.frame_clock.place(event.time_s(), &scheduler.now);
            let anchor = scheduler.anchor(event.position, Some(character.carried_m));
            let place = Place { steady_s, is_late: false };
            let decided = Decided::new((who, character), event, place, anchor, &scheduler.config);
            self.add_to_batch(decided);
        }
    }

    fn take_event(&mut self, who: CharacterId, event: &Event) {
        let (character, scheduler) = (&mut self.characters[who.slot()], &mut self.scheduler);
        character.prefetch_for_a_step();
        let (now, time_s) = (&scheduler.now, event.time_s());
        let rules = character.rules.as_deref().unwrap_or(&scheduler.rules);
        match character.recent.deliver(event, rules, now) {
            Delivery::Repeat => return scheduler.stats.repeated_steps += 1,
            Delivery::First => character.event_clock.unlock(),
            Delivery::New => {}
        }
        let frame_clock = &character.frame_clock;
        let place = match frame_clock.is_fixed() {
            true => Place { steady_s: frame_clock.place(time_s, now), is_late: false },
            false if !scheduler.config.timing.keeps_rhythm() => Place::default(),
            false if self.tick_clock.spans(time_s) => {
                self.tick_clock.has_stepped = true;
                Place { steady_s: self.tick_clock.place(time_s, now), is_late: false }
            }
            false => {
                character.event_clock.place(time_s, frame_clock.place_if_in_step(time_s, now), now)
            }
        };
        let anchor = scheduler.anchor(event.position, None);
        let decided = Decided::new((who, character), *event, place, anchor, &scheduler.config);
        self.add_to_batch(decided);
    }

    fn add_to_batch(&mut self, decided: Decided) {
        if self.waited_through_a_stall(decided.who) {
            return self.scheduler.stats.skipped_steps += 1;
        }
        self.characters[decided.who.slot()].frame_clock.has_stepped = true;
        if self.batch.len() == self.batch.capacity() {
            self.cue_batch();
        }
        self.batch.push(decided);
    }

    /// Then nothing tells how old the message in hand is.
    fn waited_through_a_stall(&self, who: CharacterId) -> bool {
        self.message_number <= self.stalled_until.max(self.shared.stalled_until(who))
            && !self.characters[who.slot()].frame_clock.is_fixed()
    }
}

fn frame_time(rules: &Rules, tick: &Tick) -> FrameTime {
    let (dt_s, backdate_s) =
        (f64::from(tick.dt_s()), f64::from(rules.backdate_at_most_ms() * 1e-3));
    // A long frame is a hitch, a leap or a rest, and no sign of the frame rate.
    let length_s = match tick.is_first() || dt_s > STALE_AFTER_S {
        true => GUESSED_FRAME_S,
        false => dt_s.min(backdate_s.max(GUESSED_FRAME_S)),
    };
    let backdates = rules.exact_step_times() && !rules.trigger().is_by_plant();
    let reach_s = if backdates { length_s.min(backdate_s) } else { 0.0 };
    FrameTime { time_s: tick.now.time.seconds(), length_s, reach_s }
}
