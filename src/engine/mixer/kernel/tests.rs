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

fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[test]
fn every_kernel_mixes_noise_as_the_portable_one_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let take = Take::new((0..300).map(|_| 2.0 * random.f32() - 1.0), 48_000);
    // Where a vector's lanes come to span a whole sample, from both sides.
    let edges = [6.0 / 7.0, 1.0, 8.0 / 7.0].map(|edge| [edge - 1e-9, edge, edge + 1e-9]);
    for pitch in (70..130).map(|percent| f64::from(percent) / 100.0).chain(edges.concat()) {
        for start in [0.0, 0.5, 1.0, 1.0 - 1e-9, 2.0 - 1e-9, 77.3, 299.9] {
            let buses_in_use = if random.bool() { 2 } else { 4 };
            let mut gains = || {
                Gains(std::array::from_fn(
                    |bus| if bus < buses_in_use { random.f32() } else { 0.0 },
                ))
            };
            let job = Job {
                take: &take,
                position: Position::from_samples(start),
                pace: &Pace::new(&take, pitch, 48_000),
                first_frame: 0,
                from: gains(),
                to: gains(),
                wanted_soon: Address::default(),
            };
            let mixed_twice = |kernel: Kernel| {
                let mut buses = Buses::default();
                (0..2).for_each(|_| kernel.mix(&job, &mut buses));
                assert!(buses.clear_in_use && buses.muffled_in_use == (buses_in_use == 4));
                buses.clear.iter().chain(&buses.muffled).flat_map(|lane| lane.0).collect::<Vec<_>>()
            };
            let expected = mixed_twice(Kernel::choose(true));
            for kernel in Kernel::available() {
                let error = largest_difference(&mixed_twice(kernel), &expected);
                assert!(error < 1e-4, "{kernel:?}, pitch {pitch} from {start}: off by {error}");
            }
        }
    }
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
                let error_from = |first_frame| {
                    let (played, ideal) =
                        play(kernel, 5000.0, take_hz, rate_hz, pitch, first_frame);
                    largest_difference(&played, &ideal)
                };
                let error = error_from(0).max(error_from((pitch * 100.0) as usize % CHUNK));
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
