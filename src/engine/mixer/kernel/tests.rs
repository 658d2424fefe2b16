use std::f64::consts::TAU;

use super::*;

/// One chunk of a sine, from the middle of its take, beside what an ideal resampler would give.
fn play(
    kernel: Kernel,
    hz: f64,
    take_hz: u32,
    rate_hz: u32,
    pitch: f64,
    first_frame: usize,
) -> (Vec<f32>, Vec<f32>) {
    let sine = |sample: f64| (TAU * hz * sample / f64::from(take_hz)).sin() as f32;
    let take = Take::new((0..8000).map(|sample| sine(sample.into())), take_hz);
    let (start, step) = (1000.3, pitch * f64::from(take_hz) / f64::from(rate_hz));
    let gains = Gains([1.0, 0.0, 0.0, 0.0]);
    let (position, pace) = (Position::from_samples(start), &Pace::new(&take, pitch, rate_hz));
    let mut buses = Buses::default();
    kernel.mix(
        &Job {
            take: &take,
            position,
            pace,
            first_frame,
            from: gains,
            to: gains,
            wanted_soon: Address::default(),
        },
        &mut buses,
    );
    let ideal = (0..CHUNK).map(|frame| {
        frame.checked_sub(first_frame).map_or(0.0, |frame| sine(start + step * frame as f64))
    });
    (buses.clear[0].0.to_vec(), ideal.collect())
}

#[test]
fn every_kernel_keeps_a_5_khz_sine_within_minus_40_db() {
    let mut worst = 0.0_f32;
    for kernel in Kernel::available() {
        for (take_hz, rate_hz) in [
            (48_000, 48_000),
            (48_000, 44_100),
            (44_100, 48_000),
            (48_000, 192_000),
            (48_000, 22_050),
            (96_000, 48_000),
        ] {
            for pitch in (25..=300)
                .map(|percent| f64::from(percent) / 100.0)
                .filter(|pitch| pitch * 5000.0 < 0.32 * f64::from(rate_hz))
            {
                let (played, ideal) =
                    play(kernel, 5000.0, take_hz, rate_hz, pitch, (pitch * 100.0) as usize % CHUNK);
                let error = played
                    .iter()
                    .zip(ideal)
                    .map(|(played, ideal)| (played - ideal).abs())
                    .fold(0.0, f32::max);
                assert!(
                    error < 0.01,
                    "{kernel:?}, {take_hz} to {rate_hz} Hz, pitch {pitch}: off by {error}"
                );
                worst = worst.max(error);
            }
        }
    }
    println!("worst sample: {:.1} dB", 20.0 * worst.log10());
}

#[test]
fn a_low_output_rate_does_not_fold_high_frequencies_back() {
    let (played, _) = play(Kernel::choose(false), 13_000.0, 48_000, 16_000, 1.0, 0);
    assert!(played.iter().all(|sample| sample.abs() < 0.001));
}
