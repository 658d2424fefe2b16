//! The terms that the natural rules are written in, for one frame.

use crate::movement::{Basis, Frame, Micros, Motion, Surface};
use crate::rules::feet::{Footfalls, Lead};
use crate::rules::{Body, Rules};

/// A little over the 40 ms at which two hoofbeats are heard apart.
const BEAT_GAP: Micros = Micros(42_000);
/// Six or eight feet make 16 sounds a second at most, so that a spider does not take all the voices.
pub(super) const PATTER_GAP: Micros = Micros(62_500);

#[derive(Clone, Copy)]
pub(in crate::rules) struct Context<'a> {
    pub rules: &'a Rules,
    pub body: &'a Body,
    pub frame: &'a Frame,
    pub now: &'a Motion,
    pub previous: &'a Motion,
    pub dt_s: f32,
    pub basis: Basis<'a>,
    /// The last that a frame before this one gave.
    pub last_position: Option<[f32; 3]>,
    /// The last that any frame named.
    pub named_surface: &'a Surface,
    /// The speed comes from positions, or was cut down to theirs.
    pub is_estimated: bool,
    /// A teleport has ended a flight that the flag showed.
    pub is_rescued: bool,
    pub feet: &'a Footfalls,
}

impl Context<'_> {
    pub fn is_swimming(&self) -> bool {
        self.now.support.is_unsupported() && self.now.water.is_deep()
    }

    /// A stroke needs no floor, so a swimmer's speed is that in any direction.
    fn own_speed_m_per_s(&self) -> f32 {
        match self.is_swimming() {
            true => crate::movement::length([self.now.ground_speed, self.now.upward_speed]),
            false => self.now.speed(),
        }
    }

    /// The speed of a person who moves as this body does, or zero under the floor.
    pub fn human_speed_m_per_s(&self) -> f32 {
        let speed = self.own_speed_m_per_s();
        let moves = speed >= self.rules.floor_m_per_s() * self.body.time_scale;
        if moves { speed / self.body.speed_scale } else { 0.0 }
    }

    /// The least time between two of this body's sounds.
    pub fn gap(&self) -> Micros {
        match self.body.legs {
            2 => self.rules.minimum_gap(),
            4 => BEAT_GAP,
            _ => PATTER_GAP,
        }
    }

    /// Six or eight, by the rules or by the frame.
    pub fn has_many_legs(&self) -> bool {
        let given = self.frame.feet.as_ref().map_or(0, |it| it.pose.given.0.count_ones());
        self.body.legs > 4 || given > 4
    }

    /// Whether the animation times the steps, by its feet or its plants.
    #[inline]
    pub fn is_animated(&self) -> bool {
        match self.feet.lead {
            Lead::Trigger => self.rules.trigger().is_by_plant(),
            Lead::Plants | Lead::Feet => true,
            Lead::Speed => false,
        }
    }

    /// East, north and up, since the last position.
    #[inline]
    pub fn moved_m(&self) -> Option<[f32; 3]> {
        let (to, from) = (self.frame.position?, self.last_position?);
        Some(self.basis.upright_metres(std::array::from_fn(|axis| to[axis] - from[axis])))
    }

    pub fn seconds_since(&self, time: Micros) -> f32 {
        (self.now.time - time).span_s()
    }
}
