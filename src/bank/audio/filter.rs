//! The rumble filter.

use std::f64::consts::PI;

use super::units::frames;

const RUMBLE_CORNER_HZ: f64 = 40.0;
const OPENING_S: f32 = 0.001;

pub(super) struct Biquad {
    pub numerator: [f64; 3],
    /// Without the leading 1.
    pub denominator: [f64; 2],
}

impl Biquad {
    pub fn apply(&self, samples: &mut [f32]) {
        let ([b0, b1, b2], [a1, a2]) = (self.numerator, self.denominator);
        let mut state = [0.0; 2];
        for sample in samples {
            let input = f64::from(*sample);
            let output = b0 * input + state[0];
            state = [b1 * input - a1 * output + state[1], b2 * input - a2 * output];
            // A tail that decays into subnormal numbers would slow the mixer down.
            *sample = if output.abs() < 1e-20 { 0.0 } else { output as f32 };
        }
    }
}

/// A fourth-order Butterworth high-pass at 40 Hz.
pub(super) fn high_pass(samples: &mut [f32], rate_hz: u32) {
    let k = libm::tan(PI * RUMBLE_CORNER_HZ / f64::from(rate_hz));
    for pole_angle in [PI / 8.0, 3.0 * PI / 8.0] {
        let damping = 2.0 * libm::cos(pole_angle) * k;
        let scale = 1.0 / (1.0 + damping + k * k);
        let denominator = [2.0 * (k * k - 1.0) * scale, (1.0 - damping + k * k) * scale];
        Biquad { numerator: [scale, -2.0 * scale, scale], denominator }.apply(samples);
    }
}

pub(super) fn remove_rumble(samples: &mut [f32], rate_hz: u32) {
    // To the filter, an offset that is there from the first sample is a thump.
    let offset = resting_offset(samples, rate_hz);
    samples.iter_mut().for_each(|sample| *sample -= offset);
    high_pass(samples, rate_hz);
}

/// The level at which the take opens, if it rests there and the sound then swings about it.
fn resting_offset(samples: &[f32], rate_hz: u32) -> f32 {
    let first = samples.first().copied().unwrap_or(0.0);
    let tolerance = 0.25 * first.abs();
    let opening = samples.iter().take(frames(OPENING_S, rate_hz).max(2));
    let rests = opening.into_iter().all(|sample| (sample - first).abs() <= tolerance);
    let swings = samples.iter().any(|&sample| sample > first + tolerance)
        && samples.iter().any(|&sample| sample < first - tolerance);
    if rests && swings { first } else { 0.0 }
}
