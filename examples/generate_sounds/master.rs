//! Turns a raw mix into a take: no rumble, no lead-in, a silent end and one loudness.

use std::f64::consts::PI;

use crate::filter::Biquad;
use crate::signal::{Signal, frames, gain_from_db};

const LOUDNESS_LUFS: f64 = -30.0;
const PEAK_LIMIT_DBFS: f64 = -3.0;
const KNEE_DBFS: f64 = -6.0;
/// Under the limit, since rounding loses a little loudness that is then made up.
const CEILING_DBFS: f64 = -3.6;
const RUMBLE_CORNER_HZ: f64 = 45.0;
const RUMBLE_STAGES: usize = 3;
/// A take starts where it first comes this near to its peak.
const ONSET_DB: f64 = -27.0;
/// A take has ended once its envelope stays this far under its maximum.
const TAIL_DB: f64 = -46.0;
const FADE_IN_S: f64 = 0.0005;
const FADE_OUT_S: f64 = 0.04;
const END_SILENCE_S: f64 = 0.005;

/// The two stages of K-weighting at 48 kHz, from ITU-R BS.1770.
const HEAD_SHELF: Biquad = Biquad {
    numerator: [1.53512485958697, -2.69169618940638, 1.19839281085285],
    denominator: [-1.69065929318241, 0.73248077421585],
};
const LOW_CUT: Biquad =
    Biquad { numerator: [1.0, -2.0, 1.0], denominator: [-1.99004745483398, 0.99007225036621] };

pub fn finish(mix: Signal) -> Result<Vec<i16>, String> {
    let take = trimmed((0..RUMBLE_STAGES).fold(mix, |mix, _| mix.high_pass(RUMBLE_CORNER_HZ)));
    let take = levelled(with_rounded_peaks(levelled(take)));
    let peak_dbfs = 20.0 * libm::log10(take.peak());
    if !peak_dbfs.is_finite() || peak_dbfs > PEAK_LIMIT_DBFS {
        return Err(format!(
            "peaks at {peak_dbfs:.1} dBFS, past the limit of {PEAK_LIMIT_DBFS} dBFS"
        ));
    }
    let quantise = |sample: &f64| (sample * 32_768.0).round() as i16;
    Ok(take.0.iter().map(quantise).collect())
}

fn levelled(mut take: Signal) -> Signal {
    let gain = gain_from_db(LOUDNESS_LUFS - loudness_lufs(&take));
    take.0.iter_mut().for_each(|sample| *sample *= gain);
    take
}

/// Bends the odd sample past the knee, where several collisions happen to coincide.
fn with_rounded_peaks(mut take: Signal) -> Signal {
    let knee = gain_from_db(KNEE_DBFS);
    let room = gain_from_db(CEILING_DBFS) - knee;
    for sample in take.0.iter_mut().filter(|sample| sample.abs() > knee) {
        *sample = (knee + room * libm::tanh((sample.abs() - knee) / room)).copysign(*sample);
    }
    take
}

fn trimmed(mix: Signal) -> Signal {
    let onset_level = mix.peak() * gain_from_db(ONSET_DB);
    let onset = mix.0.iter().position(|sample| sample.abs() >= onset_level);
    let start = onset.unwrap_or(0).saturating_sub(frames(FADE_IN_S));

    let envelope = moving_power(&mix, 0.005);
    let tail_power = envelope.peak() * gain_from_db(2.0 * TAIL_DB);
    let tail = envelope.0.iter().rposition(|power| *power >= tail_power);
    let end = (tail.unwrap_or(start) + frames(FADE_OUT_S / 2.0)).min(mix.0.len());

    let mut samples = mix.0[start..end].to_vec();
    // Only as far as the onset, so that the attack keeps its edge.
    fade_from_zero(samples.iter_mut(), onset.unwrap_or(0) - start);
    fade_from_zero(samples.iter_mut().rev(), frames(FADE_OUT_S));
    samples.resize(samples.len() + frames(END_SILENCE_S), 0.0);
    Signal(samples)
}

fn fade_from_zero<'a>(samples: impl Iterator<Item = &'a mut f64>, length: usize) {
    for (frame, sample) in samples.take(length).enumerate() {
        *sample *= 0.5 - 0.5 * libm::cos(PI * frame as f64 / length as f64);
    }
}

/// The loudest 400 ms, K-weighted, of what lies above 40 Hz.
fn loudness_lufs(take: &Signal) -> f64 {
    // Two second-order sections of a fourth-order Butterworth high-pass.
    let [first, second] = [PI / 8.0, 3.0 * PI / 8.0]
        .map(|pole_angle| Biquad::high_pass(40.0, 2.0 * libm::cos(pole_angle)));
    let weighted = [first, second, HEAD_SHELF, LOW_CUT].iter().fold(take.clone(), Signal::filtered);
    -0.691 + 10.0 * libm::log10(moving_power(&weighted, 0.4).peak())
}

/// Mean power over the `window_s` that ends at each frame.
fn moving_power(sound: &Signal, window_s: f64) -> Signal {
    let window = frames(window_s);
    let mut energy = 0.0;
    let powers = sound.0.iter().enumerate().map(|(frame, entering)| {
        let leaving = frame.checked_sub(window).map_or(0.0, |old| sound.0[old]);
        energy += entering * entering - leaving * leaving;
        energy / window as f64
    });
    Signal(powers.collect())
}
