//! One frame, in legs and in a person's seconds.

use super::legs::Travel;
use super::plane::{dot, level, scaled};
use crate::movement::{Frame, Micros, Motion, Tracker, Vector, length};
use crate::rules::Rules;

/// A longer wait for a pose, as in a stand, says nothing of how fast the feet then move.
const LONGEST_SPAN_S: f32 = 0.1;
/// The cosine within which the positions' own direction is taken for that of an estimated velocity.
const SAME_WAY: f32 = 0.8;

#[derive(Clone, Copy)]
pub(in crate::rules) struct Sight<'a> {
    pub rules: &'a Rules,
    pub frame: &'a Frame,
    pub now: &'a Motion,
    pub dt_s: f32,
    /// Just after the last frame.
    pub since: Micros,
    pub is_airborne: bool,
    pub position: [f32; 3],
    pub per_leg: f32,
    axes: [Vector; 3],
}

impl<'a> Sight<'a> {
    #[inline(always)]
    pub fn new(
        (rules, frame, tracker): (&'a Rules, &'a Frame, &'a Tracker),
        [previous, now]: [&'a Motion; 2],
        is_in_flight: bool,
    ) -> Self {
        let (basis, position) = (tracker.basis(), frame.position.unwrap_or_default());
        let per_leg = (rules.body().leg.length_m * basis.units_per_metre()).recip();
        let (dt_s, since) = ((now.time - previous.time).span_s(), previous.time + Micros(1));
        let is_airborne = is_in_flight || now.airborne();
        Self { rules, frame, now, dt_s, since, is_airborne, position, per_leg, axes: basis.axes() }
    }

    /// East, north and up.
    #[inline(always)]
    pub(super) fn in_legs(&self, to: [f32; 3], from: [f32; 3]) -> Vector {
        let ([east, north, up], way) = (self.axes, Vector(to) - Vector(from));
        Vector([east.dot(way), north.dot(way), up.dot(way)]) * self.per_leg
    }

    #[inline(always)]
    pub(super) fn speed(&self) -> f32 {
        self.now.ground_speed * self.rules.body().leg.per_m_per_s
    }

    #[inline(always)]
    pub(super) fn persons_s(&self, span: Micros) -> f32 {
        span.span_s() * self.rules.body().leg.per_time_scale
    }

    /// For a body that has moved this far in this time, with its ground.
    #[inline(always)]
    pub(super) fn travel(&self, mut moved: Vector, span: Micros) -> Travel {
        let Self { rules, frame, now, is_airborne, .. } = *self;
        if frame.ground_velocity != [0.0; 3] {
            moved = moved - self.in_legs(frame.ground_velocity, [0.0; 3]) * span.span_s();
        }
        let speed = self.speed();
        let mut velocity = scaled(now.horizontal_velocity, rules.body().leg.per_m_per_s);
        // An estimate turns in jerks, where the positions themselves may turn smoothly.
        if frame.velocity.is_none() {
            let way = length(level(moved));
            if dot(level(moved), velocity) > SAME_WAY * way * speed {
                velocity = scaled(level(moved), speed / way);
            }
        }
        let dt_s = self.persons_s(span).min(LONGEST_SPAN_S);
        Travel { dt_s, velocity, speed, risen: moved.up(), is_airborne }
    }
}
