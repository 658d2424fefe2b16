//! One loudness for every take, so that a volume means the same on every surface.

use super::filter::{Biquad, high_pass};
use super::resample::resample;
use super::units::{amplitude, frames, peak};

const TARGET_LUFS: f64 = -30.0;
/// A hair under −1, which rounding must not pass.
const PEAK_LIMIT_DBFS: f32 = -1.001;
const WINDOW_S: f32 = 0.4;

/// ITU-R BS.1770 gives its weighting for this rate.
const WEIGHTING_RATE_HZ: u32 = 48_000;
const K_WEIGHTING: [Biquad; 2] = [
    Biquad {
        numerator: [1.53512485958697, -2.69169618940638, 1.19839281085285],
        denominator: [-1.69065929318241, 0.73248077421585],
    },
    Biquad { numerator: [1.0, -2.0, 1.0], denominator: [-1.99004745483398, 0.99007225036621] },
];
const K_WEIGHTING_OFFSET_DB: f64 = -0.691;

/// The gain that brings a take to the target, or as near as its peak allows.
pub(super) fn matching_gain(samples: &[f32], rate_hz: u32) -> Result<f32, String> {
    let to_target = amplitude((TARGET_LUFS - loudness_lufs(samples, rate_hz)?) as f32);
    let gain = to_target.min(amplitude(PEAK_LIMIT_DBFS) / peak(samples));
    Ok(if gain.is_finite() { gain } else { 1.0 })
}

/// The loudest 400 ms, K-weighted, of what lies above 40 Hz.
fn loudness_lufs(samples: &[f32], rate_hz: u32) -> Result<f64, String> {
    let window = frames(WINDOW_S, WEIGHTING_RATE_HZ);
    let mut weighted = resample(samples, rate_hz, WEIGHTING_RATE_HZ)?.into_owned();
    high_pass(&mut weighted, WEIGHTING_RATE_HZ);
    // Room for the weighting to ring out.
    weighted.resize(weighted.len() + window / 8, 0.0);
    K_WEIGHTING.iter().for_each(|stage| stage.apply(&mut weighted));

    let power = |frame: usize| f64::from(weighted[frame]) * f64::from(weighted[frame]);
    let (mut energy, mut most_energy) = (0.0, 0.0_f64);
    for frame in 0..weighted.len() {
        energy += power(frame) - frame.checked_sub(window).map_or(0.0, power);
        most_energy = most_energy.max(energy);
    }
    Ok(K_WEIGHTING_OFFSET_DB + 10.0 * libm::log10(most_energy / window as f64))
}
