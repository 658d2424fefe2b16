//! What the game sends to the audio thread. One channel carries it all, so the order is kept.

use std::sync::Arc;

use super::CharacterId;
use super::listener::Ear;
use crate::bank::Bank;
use crate::movement::Frame;
use crate::rules::{Event, Rules};

/// There is no message to add or remove a character, so neither can be lost: an id that the audio
/// thread has not seen in a slot starts that slot afresh.
pub(super) enum Message {
    Frame(CharacterId, Frame),
    Play(CharacterId, Event),
    Character(CharacterId, CharacterSetting),
    /// From this audio time on, in seconds, or at once if that has passed.
    Listener(f64, Option<Ear>),
    Rules(Arc<Rules>),
    Bank(Arc<Bank>),
    LocalGain(f32),
    OthersGain(f32),
    TimeScale(f32),
}

pub(super) enum CharacterSetting {
    Rules(Option<Arc<Rules>>),
    Local(bool),
    Gain(f32),
    Pitch(f32),
    Occlusion(f32),
    /// Audio time less game time, in seconds. It replaces the live clock.
    #[cfg(feature = "offline")]
    FixedOffset(f64),
}
