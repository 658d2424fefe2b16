//! Interpolation for any processor, four frames at a time.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::span::{FRACTION_BITS, Fractions, LINE, ONE, Sink, Span, WINDOW, parabola, places};
use crate::dsp::load;
use crate::engine::mixer::bus::{CHUNK, Scratch};

const LANES: usize = 4;

/// For a whole chunk with a step near 1, which nearly every voice has. Gives `None` for any other.
///
/// Its frames read consecutive samples until their drift slips by a whole one. This takes every
/// vector to be so, and then corrects the lanes that lie past a slip.
#[inline(always)]
pub(in crate::engine::mixer) fn near_unison<S: Simd>(
    simd: S,
    span: &Span,
    sink: &mut impl Sink<S>,
) -> Option<()> {
    if !span.is_near_unison(7) {
        return None;
    }
    // One sample early, for a slow voice's corrections.
    let (source, start, step) = (span.window(2)?, span.start() + ONE, span.step());
    let offsets = places(simd, 0, step);
    let (mut place, mut fractions) = (start, Fractions::<S>::of(offsets + start));
    for line in 0..CHUNK / LINE {
        span.wanted_soon.prefetch_line(line * LINE);
        for vector in 0..LINE / LANES {
            let taps = consecutive(simd, source, place);
            let samples = parabola::<S, false>(taps, fractions.plus_one() - 1.0);
            sink.put::<false>(line * LINE + vector * LANES, samples);
            place = place.wrapping_add(LANES as u32 * step);
            fractions.advance(LANES as u32 * step);
        }
    }
    span.wanted_soon.prefetch_past_chunk();

    let drift = step.abs_diff(ONE);
    let (mut room, slip) = select_unpredictable(
        step > ONE,
        (2 * ONE - 1 - start, ONE),
        (start - ONE, ONE.wrapping_neg()),
    );
    while room < drift * (CHUNK as u32 - 1) {
        let frame = (room / drift + 1) as usize % CHUNK / LANES * LANES;
        let place = start + frame as u32 * step;
        let (had, due) =
            (consecutive(simd, source, place), consecutive(simd, source, place.wrapping_add(slip)));
        // The parabola is linear in its taps.
        let taps = [due[0] - had[0], due[1] - had[1], due[2] - had[2], due[3] - had[3]];
        let lanes = offsets + place % ONE;
        let changes = parabola::<S, false>(taps, Fractions::<S>::of(lanes).plus_one() - 1.0);
        let was_right = (lanes >> FRACTION_BITS).simd_eq(places(simd, 0, 1));
        sink.add::<false>(frame, was_right.select(S::f32s::splat(simd, 0.0), changes));
        room += ONE;
    }
    Some(())
}

/// The taps of four frames that read consecutive samples.
#[inline(always)]
fn consecutive<S: Simd>(simd: S, source: &[f32; WINDOW], place: u32) -> [S::f32s; 4] {
    let first = (place >> FRACTION_BITS) as usize;
    let (before, this) = (load(simd, source, first), load(simd, source, first + 1));
    [before, this, load(simd, source, first + 2), load(simd, source, first + 3)]
}

/// Loads each frame's four samples, and transposes them.
#[inline(always)]
pub(in crate::engine::mixer) fn at_any_step<S: Simd>(simd: S, span: &Span, out: &mut Scratch) {
    let (Some(source), step) = (span.window(1), span.step()) else { return };
    let (mut frame, mut place) = (span.first_frame, span.start());
    let mut fractions = Fractions::<S>::of(places(simd, place, step));
    while frame < CHUNK {
        span.wanted_soon.prefetch_line((place >> FRACTION_BITS) as usize);
        let mut rows = [S::f32s::splat(simd, 0.0); LANES];
        for row in &mut rows {
            *row = load(simd, source, (place >> FRACTION_BITS) as usize);
            place = place.wrapping_add(step);
        }
        let ((a, c), (b, d)) = (rows[0].interleave(rows[2]), rows[1].interleave(rows[3]));
        let ((before, this), (next, after)) = (a.interleave(b), c.interleave(d));
        let samples = parabola::<S, false>([before, this, next, after], fractions.plus_one() - 1.0);
        Sink::<S>::put::<false>(out, frame, samples);
        fractions.advance(LANES as u32 * step);
        frame += LANES;
    }
}
