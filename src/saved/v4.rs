//! What version 4 adds to a character: more of the clean-up, and more of the natural rules.
//!
//! As with version 1, change nothing here once it is released.

use super::v1::frozen;

frozen! {
    #[derive(Default, PartialEq)]
    pub struct Cleanup { pub lag: Option<Lag>, pub course: [f32; 3], pub tether: Option<Tether> }

    #[derive(PartialEq)]
    pub struct Lag { pub proven_m_per_s: f32, pub left_s: f32 }

    #[derive(PartialEq)]
    pub struct Tether {
        pub offset_m: [f32; 3],
        pub heading: [f32; 3],
        pub straight_s: f32,
        pub turns: u8,
    }

    #[derive(Default, PartialEq)]
    pub struct Natural {
        pub speedometer: Speedometer,
        pub adrift_s: f32,
        pub kick: Option<Kick>,
        pub drift: f32,
        pub is_surface_named: bool,
    }

    #[derive(Default, PartialEq)]
    pub struct Speedometer {
        pub doubt_s: f32,
        pub span_s: f32,
        pub risen_m: f32,
        pub elapsed_s: f32,
    }

    #[derive(PartialEq)]
    pub struct Kick { pub time: i64, pub m_per_s: [f32; 2] }
}
