//! What version 5 adds to a character: what it has seen of its feet.
//!
//! As with version 1, change nothing here once it is released.

use super::v1::frozen;

frozen! {
    pub struct FootWatch {
        pub is_cut: bool,
        pub given: u16,
        pub per_leg: f32,
        pub seen: i64,
        pub position: [f32; 3],
        pub stillness: f32,
        pub speed_leads_s: f32,
        pub plants_lead_until: i64,
        pub landing_until: i64,
        pub legs: Legs,
    }

    pub struct Legs {
        pub course: Course,
        pub ground: f32,
        pub tumble_s: f32,
        pub swings: arrayvec::ArrayVec<Swing, 8>,
    }

    pub struct Course {
        pub forward: [f32; 2],
        pub loop_area: [f32; 2],
        pub loop_along_travel: f32,
        pub slope: f32,
        pub fitting: f32,
    }

    pub struct Swing {
        pub place: [f32; 3],
        pub floor: f32,
        pub low: f32,
        pub low_s: f32,
        pub lift: f32,
        pub lift_shared: f32,
        pub top: f32,
        pub reach: f32,
        pub path: f32,
        pub stance: f32,
        pub onward: f32,
        pub sink: f32,
    }
}
