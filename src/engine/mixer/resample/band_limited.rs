//! Resampling for a take that is pitched up by more than an octave.
//!
//! A windowed sinc removes what would fold back. It is much slower than interpolation.

use std::sync::OnceLock;

use super::Span;
use crate::dsp::{LOBES, windowed_sinc};
use crate::engine::mixer::bus::{CHUNK, Scratch};

const POINTS_PER_LOBE: usize = 64;

static SINC: OnceLock<[f32; LOBES * POINTS_PER_LOBE + 2]> = OnceLock::new();

/// Fills the table, so that the audio thread only ever reads it.
pub(in crate::engine::mixer) fn prepare() {
    SINC.get_or_init(|| {
        std::array::from_fn(|point| windowed_sinc(point as f64 / POINTS_PER_LOBE as f64) as f32)
    });
}

#[cold]
#[inline(never)]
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
