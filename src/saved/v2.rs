//! What version 2 adds to a character: its own up, and the state of the natural rules.
//!
//! As with version 1, change nothing here once it is released.

use super::v1::frozen;
use crate::movement::{Foot, Surface};
use crate::rules::{EventKind, Gait, Reason};

frozen! {
    pub struct Tilt { pub east: [f32; 3], pub up: [f32; 3] }

    pub struct Natural {
        pub vertical: Vertical,
        pub flight: Option<Flight>,
        pub due: Option<Due>,
        pub stepping: Stepping,
        pub momentum: Momentum,
        pub plants: Plants,
        pub underfoot: Underfoot,
    }

    pub struct Vertical {
        pub ground_m_per_s: f32,
        pub upward_m_per_s: f32,
        pub risen_m: f32,
        pub elapsed_s: f32,
        pub still_s: f32,
        pub waited_at: i64,
        pub waits_often: bool,
    }

    pub struct Flight {
        pub started: i64,
        pub height_m: f32,
        pub top_m: f32,
        pub top_at: i64,
        pub ground_m_per_s: f32,
        pub fell_at: i64,
        pub descent_m_per_s: f32,
        pub gains: u8,
        pub free_gains: u8,
        pub misses: u8,
        pub jumped: bool,
        pub flagged: bool,
        pub airborne: bool,
    }

    pub struct Due {
        pub reason: Reason,
        pub kind: EventKind,
        pub amount: f32,
        pub foot: Option<Foot>,
        pub since: i64,
    }

    pub struct Stepping {
        pub remaining: f32,
        pub speed_m_per_s: f32,
        pub gait: Gait,
        pub beat: u8,
        pub waiting: Option<Reason>,
    }

    pub struct Momentum { pub m_per_s: [f32; 2], pub scuffed_at: i64 }
    pub struct Plants { pub fore: Option<Plant>, pub hind: Option<Plant> }
    pub struct Plant { pub foot: Foot, pub time: i64 }
    pub struct Underfoot { pub surface: Surface, pub other_since: Option<i64> }
}
