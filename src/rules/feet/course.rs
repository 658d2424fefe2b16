//! Which way the feet step, and on what slope.

use super::plane::{dot, scaled};
use crate::movement::{greater, length, lesser};

/// A slower body is on the spot.
pub(super) const TRAVELS_FROM: f32 = 0.2;
/// How long the feet's own direction and the slope are remembered.
const LOOP_MEMORY_S: f32 = 0.6;
const SLOPE_MEMORY_S: f32 = 0.17;
const STEEPEST: f32 = 2.0;
/// The feet are believed over the body's travel once less than this share of their loop lies along
/// it, by a margin that a shuffle never reaches.
const LEAST_AGREEMENT: f32 = 0.4;
const LOOP_MARGIN: f32 = 0.02;
/// A planted foot keeps to a line within this slope.
const LEVEL_WITHIN: f32 = 0.15;
/// A foot that keeps to the slope for this far has shown that it is fitted to it.
const FITTING_SHOWN_IN: f32 = 1.2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Course {
    /// A unit vector, east and north, or zero until something has moved.
    pub forward: [f32; 2],
    /// Feet go forward high and come back low, so the area of that loop points forward.
    pub loop_area: [f32; 2],
    /// The part of it that lay along the body's travel.
    pub loop_along_travel: f32,
    /// Of the body's path.
    pub slope: f32,
    /// From −0.5 for feet that are animated as on level ground, to 0.5 for those that IK fits to the slope.
    pub fitting: f32,
}

/// The course as of one pose.
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    pub forward: [f32; 2],
    pub forward_before: [f32; 2],
    /// A unit vector, or zero on the spot.
    pub travel: [f32; 2],
    pub speed: f32,
    /// Whether forward is the way of the travel.
    pub follows_travel: bool,
    pub slope: f32,
    /// How much the ground under a foot rises with its place, east and north.
    pub incline: [f32; 2],
}

impl Course {
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        velocity: [f32; 2],
        speed: f32,
        risen: f32,
        dt_s: f32,
    ) -> Bearing {
        let per_speed = if speed > TRAVELS_FROM { speed.recip() } else { 0.0 };
        let (travel, area) = (scaled(velocity, per_speed), self.loop_area);
        let agreement =
            greater(self.loop_along_travel + LOOP_MARGIN, 0.0) * LEAST_AGREEMENT.recip();
        let follows_travel = per_speed > 0.0 && agreement * agreement > dot(area, area);
        let forward_before = self.forward;
        if follows_travel {
            self.forward = travel;
        } else if dot(area, area) > 1e-12 {
            self.forward = scaled(area, length(area).recip());
        }
        let steepest = STEEPEST * dt_s;
        let climb = if follows_travel {
            lesser(greater(risen * per_speed, -steepest), steepest)
        } else {
            0.0
        };
        let kept = 1.0 - dt_s * SLOPE_MEMORY_S.recip();
        self.slope = flushed(self.slope) * kept + climb * SLOPE_MEMORY_S.recip();
        let incline = scaled(travel, self.slope * (self.fitting + 0.5));
        let Self { forward, slope, .. } = *self;
        Bearing { forward, forward_before, travel, speed, follows_travel, slope, incline }
    }

    #[inline(always)]
    pub(super) fn add_to_loop(&mut self, area: [f32; 2], bearing: &Bearing, dt_s: f32) {
        let kept = 1.0 - dt_s * LOOP_MEMORY_S.recip();
        let [east, north] = self.loop_area;
        self.loop_area = [flushed(east) * kept + area[0], flushed(north) * kept + area[1]];
        self.loop_along_travel = flushed(self.loop_along_travel) * kept + dot(area, bearing.travel);
    }

    /// Takes the way that a foot on the ground has gone back and up.
    #[inline(always)]
    pub(super) fn weigh_fitting(&mut self, back: f32, risen: f32) {
        if self.slope.abs() > LEVEL_WITHIN / 4.0 {
            let keeps_to =
                |slope: f32| f32::from((risen + slope * back).abs() < LEVEL_WITHIN * back);
            let vote = (keeps_to(self.slope) - keeps_to(0.0)) * back / FITTING_SHOWN_IN;
            self.fitting = (self.fitting + vote).clamp(-0.5, 0.5);
        }
    }
}

/// A number that fades away would end as a denormal, which is slow. The old value is flushed, so that
/// nothing waits for the test.
#[inline(always)]
fn flushed(value: f32) -> f32 {
    if value.abs() > 1e-9 { value } else { 0.0 }
}
