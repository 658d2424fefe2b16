//! Interpolation for any processor, four frames at a time so that the compiler can vectorise it.

use std::array::from_fn;

use super::{BEND, Buses, CHUNK, Job, Scratch, mix_with};

const LANES: usize = 4;

#[inline(never)]
pub(super) fn mix(job: &Job, buses: &mut Buses) {
    mix_with::<false>(job, buses, interpolate);
}

#[inline(always)]
fn interpolate(job: &Job, out: &mut Scratch) {
    let source = job.take.padded();
    let mut position = job.position;
    for frame in (job.first_frame..CHUNK).step_by(LANES) {
        let mut fractions = [0.0; LANES];
        let mut windows = [[0.0; 4]; LANES];
        for (fraction, window) in fractions.iter_mut().zip(&mut windows) {
            let Some(samples) = source.get(position.whole()..).and_then(<[f32]>::first_chunk)
            else {
                return;
            };
            (*fraction, *window) = (position.fraction(), *samples);
            position.0 = position.0.wrapping_add(job.pace.step.0);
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
