//! What the game sends to the audio thread. One channel carries it all, so the order is kept.

use std::sync::Arc;

use super::characters::CharacterId;
use super::config::Spatial;
use super::hrtf::Hrtf;
use super::pose::ListenerPose;
use super::timing::{FrameTime, Origin};
use crate::bank::Bank;
use crate::level::{Level, Room};
use crate::movement::{Foot, FootSet, Frame, Pose, Support, Surface, Surroundings, Vector, Water};
use crate::rules::{Event, Rules};

pub(super) enum Message {
    /// These four are for the decider, and it turns them into the next two.
    Frame(CharacterId, BareFrame),
    Surface(CharacterId, Surface),
    /// These two are part of the frame that follows.
    Pose(Pose),
    FootSurface(usize, Surface, FootSet),
    Progress(CharacterId, Progress),
    Event(CharacterId, Event, Origin),
    /// In seconds of game time.
    Tick {
        time_s: f64,
        length_s: f64,
    },
    Setting(Setting),
}

/// What the later stages need of a frame that counted.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub time: FrameTime,
    /// How far the ground has moved the character.
    pub carried_m: Option<Vector>,
    /// A new level, and where the character is.
    pub rustle: Option<(f32, Option<[f32; 3]>)>,
    pub is_soaked: bool,
    /// Whose frame is expected soon.
    pub upcoming_slot: usize,
}

/// Only the latest of each kind matters.
#[derive(Clone)]
pub(super) enum Setting {
    Of(CharacterId, CharacterSetting),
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
    Level(Option<Arc<Level>>),
    Room(Option<Room>),
    LocalGain(f32),
    OthersGain(f32),
    TimeScale(f32),
    Restart,
}

#[derive(Clone)]
pub(super) enum CharacterSetting {
    Rules(Option<Arc<Rules>>),
    Bank(Option<Arc<Bank>>),
    Surroundings(Surroundings),
    Local(bool),
    Gain(f32),
    Pitch(f32),
    Occlusion(f32),
    /// Offline: audio time less game time, in seconds.
    Offset(f64),
    Restart,
}

impl Setting {
    pub fn owner(&self) -> Option<CharacterId> {
        if let Self::Of(who, _) = *self { Some(who) } else { None }
    }
}

// Up to here a message is moved in registers; beyond it, by library calls that doubled a send's cost.
const _: () = assert!(size_of::<Message>() <= 128);

macro_rules! bare_frame {
    ($($field:ident: $type:ty,)*) => {
        /// A frame less its surface, surroundings and feet, which are large, and seldom change or are seldom given.
        pub(super) struct BareFrame {
            pub names_surface: bool,
            restart: bool,
            $($field: $type,)*
        }

        impl BareFrame {
            #[inline]
            pub fn of(frame: &Frame, restart: bool) -> Self {
                Self { names_surface: frame.surface.is_some(), restart, $($field: frame.$field,)* }
            }

            #[inline]
            pub fn to_frame(&self) -> Frame {
                let (surroundings, restart) = (Surroundings::PLAIN, self.restart);
                let repeats_surface = self.names_surface;
                Frame { surface: None, feet: None, repeats_surface, surroundings, restart, $($field: self.$field,)* }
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
