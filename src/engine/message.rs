//! What the game sends to the audio thread. One channel carries it all, so the order is kept.

use std::sync::Arc;

use super::character_id::CharacterId;
use super::config::Spatial;
use super::hrtf::Hrtf;
use super::pose::ListenerPose;
use crate::bank::Bank;
use crate::movement::{Foot, Frame, Support, Surface, Surroundings, Water};
use crate::rules::{Event, Rules};

/// There is no message to add or remove a character, so neither can be lost: an id that the audio
/// thread has not seen in a slot starts that slot afresh.
pub(super) enum Message {
    Frame(CharacterId, BareFrame),
    /// For the frames that follow and name a surface.
    Surface(CharacterId, Surface),
    /// For the frames and events that follow.
    Surroundings(CharacterId, Surroundings),
    Play(CharacterId, Event),
    /// In seconds of game time.
    Tick {
        time_s: f64,
        length_s: f64,
    },
    Character(CharacterId, CharacterSetting),
    /// From this audio time on, in seconds, or at once if that has passed.
    Listener {
        index: usize,
        from_s: f64,
        pose: Option<ListenerPose>,
    },
    Spatial(Spatial),
    Hrtf(Arc<Hrtf>),
    Rules(Arc<Rules>),
    Bank(Arc<Bank>),
    LocalGain(f32),
    OthersGain(f32),
    TimeScale(f32),
}

pub(super) enum CharacterSetting {
    Rules(Option<Arc<Rules>>),
    Bank(Option<Arc<Bank>>),
    Local(bool),
    Gain(f32),
    Pitch(f32),
    Occlusion(f32),
    /// Audio time less game time, in seconds. It replaces the live clock.
    FixedOffset(f64),
}

// Up to here a message is moved in registers; beyond it, by library calls that doubled a send's cost.
const _: () = assert!(size_of::<Message>() <= 128);

macro_rules! bare_frame {
    ($($field:ident: $type:ty,)*) => {
        /// A frame less its surface and surroundings, which are large and seldom change.
        pub(super) struct BareFrame {
            pub names_surface: bool,
            $($field: $type,)*
        }

        impl BareFrame {
            #[inline]
            pub fn of(frame: &Frame) -> Self {
                Self { names_surface: frame.surface.is_some(), $($field: frame.$field,)* }
            }

            #[inline]
            pub fn to_frame(&self) -> Frame {
                Frame { surface: None, surroundings: Surroundings::PLAIN, $($field: self.$field,)* }
            }
        }
    };
}

bare_frame! {
    time_s: f64,
    position: Option<[f32; 3]>,
    velocity: Option<[f32; 3]>,
    ground_velocity: [f32; 3],
    yaw_degrees: f32,
    support: Support,
    water: Water,
    crouch: Option<bool>,
    crouched: Option<bool>,
    walk: bool,
    aim: bool,
    sprint: bool,
    jump: bool,
    teleport: bool,
    plant: Option<Foot>,
    run_speed: Option<f32>,
    base_speed: Option<f32>,
    up: [f32; 3],
}
