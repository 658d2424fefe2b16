//! Which frames the rules can use.

use super::{Frame, Surroundings};

/// Why the rules cannot use a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidFrame {
    /// It has neither a position nor a velocity, and is no plant.
    #[error("the frame has neither a position nor a velocity")]
    NoMotion,
    /// The named value is NaN, infinite, or beyond ±10¹².
    #[error("{0} is not a finite number within ±1e12")]
    NotFinite(&'static str),
    /// The named speed is below zero.
    #[error("{0} is negative")]
    Negative(&'static str),
    /// The named weight or share is NaN, or not from 0 to 1.
    #[error("{0} must be from 0 to 1")]
    NotAShare(&'static str),
    /// It has feet, and no position to measure them from.
    #[error("the frame has feet but no position")]
    FeetWithoutPosition,
}

/// Keeps squares finite in an `f32`, and microseconds inside an `i64`.
pub(crate) const LARGEST_VALUE: f64 = 1e12;

type Named<T> = (&'static str, T);

impl Frame {
    /// Checks that the rules can use this frame. They ignore one that fails.
    #[inline(always)]
    pub fn validate(&self) -> Result<(), InvalidFrame> {
        // One sum clears nearly every frame: a NaN or a huge value would show in it.
        let (vectors, [(_, yaw), speeds @ ..]) = self.numbers();
        let size = |vector: [f32; 3]| vector[0].abs() + vector[1].abs() + vector[2].abs();
        let [position, velocity, ground, up] = vectors.map(|(_, vector)| size(vector));
        let [run_speed, base_speed] = speeds.map(|(_, speed)| speed);
        let sum = position + velocity + ground + up + size([yaw, run_speed, base_speed]);
        let is_plain = f64::from(sum) + self.time_s.abs() < LARGEST_VALUE / 2.0
            && run_speed >= 0.0
            && base_speed >= 0.0
            && self.has_motion()
            && (self.surroundings.is_plain() || self.surroundings.validate().is_ok())
            && (self.feet.is_none() || self.validate_feet().is_ok());
        if is_plain { Ok(()) } else { self.validate_each_value() }
    }

    /// The vectors; and the yaw, then the speeds.
    #[inline(always)]
    fn numbers(&self) -> ([Named<[f32; 3]>; 4], [Named<f32>; 3]) {
        // No `..`, so that a new field has to be dealt with.
        #[rustfmt::skip]
        let Self {
            position, velocity, ground_velocity, yaw_degrees, run_speed, base_speed, up, time_s: _,
            support: _, water: _, surface: _, crouch: _, crouched: _, walk: _, aim: _, sprint: _,
            jump: _, teleport: _, restart: _, plant: _, surroundings: _, repeats_surface: _, feet: _,
        } = *self;
        let [position, velocity] = [position, velocity].map(Option::unwrap_or_default);
        let [run_speed, base_speed] = [run_speed, base_speed].map(Option::unwrap_or_default);
        (
            [
                ("position", position),
                ("velocity", velocity),
                ("ground velocity", ground_velocity),
                ("up", up),
            ],
            [("yaw", yaw_degrees), ("run_speed", run_speed), ("base_speed", base_speed)],
        )
    }

    #[inline(always)]
    fn validate_feet(&self) -> Result<(), InvalidFrame> {
        let Some(feet) = &self.feet else { return Ok(()) };
        self.position.ok_or(InvalidFrame::FeetWithoutPosition)?;
        // With no early exit, they are compared four at a time.
        let values = feet.pose.places.as_flattened().iter();
        let is_finite = values.fold(true, |all, it| all & (it.abs() <= LARGEST_VALUE as f32));
        is_finite.then_some(()).ok_or(InvalidFrame::NotFinite("a foot's place"))
    }

    #[cold]
    fn validate_each_value(&self) -> Result<(), InvalidFrame> {
        if !(-LARGEST_VALUE..=LARGEST_VALUE).contains(&self.time_s) {
            return Err(InvalidFrame::NotFinite("time"));
        }
        if !self.has_motion() && self.plant.is_none() {
            return Err(InvalidFrame::NoMotion);
        }
        self.surroundings.validate()?;
        self.validate_feet()?;
        let check = |name, values: &[f32]| {
            let is_finite = values.iter().all(|value| value.abs() <= LARGEST_VALUE as f32);
            is_finite.then_some(()).ok_or(InvalidFrame::NotFinite(name))
        };
        let (vectors, [(name, yaw), speeds @ ..]) = self.numbers();
        vectors.into_iter().try_for_each(|(name, vector)| check(name, &vector))?;
        check(name, &[yaw])?;
        speeds.into_iter().try_for_each(|(name, speed)| {
            check(name, &[speed])?;
            if speed < 0.0 { Err(InvalidFrame::Negative(name)) } else { Ok(()) }
        })
    }
}

impl Surroundings {
    #[inline]
    pub(crate) fn validate(&self) -> Result<(), InvalidFrame> {
        let weight = self.second_surface.map_or(0.0, |(_, weight)| weight);
        let shares =
            [("second_weight", weight), ("wetness", self.wetness), ("foliage", self.foliage)];
        let bad = shares.into_iter().find(|(_, share)| !(0.0..=1.0).contains(share));
        bad.map_or(Ok(()), |(name, _)| Err(InvalidFrame::NotAShare(name)))
    }
}
