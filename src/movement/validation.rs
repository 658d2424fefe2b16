//! Which frames the rules can use.

use super::Frame;

/// Why the rules cannot use a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidFrame {
    /// It has neither a position nor a velocity.
    #[error("the frame has neither a position nor a velocity")]
    NoMotion,
    /// The named value is NaN, infinite, or beyond ±10¹².
    #[error("{0} is not a finite number within ±1e12")]
    NotFinite(&'static str),
    /// The named speed is below zero.
    #[error("{0} is negative")]
    Negative(&'static str),
}

/// Keeps squares finite in an `f32`, and microseconds inside an `i64`.
pub(crate) const LARGEST_VALUE: f64 = 1e12;

impl Frame {
    /// Checks that the rules can use this frame. They ignore one that fails.
    #[inline]
    pub fn validate(&self) -> Result<(), InvalidFrame> {
        // One sum clears nearly every frame: a NaN or a huge value would show in it.
        let (mut sum, mut is_negative) = (0.0, false);
        for (_, [x, y, z], is_speed) in self.numbers() {
            sum += x.abs() + y.abs() + z.abs();
            is_negative |= is_speed && x < 0.0;
        }
        let is_plain = f64::from(sum) + self.time_s.abs() < LARGEST_VALUE / 2.0
            && !is_negative
            && (self.position.is_some() || self.velocity.is_some());
        if is_plain { Ok(()) } else { self.validate_each_value() }
    }

    /// Each number but the time, padded to three: its name, its value, and whether it is a speed.
    #[inline(always)]
    fn numbers(&self) -> [(&'static str, [f32; 3], bool); 6] {
        // No `..`, so that a new field has to be dealt with.
        #[rustfmt::skip]
        let Self {
            position, velocity, ground_velocity, yaw_degrees, run_speed, base_speed, time_s: _,
            support: _, water: _, surface: _, crouch: _, crouched: _, walk: _, aim: _, sprint: _,
            jump: _, teleport: _, plant: _,
        } = *self;
        [
            ("position", position.unwrap_or_default(), false),
            ("velocity", velocity.unwrap_or_default(), false),
            ("ground velocity", ground_velocity, false),
            ("yaw", [yaw_degrees, 0.0, 0.0], false),
            ("run_speed", [run_speed.unwrap_or_default(), 0.0, 0.0], true),
            ("base_speed", [base_speed.unwrap_or_default(), 0.0, 0.0], true),
        ]
    }

    #[cold]
    fn validate_each_value(self) -> Result<(), InvalidFrame> {
        if !(-LARGEST_VALUE..=LARGEST_VALUE).contains(&self.time_s) {
            return Err(InvalidFrame::NotFinite("time"));
        }
        if self.position.is_none() && self.velocity.is_none() {
            return Err(InvalidFrame::NoMotion);
        }
        for (name, values, is_speed) in self.numbers() {
            if !values.iter().all(|value| value.abs() <= LARGEST_VALUE as f32) {
                return Err(InvalidFrame::NotFinite(name));
            }
            if is_speed && values[0] < 0.0 {
                return Err(InvalidFrame::Negative(name));
            }
        }
        Ok(())
    }
}
