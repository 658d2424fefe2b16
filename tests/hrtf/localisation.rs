//! A model listener: it takes a sound for the KEMAR measurement whose band levels, at both ears, are nearest.
//!
//! It hears a click from every 10° at −20°, 0° and 40°, in third octaves from 500 Hz to 16 kHz. The
//! tone that all directions share is first removed from both. A model that keeps it, and so expects
//! the ear canal's peak, tells front from back only about 60% of the time.

use std::f64::consts::TAU;

use footpace::Spatial;
use sofar::reader::{Filter, OpenOptions};

use super::{KEMAR, clicks, heard};

const HEIGHTS_DEGREES: [f32; 3] = [-20.0, 0.0, 40.0];
/// Thirds of an octave, from 500 Hz to 16 kHz.
const BANDS: u32 = 15;
const TONES_IN_A_BAND: u32 = 8;

/// Every 10° round, at each height.
fn directions() -> Vec<[f32; 3]> {
    let ring = |height: f32| {
        (0..36).map(move |step| {
            let ((up, level), (right, ahead)) =
                (height.to_radians().sin_cos(), (10.0 * step as f32).to_radians().sin_cos());
            [right * level, ahead * level, up]
        })
    };
    HEIGHTS_DEGREES.into_iter().flat_map(ring).collect()
}

fn band_levels_db(ears: &[Vec<f32>; 2], rate: u32) -> Vec<f64> {
    let power = |samples: &[f32], tone: u32| {
        let hz = 500.0 * ((f64::from(tone) + 0.5) / f64::from(3 * TONES_IN_A_BAND)).exp2();
        let angle = |index: usize| TAU * hz * index as f64 / f64::from(rate);
        let part = |wave: fn(f64) -> f64| -> f64 {
            samples.iter().enumerate().map(|(index, &it)| f64::from(it) * wave(angle(index))).sum()
        };
        part(f64::cos).powi(2) + part(f64::sin).powi(2)
    };
    let level = |samples: &[f32], band: u32| {
        let tones = band * TONES_IN_A_BAND..(band + 1) * TONES_IN_A_BAND;
        10.0 * tones.map(|tone| power(samples, tone)).sum::<f64>().log10()
    };
    ears.iter().flat_map(|ear| (0..BANDS).map(move |band| level(ear, band))).collect()
}

/// Leaves what depends on direction: it takes out the colour that all directions share, and each one's loudness.
fn cues(mut levels: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for band in 0..levels[0].len() {
        let shared = levels.iter().map(|it| it[band]).sum::<f64>() / levels.len() as f64;
        levels.iter_mut().for_each(|it| it[band] -= shared);
    }
    for bands in &mut levels {
        let loudness = bands.iter().sum::<f64>() / bands.len() as f64;
        bands.iter_mut().for_each(|level| *level -= loudness);
    }
    levels
}

/// The shares that it puts in the right half, front or back, and at the right height.
fn localised(spatial: Spatial, rate: u32) -> [f64; 2] {
    let sofa = OpenOptions::new().sample_rate(44_100.0).open(KEMAR).unwrap();
    let measured = |&[right, ahead, up]: &[f32; 3]| {
        let mut filter = Filter::new(sofa.filter_len());
        sofa.filter_nointerp(ahead, -right, up, &mut filter);
        band_levels_db(&[filter.left.into(), filter.right.into()], 44_100)
    };
    let played =
        |&at: &[f32; 3]| band_levels_db(&heard(clicks(rate).spatial(spatial), at, rate), rate);
    let directions = directions();
    let known = cues(directions.iter().map(measured).collect());
    let guess = |cues: &Vec<f64>| {
        let error = |n: usize| known[n].iter().zip(cues).map(|(a, b)| (a - b).powi(2)).sum::<f64>();
        directions[(0..known.len()).min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap()]
    };
    let guesses: Vec<_> = cues(directions.iter().map(played).collect()).iter().map(guess).collect();
    // Straight to the side is in neither half.
    let trials: Vec<_> =
        directions.iter().zip(&guesses).filter(|(at, _)| at[1].abs() > 0.01).collect();
    let share = |is_right: fn(&[f32; 3], &[f32; 3]) -> bool| {
        trials.iter().filter(|(at, guess)| is_right(at, guess)).count() as f64 / trials.len() as f64
    };
    [share(|at, guess| at[1] * guess[1] > 1e-4), share(|at, guess| at[2] == guess[2])]
}

#[test]
#[ignore = "needs libmysofa1"]
fn it_tells_front_from_back_and_high_from_low() {
    for rate in [48_000, 44_100, 96_000] {
        let [half, height] = localised(Spatial::Binaural, rate);
        println!("{rate} Hz: {half:.3} in the right half, {height:.3} at the right height");
        assert!(half >= 0.85 && height >= 0.6);
    }
}

#[test]
#[ignore = "needs libmysofa1"]
fn in_stereo_it_can_only_guess() {
    let [half, height] = localised(Spatial::Stereo, 48_000);
    println!("stereo: {half:.3} in the right half, {height:.3} at the right height");
    assert!(half <= 0.55 && height <= 0.55);
}
