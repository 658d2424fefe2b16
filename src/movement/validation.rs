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
        let size = |vector: [f32; 3]| vector[0].abs() + vector[1].abs() + vector[2].abs();
        let speeds = [self.run_speed, self.base_speed].map(Option::unwrap_or_default);
        let sum = self.position.map_or(0.0, size)
            + self.velocity.map_or(0.0, size)
            + size(self.ground_velocity)
            + size([self.yaw_degrees, speeds[0], speeds[1]]);
        let is_plain = f64::from(sum) + self.time_s.abs() < LARGEST_VALUE / 2.0
            && speeds[0] >= 0.0
            && speeds[1] >= 0.0
            && (self.position.is_some() || self.velocity.is_some());
        if is_plain { Ok(()) } else { self.validate_each_value() }
    }

    #[cold]
    fn validate_each_value(self) -> Result<(), InvalidFrame> {
        let check = |name, values: &[f32]| match values
            .iter()
            .all(|value| value.abs() <= LARGEST_VALUE as f32)
        {
            true => Ok(()),
            false => Err(InvalidFrame::NotFinite(name)),
        };
        if !(-LARGEST_VALUE..=LARGEST_VALUE).contains(&self.time_s) {
            return Err(InvalidFrame::NotFinite("time"));
        }
        if self.position.is_none() && self.velocity.is_none() {
            return Err(InvalidFrame::NoMotion);
        }
        check("position", &self.position.unwrap_or_default())?;
        check("velocity", &self.velocity.unwrap_or_default())?;
        check("ground velocity", &self.ground_velocity)?;
        check("yaw", &[self.yaw_degrees])?;
        for (name, speed) in [("run_speed", self.run_speed), ("base_speed", self.base_speed)] {
            let speed = speed.unwrap_or_default();
            check(name, &[speed])?;
            if speed < 0.0 {
                return Err(InvalidFrame::Negative(name));
            }
        }
        Ok(())
    }
}
