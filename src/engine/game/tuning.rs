//! Changing the sound while the game runs.

use std::ops::RangeInclusive;

use super::{Engine, SendError};
use crate::bank::Bank;
use crate::engine::channel::Room;
use crate::engine::config::GAIN;
use crate::engine::message::{CharacterSetting, Message};
use crate::engine::{CharacterId, Hrtf, Listener, Spatial};
use crate::rules::Rules;

/// Each of these goes through the same queue as the frames, and takes effect in that order.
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
        Ok(self.to_audio.send(Message::Listener { index, from_s, pose }, Room::WithReserve)?)
    }

    /// Switches between stereo and binaural sound. Steps that are ringing fade across.
    pub fn set_spatial(&mut self, spatial: Spatial) -> Result<(), SendError> {
        Ok(self.to_audio.send(Message::Spatial(spatial), Room::WithReserve)?)
    }

    /// Swaps the head that binaural sound is heard through.
    pub fn set_hrtf(&mut self, hrtf: &Hrtf) -> Result<(), SendError> {
        Ok(self.to_audio.send(Message::Hrtf(self.pool.keep_hrtf(hrtf)), Room::WithReserve)?)
    }

    /// Marks a player's own character, of which a split screen has several. It is centred, has the
    /// local gain, and never loses its voice or its place in a queue to others.
    pub fn set_local(&mut self, who: CharacterId, local: bool) -> Result<(), SendError> {
        let member = self.roster.member(who)?;
        let room = Room::for_local(local || member.is_local);
        self.to_audio.send(Message::Character(who, CharacterSetting::Local(local)), room)?;
        member.is_local = local;
        Ok(())
    }

    /// A linear gain for local characters, from 0 to 16.
    pub fn set_local_gain(&mut self, gain: f32) -> Result<(), SendError> {
        Ok(self.to_audio.send(Message::LocalGain(checked("gain", gain, GAIN)?), Room::Shared)?)
    }

    /// A linear gain for all other characters, from 0 to 16.
    pub fn set_others_gain(&mut self, gain: f32) -> Result<(), SendError> {
        Ok(self.to_audio.send(Message::OthersGain(checked("gain", gain, GAIN)?), Room::Shared)?)
    }

    /// One character's linear gain, from 0 to 16. Its events keep their volume and hearing radius.
    pub fn set_gain(&mut self, who: CharacterId, gain: f32) -> Result<(), SendError> {
        self.set(who, CharacterSetting::Gain(checked("gain", gain, GAIN)?))
    }

    /// One character's playback rate for its next steps, from 0.25 to 4: under 1 is heavier.
    pub fn set_pitch(&mut self, who: CharacterId, ratio: f32) -> Result<(), SendError> {
        self.set(who, CharacterSetting::Pitch(checked("pitch", ratio, 0.25..=4.0)?))
    }

    /// How muffled one character is: from 0, in the open, to 1, behind a wall.
    pub fn set_occlusion(&mut self, who: CharacterId, amount: f32) -> Result<(), SendError> {
        self.set(who, CharacterSetting::Occlusion(checked("occlusion", amount, 0.0..=1.0)?))
    }

    /// Gives one character rules of its own, or with `None` the engine's again.
    pub fn set_character_rules(
        &mut self,
        who: CharacterId,
        rules: Option<&Rules>,
    ) -> Result<(), SendError> {
        let rules = rules.map(|rules| self.pool.keep_rules(rules));
        self.set(who, CharacterSetting::Rules(rules))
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
        let bank = bank.map(|bank| self.pool.keep_bank(bank));
        let has_bank = bank.is_some();
        self.set(who, CharacterSetting::Bank(bank))?;
        self.roster.member(who)?.has_bank = has_bank;
        Ok(())
    }

    /// Swaps the rules. Characters keep their state.
    pub fn set_rules(&mut self, rules: &Rules) -> Result<(), SendError> {
        Ok(self.to_audio.send(Message::Rules(self.pool.keep_rules(rules)), Room::Shared)?)
    }

    /// Swaps the sounds. Steps that have begun ring out from the old bank, which [`Engine::events`] then frees.
    pub fn set_bank(&mut self, bank: &Bank) -> Result<(), SendError> {
        Ok(self.to_audio.send(Message::Bank(self.pool.keep_bank(bank)), Room::Shared)?)
    }

    /// Says how fast game time runs, from 0.001 to 1,000: 0.25 for slow motion.
    ///
    /// With it, the rhythm stays exact at any speed. Without it, steps in slow motion are even only
    /// to within a frame. Call it before the first frame that the new scale has lengthened or
    /// shortened; it may change in every frame. A pause needs no call.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), SendError> {
        let scale = checked("time scale", scale, 0.001..=1000.0)?;
        self.to_audio.send(Message::TimeScale(scale), Room::WithReserve)?;
        self.real_s_per_game_s = f64::from(scale).recip();
        Ok(())
    }

    pub(in crate::engine) fn set(
        &mut self,
        who: CharacterId,
        setting: CharacterSetting,
    ) -> Result<(), SendError> {
        let room = Room::for_local(self.roster.member(who)?.is_local);
        Ok(self.to_audio.send(Message::Character(who, setting), room)?)
    }
}

fn checked(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<f32, SendError> {
    if range.contains(&value) { Ok(value) } else { Err(SendError::OutOfRange(name)) }
}
