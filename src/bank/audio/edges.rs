//! Where a take starts and ends.

use std::f32::consts::PI;

use super::units::{amplitude, frames, peak};

/// A take starts where it first comes this near to its peak.
const ONSET_DB: f32 = -27.0;
/// It has ended once it stays this far under.
const TAIL_DB: f32 = -70.0;
/// Kept before the onset, so that the fade leaves the attack alone.
const LEAD_IN_S: f32 = 0.0005;
const FADE_OUT_S: f32 = 0.010;

pub(super) fn trim(samples: &mut Vec<f32>, rate_hz: u32) {
    let tail_level = peak(samples) * amplitude(TAIL_DB);
    if let Some(last) = samples.iter().rposition(|sample| sample.abs() >= tail_level) {
        samples.truncate(last + 1 + frames(FADE_OUT_S, rate_hz));
    }
    samples.drain(..onset(samples).saturating_sub(frames(LEAD_IN_S, rate_hz)));
}

pub(super) fn fade(samples: &mut [f32], rate_hz: u32) {
    let onset = onset(samples);
    let lead_in = frames(LEAD_IN_S, rate_hz).min(samples.len());
    let (opening, rest) = samples.split_at(lead_in);
    // Where the opening is the whole attack, as in a click, a fade would take the sound away.
    let fade_in = if peak(rest) >= peak(opening) / 2.0 { lead_in } else { onset.min(lead_in) };
    let fade_out = frames(FADE_OUT_S, rate_hz).min((samples.len() - onset) / 2);
    rise_from_zero(samples.iter_mut(), fade_in);
    rise_from_zero(samples.iter_mut().rev(), fade_out);
}

fn onset(samples: &[f32]) -> usize {
    let level = peak(samples) * amplitude(ONSET_DB);
    samples.iter().position(|sample| sample.abs() >= level).unwrap_or(0)
}

fn rise_from_zero<'a>(samples: impl Iterator<Item = &'a mut f32>, length: usize) {
    for (frame, sample) in samples.take(length).enumerate() {
        *sample *= 0.5 - 0.5 * libm::cosf(PI * frame as f32 / length as f32);
    }
}
