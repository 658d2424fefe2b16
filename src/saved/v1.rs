//! Version 1 of all that is saved or sent. It is released: change nothing here.
//!
//! JSON holds the names of fields and variants, postcard their order, and RON the types' names too.
//! Times are in microseconds. The public enums are shared, since they only grow at the end.

use arrayvec::ArrayVec;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::movement::{self, Axis, Foot, Frame, Support, Surface, Water};
use crate::rules::{EventKind, Gait, Reason};

macro_rules! frozen {
    ($($item:item)*) => { $(#[derive(serde::Serialize, serde::Deserialize)] $item)* };
}

pub(super) use frozen;

frozen! {
    pub struct Event {
        pub time_us: i64,
        pub kind: EventKind,
        pub surface: Surface,
        pub foot: Foot,
        pub gait: Gait,
        pub volume: f32,
        pub position: Option<[f32; 3]>,
        pub hearing_radius: f32,
    }

    pub struct World {
        #[serde(deserialize_with = "valid_unit")]
        pub units_per_metre: f32,
        pub up: Axis,
        pub left_handed: bool,
    }

    pub struct State { pub number: u64, pub tracker: Tracker, pub machine: Machine }

    pub struct Tracker {
        pub world: World,
        pub surface: Surface,
        #[serde(deserialize_with = "valid_position")]
        pub position: Option<[f32; 3]>,
        pub previous: Option<Motion>,
        pub cleanup: Cleanup,
    }

    pub struct Motion {
        pub time: i64,
        pub horizontal_velocity: [f32; 2],
        pub ground_speed: f32,
        pub upward_speed: f32,
        pub speed_doubt: f32,
        pub yaw_degrees: f32,
        pub support: Support,
        pub water: Water,
        pub crouch: bool,
        pub crouched: bool,
        pub walk: bool,
        pub aim: bool,
        pub sprint: bool,
        pub run_speed: f32,
        pub base_speed: f32,
    }

    pub struct Cleanup { pub sighted: i64, pub watch: Option<Watch> }
    pub struct Watch { pub estimate: Estimate, pub fall: Fall, pub agreement: Agreement }
    pub struct Fall { pub risen_m: f32, pub elapsed_s: f32, pub upward_m_per_s: f32 }
    pub struct Agreement { pub strays: u8, pub followed_m: f32, pub followed_s: f32 }

    pub struct Estimate {
        pub phase: Phase,
        pub offset_m: [f32; 3],
        pub elapsed_s: f32,
        pub repeated_for_s: f32,
        pub last_leg_m: [f32; 3],
        pub path: Path,
    }

    #[serde(rename_all = "snake_case")]
    pub enum Phase { Resting, Leaving, Moving, Jumped, Overdue }

    pub struct Path {
        pub legs: ArrayVec<Leg, 12>,
        pub legs_since_slowing: u8,
        pub speed_m_per_s: f32,
        pub proven_m_per_s: f32,
    }

    pub struct Leg { pub metres: f32, pub seconds: f32 }

    pub struct Machine {
        pub threshold: Threshold,
        pub forgiveness: Forgiveness,
        pub landing: Landing,
        pub held_step: HeldStep,
        pub cadence: Cadence,
        pub history: History,
        pub making_noise: bool,
    }

    pub struct Threshold { pub turn_degrees_per_s: f32, pub travel_m_per_s: [f32; 2] }

    pub struct Forgiveness {
        pub spent: bool,
        pub quiet_mode_since: Option<i64>,
        pub under_since: Option<i64>,
    }

    pub struct Landing { pub airborne_since: Option<i64>, pub marked: bool }
    pub struct HeldStep { pub armed: Option<Armed>, pub trial: Option<Trial>, pub late: u8 }

    pub struct Armed {
        pub key: QuietKey,
        pub pressed: i64,
        pub in_effect_since: Option<i64>,
        pub held: u8,
    }

    #[serde(rename_all = "snake_case")]
    pub enum QuietKey { Crouch, Walk, Aim }

    pub struct Trial { pub ends: i64, pub owed: u8 }
    pub struct Cadence { pub trigger: StepTrigger, pub waiting: Option<Reason>, pub staggered: bool }
    pub struct StepTrigger { pub due: Option<i64>, pub last_taken: i64, pub stride_covered_m: f32 }
    pub struct History { pub next_foot: Foot, pub last_event: i64, pub last_step: i64 }
}

fn valid_unit<'de, D: Deserializer<'de>>(saved: D) -> Result<f32, D::Error> {
    Some(f32::deserialize(saved)?)
        .filter(|&unit| movement::World::is_valid_unit(unit))
        .ok_or_else(|| Error::custom(movement::World::INVALID_UNIT))
}

/// A saved position goes out again in events, so it must be one that a frame could give.
fn valid_position<'de, D: Deserializer<'de>>(saved: D) -> Result<Option<[f32; 3]>, D::Error> {
    let position = Option::<[f32; 3]>::deserialize(saved)?;
    let frame = Frame::new(0.0).position(position.unwrap_or_default());
    frame.validate().map(|()| position).map_err(Error::custom)
}
