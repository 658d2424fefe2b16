//! Resampling for a take that plays much faster than its own rate, as on a 16 kHz headset.
//!
//! A windowed sinc removes what would fold back. It is much slower than interpolation.

use std::f64::consts::PI;
use std::sync::OnceLock;

use super::Span;
use crate::engine::mixer::chunk::{CHUNK, Scratch};

const LOBES: usize = 8;
const POINTS_PER_LOBE: usize = 64;

static SINC: OnceLock<[f32; LOBES * POINTS_PER_LOBE + 2]> = OnceLock::new();

/// Fills the table, so that the audio thread only ever reads it.
pub(in crate::engine::mixer) fn prepare() {
    SINC.get_or_init(|| {
        std::array::from_fn(|point| {
            let x = PI * point.min(LOBES * POINTS_PER_LOBE) as f64 / POINTS_PER_LOBE as f64;
            let blackman =
                0.42 + 0.5 * libm::cos(x / LOBES as f64) + 0.08 * libm::cos(2.0 * x / LOBES as f64);
            if point == 0 { 1.0 } else { (blackman * libm::sin(x) / x) as f32 }
        })
    });
}

#[cold]
pub(in crate::engine::mixer) fn resample(span: &Span, out: &mut Scratch) {
    let Some(sinc) = SINC.get() else { return };
    let samples = span.take.samples();
    let stretch = span.rate.step.samples().max(1.0);
    let (reach, points_per_sample) =
        (LOBES as f64 * stretch, (POINTS_PER_LOBE as f64 / stretch) as f32);
    for (frame, out) in out.0[span.first_frame.min(CHUNK)..CHUNK].iter_mut().enumerate() {
        let centre = span.position.after(span.rate.step, frame).samples();
        let (first, end) = ((centre - reach + 1.0) as usize, (centre + reach + 1.0) as usize);
        let window = samples.get(first..end.min(samples.len())).unwrap_or_default();
        let start = (first as f64 - centre) as f32;
        let weighted = window.iter().zip(0..).map(|(sample, index): (_, i32)| {
            let point = (start + index as f32).abs() * points_per_sample;
            let below = (point as i32).min((LOBES * POINTS_PER_LOBE) as i32);
            let (low, high) = (sinc[below as usize], sinc[below as usize + 1]);
            sample * (low + (high - low) * (point - below as f32))
        });
        *out = weighted.sum::<f32>() / stretch as f32;
    }
}
