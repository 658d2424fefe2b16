use std::ops::{Add, Sub};

/// Game time, or a span of it, in whole microseconds, so that comparisons are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Micros(pub i64);

impl Micros {
    pub const ZERO: Self = Self(0);
    /// Earlier than any valid frame.
    pub const LONG_AGO: Self = Self(i64::MIN / 2);

    pub fn from_seconds(seconds: f64) -> Self {
        // `round` is a library call on baseline x86-64, and this runs for every frame.
        let micros = seconds * 1e6;
        Self((micros + 0.5_f64.copysign(micros)) as i64)
    }

    pub fn from_ms(ms: f32) -> Self {
        Self((f64::from(ms) * 1e3 + 0.5) as i64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// For a span such as a frame's, which an `f32` can hold.
    #[inline]
    pub fn span_s(self) -> f32 {
        self.0 as f32 * 1e-6
    }
}

impl Add for Micros {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Micros {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// How a time stands to the newest before it. This is the one place that decides what a restart is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Later,
    /// As in a pause or a rollback.
    NotLater,
    Restart,
}

impl Order {
    #[inline]
    pub fn of(time: Micros, newest: Micros, restart_after: Micros) -> Self {
        match newest - time {
            back if back > restart_after => Self::Restart,
            back if back >= Micros::ZERO => Self::NotLater,
            _ => Self::Later,
        }
    }
}
