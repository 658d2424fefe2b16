//! The mixer's time.

/// Audio time, counted in frames since the rate last changed, so that no rounding piles up.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub rate_hz: u32,
    origin_s: f64,
    frames: i64,
}

impl Clock {
    pub fn at(now_s: f64, rate_hz: u32) -> Self {
        Self { rate_hz, origin_s: now_s, frames: 0 }
    }

    #[inline]
    pub fn now_s(&self) -> f64 {
        self.origin_s + self.frames as f64 / f64::from(self.rate_hz)
    }

    pub fn advance(&mut self, frames: i64) {
        self.frames += frames;
    }

    pub fn skip(&mut self, seconds: f64) {
        self.origin_s += seconds;
    }

    /// To the frame that is nearest to this time, or 0 if that is past.
    pub fn frames_until(&self, time_s: f64) -> i64 {
        let frame = ((time_s - self.origin_s) * f64::from(self.rate_hz) + 0.5).floor() as i64;
        frame.saturating_sub(self.frames).max(0)
    }
}
