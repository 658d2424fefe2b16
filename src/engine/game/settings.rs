//! Changing the sound while the game runs.

use std::ops::RangeInclusive;

use super::{Engine, SendError};
use crate::bank::Bank;
use crate::engine::channel::Priority;
use crate::engine::config::GAIN;
use crate::engine::message::{CharacterSetting, Setting};
use crate::engine::timing::StallWatch;
use crate::engine::{CharacterId, Hrtf, Listener, Spatial};
use crate::level::{Level, Room};
use crate::movement::Surroundings;
use crate::rules::Rules;

/// Settings take effect in order with the frames. If the queue is full, the latest value of each still arrives.
impl Engine {
    /// Moves the listener; steps that are ringing follow. With none, every step is centred and at full volume.
    pub fn set_listener(&mut self, listener: impl Into<Option<Listener>>) -> Result<(), SendError> {
        self.set_nth_listener(0, listener)
    }

    /// Moves or removes one listener of a split screen. They count from 0, which is
    /// [`Engine::set_listener`]'s, to below [`Listener::MAX_COUNT`].
    ///
    /// A step is heard once, as its nearest listener hears it.
    pub fn set_nth_listener(
        &mut self,
        index: usize,
        listener: impl Into<Option<Listener>>,
    ) -> Result<(), SendError> {
        self.set_listener_from(f64::NEG_INFINITY, index, listener.into())
    }

    pub(in crate::engine) fn set_listener_from(
        &mut self,
        from_s: f64,
        index: usize,
        listener: Option<Listener>,
    ) -> Result<(), SendError> {
        if index >= Listener::MAX_COUNT {
            return Err(SendError::OutOfRange("the listener's index"));
        }
        let pose = listener.map(|listener| listener.to_pose(self.config.world)).transpose()?;
        self.set(Setting::Listener { index, from_s, pose })
    }

    /// Switches between stereo and binaural sound. Steps that are ringing fade across.
    pub fn set_spatial(&mut self, spatial: Spatial) -> Result<(), SendError> {
        self.set(Setting::Spatial(spatial))
    }

    /// Swaps the head that binaural sound is heard through. Steps that are ringing fade across.
    pub fn set_hrtf(&mut self, hrtf: &Hrtf) -> Result<(), SendError> {
        let hrtf = self.pool.keep_hrtf(hrtf);
        self.set(Setting::Hrtf(hrtf))
    }

    /// Plays each step through this level: from where its way arrives, at its loss, and with its
    /// room's ring. Steps that are ringing follow. Call it again when a door or a part has changed.
    pub fn set_level(&mut self, level: Option<&Level>) -> Result<(), SendError> {
        if level.is_some_and(|level| level.world() != self.config.world) {
            return Err(SendError::OtherWorld);
        }
        let level = level.map(|level| self.pool.keep_level(level));
        self.set(Setting::Level(level))
    }

    /// Makes the next steps ring in this room, wherever they are. With `None` a level's rooms ring,
    /// or with no level nothing does.
    pub fn set_room(&mut self, room: impl Into<Option<Room>>) -> Result<(), SendError> {
        let room = room.into();
        if let Some(room) = room {
            checked("the room's reverb time", room.reverb_s(), 0.0..=Room::LONGEST_REVERB_S)?;
            checked("the room's gain", room.gain(), GAIN)?;
        }
        self.set(Setting::Room(room))
    }

    /// Marks a player's own character, of which a split screen has several. It is centred, has the
    /// local gain, and never loses its voice or its place in a queue to others.
    pub fn set_local(&mut self, who: CharacterId, local: bool) -> Result<(), SendError> {
        self.roster.member(who)?.priority = Priority::of_character(local);
        self.set_for(who, CharacterSetting::Local(local))
    }

    /// A linear gain for local characters, from 0 to 16.
    pub fn set_local_gain(&mut self, gain: f32) -> Result<(), SendError> {
        self.set(Setting::LocalGain(checked("gain", gain, GAIN)?))
    }

    /// A linear gain for all other characters, from 0 to 16.
    pub fn set_others_gain(&mut self, gain: f32) -> Result<(), SendError> {
        self.set(Setting::OthersGain(checked("gain", gain, GAIN)?))
    }

    /// One character's linear gain, from 0 to 16. Its events keep their volume and hearing radius.
    pub fn set_gain(&mut self, who: CharacterId, gain: f32) -> Result<(), SendError> {
        self.set_for(who, CharacterSetting::Gain(checked("gain", gain, GAIN)?))
    }

    /// One character's playback rate for its next steps, from 0.25 to 4: under 1 is heavier.
    pub fn set_pitch(&mut self, who: CharacterId, ratio: f32) -> Result<(), SendError> {
        self.set_for(who, CharacterSetting::Pitch(checked("pitch", ratio, 0.25..=4.0)?))
    }

    /// How hidden one character is: from 0, in the open, to 1, behind a wall, where it is dull and 18 dB softer.
    pub fn set_occlusion(&mut self, who: CharacterId, amount: f32) -> Result<(), SendError> {
        self.set_for(who, CharacterSetting::Occlusion(checked("occlusion", amount, 0.0..=1.0)?))
    }

    /// What is around a character whose events are [played](Engine::play), since events do not carry that.
    /// Frames that are sent bring their own.
    pub fn set_surroundings(
        &mut self,
        who: CharacterId,
        mut surroundings: Surroundings,
    ) -> Result<(), SendError> {
        surroundings.validate()?;
        surroundings.second_surface.take_if(|&mut (_, weight)| weight == 0.0);
        let member = self.roster.member(who)?;
        member.has_plain_surroundings = surroundings.is_plain();
        match std::mem::replace(&mut member.surroundings, surroundings) == surroundings {
            true => Ok(()),
            false => self.set_for(who, CharacterSetting::Surroundings(surroundings)),
        }
    }

    /// Gives one character rules of its own, or with `None` the engine's again.
    pub fn set_character_rules(
        &mut self,
        who: CharacterId,
        rules: Option<&Rules>,
    ) -> Result<(), SendError> {
        self.roster.member(who)?.gap = rules.map(Rules::minimum_gap);
        let rules = rules.map(|rules| self.pool.keep_rules(rules));
        self.set_for(who, CharacterSetting::Rules(rules))
    }

    /// Gives one character sounds of its own, or with `None` the engine's again.
    ///
    /// The engine's bank plays the surfaces and kinds of event that this one lacks. Steps that have
    /// begun ring out as they are. Any number of characters can share a bank, at no cost in memory.
    pub fn set_character_bank(
        &mut self,
        who: CharacterId,
        bank: Option<&Bank>,
    ) -> Result<(), SendError> {
        self.roster.member(who)?.has_bank = bank.is_some();
        let bank = bank.map(|bank| self.pool.keep_bank(bank));
        self.set_for(who, CharacterSetting::Bank(bank))
    }

    /// Swaps the rules. Characters keep their state.
    pub fn set_rules(&mut self, rules: &Rules) -> Result<(), SendError> {
        self.gap = rules.minimum_gap();
        let rules = self.pool.keep_rules(rules);
        self.set(Setting::Rules(rules))
    }

    /// Swaps the sounds. Steps that have begun ring out from the old bank, which is then freed on this thread.
    pub fn set_bank(&mut self, bank: &Bank) -> Result<(), SendError> {
        let bank = self.pool.keep_bank(bank);
        self.set(Setting::Bank(bank))
    }

    /// Says how fast game time runs, from 0.001 to 1,000: 0.25 for slow motion.
    ///
    /// With it, the rhythm stays exact at any speed. Without it, steps in slow motion are even only
    /// to within a frame. Call it before the first frame that the new scale has lengthened or
    /// shortened; it may change in every frame. A pause needs no call.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), SendError> {
        let scale = checked("time scale", scale, 0.001..=1000.0)?;
        self.real_s_per_game_s = f64::from(scale).recip();
        self.set(Setting::TimeScale(scale))
    }

    /// Says that the game has gone back for good, as to a checkpoint. Every character starts afresh
    /// with its next frame, and events that were heard before sound again. Settings stay.
    ///
    /// Going back by over [`Rules::restart_after_ms`] needs no call. Do not call it for a rollback.
    pub fn restart(&mut self) -> Result<(), SendError> {
        for (_, member) in &mut self.roster.members {
            (member.restarts, member.watch) = (true, StallWatch::NEW);
        }
        self.set(Setting::Restart)
    }

    /// [`Engine::restart`] for one character.
    pub fn restart_character(&mut self, who: CharacterId) -> Result<(), SendError> {
        let member = self.roster.member(who)?;
        (member.restarts, member.watch) = (true, StallWatch::NEW);
        self.set_for(who, CharacterSetting::Restart)
    }

    pub(in crate::engine) fn set_for(
        &mut self,
        who: CharacterId,
        setting: CharacterSetting,
    ) -> Result<(), SendError> {
        self.set(Setting::Of(who, setting))
    }

    fn set(&mut self, setting: Setting) -> Result<(), SendError> {
        let priority = match setting.owner() {
            Some(who) => self.roster.member(who)?.priority,
            None => Priority::High,
        };
        self.decider.iter_mut().for_each(|decider| decider.set(&setting));
        // A game that decides on its own thread can do without a processor.
        Ok(self
            .outbox
            .set(setting, priority)
            .or_else(|gone| self.decider.as_ref().map(drop).ok_or(gone))?)
    }
}

fn checked(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<f32, SendError> {
    if range.contains(&value) { Ok(value) } else { Err(SendError::OutOfRange(name)) }
}
