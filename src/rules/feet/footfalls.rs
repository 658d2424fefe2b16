//! What the feet tell the rules of one frame.

use arrayvec::ArrayVec;

use crate::movement::{Feet, Foot, Frame, MOST_FEET, Micros, Surface};

/// The first footfall after steps by speed is silent within this share of a step after the last.
const LEAST_SHARE_OF_A_STEP: f32 = 0.6;

/// What times a character's steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Lead {
    /// The rules read no feet.
    #[default]
    Trigger,
    /// The game's own, under the plant trigger.
    Plants,
    Feet,
    /// The feet were given, and are of no use now.
    Speed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Footfall {
    pub foot: Foot,
    pub time: Micros,
    /// From −1 for the softest to 1.
    pub hardness: f32,
    /// It takes the lead back from the speed, whose last step may stand for it.
    pub is_first: bool,
}

/// What the feet have done in one frame.
#[derive(Debug, Default)]
pub(crate) struct Footfalls {
    pub lead: Lead,
    /// Speed has the lead from this frame on.
    pub is_taken_over: bool,
    /// In the order of their times.
    pub steps: ArrayVec<Footfall, MOST_FEET>,
}

impl Footfalls {
    /// The frame's feet, if steps are where they are. Feet that are not animated may be anywhere.
    pub fn placed<'a>(&self, frame: &'a Frame) -> Option<&'a Feet> {
        frame.feet.as_ref().filter(|_| matches!(self.lead, Lead::Feet | Lead::Plants))
    }

    pub fn surface_under(&self, foot: Foot, frame: &Frame) -> Option<Surface> {
        self.placed(frame)?.surface_under(foot)
    }
}

impl Footfall {
    /// Whether a step by speed, of those that come this far apart, was so recent that this would double it.
    pub fn doubles(self, last_step: Micros, interval_s: f32) -> bool {
        self.is_first && (self.time - last_step).span_s() < LEAST_SHARE_OF_A_STEP * interval_s
    }
}
