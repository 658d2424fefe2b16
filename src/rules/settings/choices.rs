//! The settings that choose between behaviours.

use serde::{Deserialize, Serialize};

use crate::enumeration::predicates;

/// What makes a step fall due. Silence, held steps, the gap and landings work alike under all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trigger {
    /// An interval has passed.
    Timer,
    /// The character has covered [`Rules::stride_m`](super::Rules::stride_m).
    Stride,
    /// The game's animation put a foot down: [`Frame::plant`](crate::Frame::plant), or as
    /// [`Frame::foot`](crate::Frame::foot) shows.
    Plant,
}

predicates!(Trigger {
    is_by_time: Timer, not Stride | Plant;
    is_by_plant: Plant, not Timer | Stride;
});

/// When a character is quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuietRule {
    /// Crouched, walking or aiming, under the threshold, and not on a ladder.
    Threshold,
    /// Walking or aiming, under a share of the base speed. A crouch alone is never quiet.
    WalkOrAim,
    /// Never.
    Never,
}

/// When a step has its surface's loud volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LoudWhen {
    /// The character is sprinting.
    Sprinting,
    /// The character is fast, whatever the keys.
    Fast,
}

/// What becomes of a step that falls due in the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AirborneStep {
    /// It waits, and sounds on the very frame of the landing.
    StaysDue,
    /// It passes in silence, and the next is due an interval later.
    Skipped,
}

predicates!(AirborneStep { waits: StaysDue, not Skipped; });
