//! Second-order filters over a whole [`Signal`].

use std::f64::consts::{PI, SQRT_2};

use crate::random::Span;
use crate::signal::{RATE_HZ, Signal, gain_from_db};

/// A transfer function in powers of 1/z. The denominator's leading 1 is left out.
pub struct Biquad {
    pub numerator: [f64; 3],
    pub denominator: [f64; 2],
}

impl Biquad {
    /// `damping` is 1/Q; √2 is the flattest.
    pub fn high_pass(corner_hz: f64, damping: f64) -> Self {
        Self::bilinear(corner_hz, damping, 0.0, 1.0)
    }

    fn low_pass(corner_hz: f64, damping: f64) -> Self {
        Self::bilinear(corner_hz, damping, 1.0, 0.0)
    }

    /// The digital form of `(high s² + low) / (s² + damping s + 1)`.
    fn bilinear(corner_hz: f64, damping: f64, low: f64, high: f64) -> Self {
        let warped = libm::tan(PI * corner_hz / RATE_HZ);
        let squared = warped * warped;
        let scale = 1.0 + damping * warped + squared;
        let outer = (low * squared + high) / scale;
        Self {
            numerator: [outer, 2.0 * (low * squared - high) / scale, outer],
            denominator: [
                2.0 * (squared - 1.0) / scale,
                (1.0 - damping * warped + squared) / scale,
            ],
        }
    }
}

impl Signal {
    pub fn filtered(mut self, filter: &Biquad) -> Self {
        let ([b0, b1, b2], [a1, a2]) = (filter.numerator, filter.denominator);
        let mut state = [0.0; 2];
        for sample in &mut self.0 {
            let output = flush_to_zero(b0 * *sample + state[0]);
            state = [b1 * *sample - a1 * output + state[1], b2 * *sample - a2 * output];
            *sample = output;
        }
        self
    }

    pub fn low_pass(self, corner_hz: f64) -> Self {
        self.filtered(&Biquad::low_pass(corner_hz, SQRT_2))
    }

    pub fn high_pass(self, corner_hz: f64) -> Self {
        self.filtered(&Biquad::high_pass(corner_hz, SQRT_2))
    }

    pub fn band_pass(self, (low_hz, high_hz): Span) -> Self {
        self.high_pass(low_hz).low_pass(high_hz)
    }

    /// Raises the level by `gain_db` around `pitch_hz`. `damping` is 1/Q.
    pub fn resonant(mut self, pitch_hz: f64, damping: f64, gain_db: f64) -> Self {
        // What a notch leaves out is the band itself, at unit gain.
        let rest = self.clone().filtered(&Biquad::bilinear(pitch_hz, damping, 1.0, 1.0));
        let gain = gain_from_db(gain_db);
        for (sample, rest) in self.0.iter_mut().zip(rest.0) {
            *sample = rest + gain * (*sample - rest);
        }
        self
    }

    /// Falls by 6 dB an octave above the corner, the gentle slope of most natural noise.
    pub fn tilted(self, corner_hz: f64) -> Self {
        let pole = libm::exp(-2.0 * PI * corner_hz / RATE_HZ);
        self.filtered(&Biquad { numerator: [1.0 - pole, 0.0, 0.0], denominator: [-pole, 0.0] })
    }
}

/// Keeps decaying feedback out of the subnormal range, where arithmetic is many times slower.
pub fn flush_to_zero(value: f64) -> f64 {
    if value.abs() < 1e-30 { 0.0 } else { value }
}
