//! What is remembered of a character's surroundings from one pass to the next.

use bevy_math::{Dir3, Vec3};
use footpace::Surface;

use super::flight::{Ride, TakeOff};
use crate::findings::Findings;
use crate::motion::{Foothold, Pace};

#[derive(Clone, Debug, Default)]
pub(crate) struct Senses {
    /// Only within a pass.
    pub findings: Option<Findings>,
    pub on_carrier: Foothold,
    pub pace: Pace,
    #[cfg_attr(not(feature = "mixer"), allow(dead_code))]
    pub second_surface: Option<(Surface, f32)>,
    /// From its origin.
    pub to_feet: Vec3,
    /// Physics shows what it stands on.
    pub has_ground: bool,
    /// Of the ground under its middle.
    pub normal: Option<Dir3>,
    /// Its body has ever had a floor within reach.
    pub(super) has_seen_ground: bool,
    pub(super) on_ground: Foothold,
    /// Of the ground that was last stood on, since a jump from a platform goes on with it.
    pub(super) ground_velocity: Vec3,
    pub(super) ride: Ride,
    pub(super) take_off: TakeOff,
    pub(super) last_origin: Option<Vec3>,
    /// For how long it has travelled level with nothing under it.
    pub(super) hovered_s: f32,
}
