//! Interpolation for any processor, four frames at a time so that the compiler can vectorise it.

use std::array::from_fn;

use super::span::{BEND, Span};
use crate::engine::mixer::chunk::{CHUNK, Scratch};

const LANES: usize = 4;

#[inline(always)]
pub(in crate::engine::mixer) fn interpolate(span: &Span, out: &mut Scratch) {
    let source = span.take.padded();
    let mut position = span.position;
    for frame in (span.first_frame..CHUNK).step_by(LANES) {
        let mut fractions = [0.0; LANES];
        let mut windows = [[0.0; 4]; LANES];
        for (fraction, window) in fractions.iter_mut().zip(&mut windows) {
            let Some(samples) = source.get(position.whole()..).and_then(<[f32]>::first_chunk)
            else {
                return;
            };
            (*fraction, *window) = (position.fraction(), *samples);
            position.0 = position.0.wrapping_add(span.rate.step.0);
        }
        let [before, this, next, after]: [[f32; LANES]; 4] =
            from_fn(|tap| from_fn(|lane| windows[lane][tap]));
        let Some(out) = out.0[frame..].first_chunk_mut::<LANES>() else { return };
        *out = from_fn(|lane| {
            let curve = (after[lane] - next[lane]) - (this[lane] - before[lane]);
            let t = fractions[lane];
            this[lane] + t * ((next[lane] - this[lane]) + (t * BEND - BEND) * curve)
        });
    }
}
