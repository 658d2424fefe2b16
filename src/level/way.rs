use super::loss::ratio;
use crate::accessors::getters;

/// How a sound gets from one point to another. Its lengths and points are in the world's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    pub(super) straight_length: f32,
    pub(super) air_length: Option<f32>,
    pub(super) is_through_a_wall: bool,
    pub(super) loss_db: f32,
    pub(super) dulling_db: f32,
    pub(super) direction: [f32; 3],
    pub(super) seems_from: [f32; 3],
}

impl Way {
    getters! {
        /// The distance in a straight line.
        straight_length -> f32 = straight_length;
        /// The length of the shortest way through the air, if one was found. It goes through a shut
        /// door, unless a longer way round that is louder.
        air_length -> Option<f32> = air_length;
        /// Whether the straight line through the walls is the louder way, or the only one.
        is_through_a_wall -> bool = is_through_a_wall;
        /// How much softer the sound is than at the same distance in the open. It is 0 in sight.
        loss_db -> f32 = loss_db;
        /// How much more than that its highs lose, at about 4 kHz.
        dulling_db -> f32 = dulling_db;
        /// A unit vector from the ear to where the sound arrives from, or zero if both are at one point.
        direction -> [f32; 3] = direction;
        /// The last corner or doorway that it came round; or its own place, if it came straight.
        seems_from -> [f32; 3] = seems_from;
    }

    /// The distance in the open at which the sound would be as loud.
    pub fn equivalent_length(&self) -> f32 {
        self.straight_length * ratio(self.loss_db)
    }

    /// Whether a sound with this hearing radius is heard at the end of it.
    pub fn is_heard_within(&self, hearing_radius: f32) -> bool {
        self.equivalent_length() < hearing_radius
    }
}
