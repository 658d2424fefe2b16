//! Fits a decoder to a measured head, by magnitude least squares.
//!
//! Sixteen channels can follow a head's phase only at low frequencies. Above those the ear goes by
//! level, so each bin fits magnitudes alone, and takes its phases from the fit of the bin below.

use std::array::from_fn;
use std::f64::consts::{PI, TAU};
use std::ops::Range;

use num_complex::Complex64;

use super::ambisonics::{CHANNELS, Filters, RATE_HZ, TAPS, Tap, harmonics};

const DIRECTIONS: usize = 1200;
const PERIOD: usize = 256;
const BINS: usize = PERIOD / 2 + 1;
const BIN_HZ: f64 = RATE_HZ as f64 / PERIOD as f64;
/// The loudspeakers that heads are measured with give little outside 375 Hz to 18 kHz.
const LOWEST_BIN: usize = 2;
const HIGHEST_BIN: usize = 96;
/// 1.5 kHz.
const LAST_PHASE_BIN: usize = 8;
/// Sound from ahead comes 0.9 ms late, which leaves room for the nearer ear and for ringing.
const LEAD_TAPS: usize = 43;
/// All directions share one delay for the highs. It leans to the ear's own side, where they are loud.
const HIGHS_EARLY_BY_S: f64 = 0.000_14;
const FADE_TAPS: usize = 12;
const LEVELLING_PASSES: usize = 5;
/// Up to 400 Hz, to 1.6 kHz, to 6 kHz, and all.
const LEVELLED_BINS: [Range<usize>; 4] = [0..3, 3..9, 9..32, 0..BINS];
/// 2.5 dB.
const HIGHS_LEEWAY: f64 = 1.33;
/// 6 kHz.
const HALF_LEVELLED_BIN: usize = 32;
/// Whatever comes later is the room's.
const LONGEST_RESPONSE_S: f32 = 0.02;

/// What reaches one ear.
pub struct Response {
    pub samples: Vec<f32>,
    pub rate_hz: f32,
    pub delay_s: f32,
}

type Spectrum = [Complex64; BINS];

/// What the decoder should give from one direction, in the left ear and the right.
struct Target {
    direction: [f32; 3],
    harmonics: [f64; CHANNELS],
    ears: [Spectrum; 2],
}

/// `measured` gives both ears for a unit vector: to the right, ahead and up.
pub fn decoder(measured: impl Fn([f32; 3]) -> [Response; 2]) -> Result<Filters, String> {
    let ears = |direction| measured(direction).each_ref().map(spectrum);
    let target = |direction| Target {
        direction,
        harmonics: harmonics(direction).map(f64::from),
        ears: ears(direction),
    };
    let (from_left, from_right) = (ears([-1.0, 0.0, 0.0]), ears([1.0, 0.0, 0.0]));
    if !(power(&from_left[0]) > power(&from_right[0])
        && power(&from_right[1]) > power(&from_left[1]))
    {
        return Err("its ears do not each hear their own side best: they are swapped, or it lacks the sides".into());
    }
    let mut targets: Vec<_> = (0..DIRECTIONS).map(spiral).map(target).collect();
    equalise(&mut targets, ears([0.0, 1.0, 0.0]));
    let mut fitted = [0, 1].map(|ear| fit(&targets, ear));
    for _ in 1..LEVELLING_PASSES {
        targets.iter_mut().for_each(|target| level(target, &fitted));
        fitted = [0, 1].map(|ear| fit(&targets, ear));
    }
    let turns: [Complex64; PERIOD] = from_fn(|n| turn(-(n as f64) / PERIOD as f64));
    let filters: Filters = from_fn(|tap| tap_of(&fitted, tap, &turns));
    let is_sound = filters.as_flattened().as_flattened().iter().all(|gain| gain.abs() < 16.0);
    if is_sound { Ok(filters) } else { Err("no decoder fits its responses".into()) }
}

/// Points that cover the sphere evenly, in mirrored pairs so that neither ear is favoured.
fn spiral(index: usize) -> [f32; 3] {
    let (pair, side) = ((index / 2) as f64, [1.0, -1.0][index % 2]);
    let right = (2.0 * pair + 1.0) / DIRECTIONS as f64;
    let around = turn(pair * (3.0 - 5.0_f64.sqrt()) / 2.0) * (1.0 - right * right).sqrt();
    [side * right as f32, around.re as f32, around.im as f32]
}

/// At the decoder's frequencies whatever the response's rate, so nothing is resampled.
fn spectrum(Response { samples, rate_hz, delay_s }: &Response) -> Spectrum {
    let delayed = |by_s: f64| from_fn(|bin| turn(-by_s * bin as f64 * BIN_HZ));
    let one_sample_later: Spectrum = delayed(f64::from(*rate_hz).recip());
    let mut sums = [Complex64::ZERO; BINS];
    for &sample in samples.iter().take((LONGEST_RESPONSE_S * rate_hz) as usize).rev() {
        for (sum, later) in sums.iter_mut().zip(&one_sample_later) {
            *sum = *sum * later + f64::from(sample);
        }
    }
    let delay: Spectrum = delayed(f64::from(*delay_s));
    from_fn(|bin| sums[bin] * delay[bin])
}

/// Takes out what all directions share: the loudspeaker, its distance, and the ear canal, which a
/// listener in headphones has already.
fn equalise(targets: &mut [Target], [left_ahead, right_ahead]: [Spectrum; 2]) {
    for bin in LOWEST_BIN..=HIGHEST_BIN {
        let power: f64 = targets.iter().flat_map(|it| &it.ears).map(|it| it[bin].norm_sqr()).sum();
        let shared =
            phase_of(left_ahead[bin] + right_ahead[bin]) * (power / (2 * DIRECTIONS) as f64).sqrt();
        targets.iter_mut().flat_map(|it| &mut it.ears).for_each(|ear| ear[bin] /= shared);
    }
    for ear in targets.iter_mut().flat_map(|it| &mut it.ears) {
        let (lowest_turns, highest) = (turns_of(ear[LOWEST_BIN]), ear[HIGHEST_BIN]);
        // A head is too small to shade the bass.
        (0..LOWEST_BIN)
            .for_each(|bin| ear[bin] = turn(lowest_turns * bin as f64 / LOWEST_BIN as f64));
        ear[HIGHEST_BIN..].fill(highest);
    }
}

/// For each bin, the gain from each channel to this ear.
fn fit(targets: &[Target], ear: usize) -> Vec<[Complex64; CHANNELS]> {
    // From the far side the sound is faint, and would come early if the fit had its way.
    let is_far_side = |target: &Target| target.direction[0] * [1.0, -1.0][ear] > 0.95;
    // Few heads are measured from below.
    let is_below = |target: &Target| target.direction[2] < -0.7;
    let weight = |it: &Target| {
        if is_far_side(it) {
            8.0
        } else if is_below(it) {
            0.2
        } else {
            1.0
        }
    };
    let (shares, advance) = (least_squares(targets, weight), turn(HIGHS_EARLY_BY_S * BIN_HZ));
    let mut bins: Vec<[Complex64; CHANNELS]> = Vec::new();
    for bin in 0..BINS {
        let mut gains = [Complex64::ZERO; CHANNELS];
        for (target, shares) in targets.iter().zip(&shares) {
            let wanted = &target.ears[ear];
            let magnitude = wanted[bin].norm_sqr().sqrt();
            let value = match bin {
                ..=LAST_PHASE_BIN => wanted[bin],
                _ if is_far_side(target) => turn(turns_per_bin(wanted) * bin as f64) * magnitude,
                _ => phase_of(target.decoded(&bins[bin - 1])) * advance * magnitude,
            };
            gains.iter_mut().zip(shares).for_each(|(gain, share)| *gain += value * share);
        }
        bins.push(gains);
    }
    bins
}

/// Each target's share in each channel's gain, by Gauss-Jordan elimination of the normal equations.
fn least_squares(targets: &[Target], weight: impl Fn(&Target) -> f64) -> Vec<[f64; CHANNELS]> {
    let product = |a: usize, b: usize| -> f64 {
        targets.iter().map(|it| weight(it) * it.harmonics[a] * it.harmonics[b]).sum()
    };
    let mut products: [[f64; CHANNELS]; CHANNELS] = from_fn(|b| from_fn(|a| product(a, b)));
    let mut shares: Vec<_> =
        targets.iter().map(|it| it.harmonics.map(|h| h * weight(it))).collect();
    for pivot in 0..CHANNELS {
        let factors = products[pivot];
        for column in products.iter_mut().chain(&mut shares) {
            let scaled = column[pivot] / factors[pivot];
            *column =
                from_fn(
                    |row| if row == pivot { scaled } else { column[row] - factors[row] * scaled },
                );
        }
    }
    shares
}

/// Loudness tells of distance in a game, so it may change only a little with direction, for a thud
/// as for a hiss. One gain for all frequencies does most of that, and leaves the cues as they are.
fn level(target: &mut Target, fitted: &[Vec<[Complex64; CHANNELS]>; 2]) {
    let levels = LEVELLED_BINS.map(|bins| {
        let count = 2 * bins.len();
        let heard = fitted.iter().flat_map(|ear| &ear[bins.clone()]).map(|it| target.decoded(it));
        (heard.map(|it| it.norm_sqr()).sum::<f64>() / count as f64).sqrt()
    });
    let (least, most) =
        (levels.into_iter().fold(f64::MAX, f64::min), levels.into_iter().fold(0.0, f64::max));
    let [bass, .., all] = levels;
    let of_highs = (all / bass).clamp(HIGHS_LEEWAY.recip(), HIGHS_LEEWAY) / (all / bass);
    for (bin, gain) in (0..BINS)
        .map(|bin| (bin, libm::pow(of_highs, bin as f64 / (bin + HALF_LEVELLED_BIN) as f64)))
    {
        target.ears.iter_mut().for_each(|ear| ear[bin] *= gain / (least * most).sqrt());
    }
}

fn tap_of(
    fitted: &[Vec<[Complex64; CHANNELS]>; 2],
    tap: usize,
    turns: &[Complex64; PERIOD],
) -> Tap {
    let from_the_end = (tap.min(TAPS - 1 - tap) as f64 + 0.5).min(FADE_TAPS as f64);
    let fade = 0.5 - 0.5 * libm::cos(PI * from_the_end / FADE_TAPS as f64);
    let gain = |channel: usize, ear: usize| {
        let parts = fitted[ear].iter().enumerate().map(|(bin, gains)| {
            let has_mirror = bin % (BINS - 1) != 0;
            let part = gains[channel] * turns[bin * (PERIOD + LEAD_TAPS - tap) % PERIOD];
            part.re * if has_mirror { 2.0 } else { 1.0 }
        });
        (fade * parts.sum::<f64>() / PERIOD as f64) as f32
    };
    from_fn(|channel| from_fn(|ear| gain(channel, ear)))
}

impl Target {
    fn decoded(&self, gains: &[Complex64; CHANNELS]) -> Complex64 {
        gains.iter().zip(self.harmonics).map(|(gain, weight)| gain * weight).sum()
    }
}

/// The mean over the bins.
fn power(spectrum: &Spectrum) -> f64 {
    spectrum.iter().map(Complex64::norm_sqr).sum::<f64>() / BINS as f64
}

/// The delay of the low frequencies.
fn turns_per_bin(spectrum: &Spectrum) -> f64 {
    let steps =
        spectrum[..=LAST_PHASE_BIN].windows(2).map(|pair| turns_of(pair[1] * pair[0].conj()));
    steps.sum::<f64>() / LAST_PHASE_BIN as f64
}

fn turn(turns: f64) -> Complex64 {
    let (sin, cos) = libm::sincos(TAU * turns);
    Complex64::new(cos, sin)
}

fn turns_of(value: Complex64) -> f64 {
    libm::atan2(value.im, value.re) / TAU
}

fn phase_of(value: Complex64) -> Complex64 {
    let magnitude = value.norm_sqr().sqrt();
    if magnitude > 0.0 { value / magnitude } else { Complex64::ONE }
}
