use std::f64::consts::TAU;
use std::io::Write;

use super::*;
use crate::bank::Take;
use crate::engine::hrtf::{CHANNELS, Tap};
use crate::engine::mixer::bus::CLEAR;
use crate::engine::mixer::chunk::CHUNK;
use crate::engine::mixer::gains::{Gains, Ramp};
use crate::engine::mixer::resample::{Address, PlaybackRate, Position, Span};

/// The kernels that this processor can run. The rest are named, past the harness's capture.
fn testable() -> impl Iterator<Item = Kernel> {
    let present = format!("{:?}", Kernel::available().collect::<Vec<_>>());
    for name in ["Avx2", "Avx512"].into_iter().filter(|name| !present.contains(name)) {
        _ = writeln!(std::io::stderr(), "NOT TESTED: this processor cannot run the {name} kernel");
    }
    Kernel::available()
}

fn span<'a>(take: &'a Take, rate: &'a PlaybackRate, start: f64, first_frame: usize) -> Span<'a> {
    let (position, wanted_soon) = (Position::from_samples(start), Address::default());
    Span { take, position, rate, first_frame, wanted_soon }
}

fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[test]
fn every_kernel_mixes_noise_as_the_portable_one_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let take = Take::new((0..300).map(|_| 2.0 * random.f32() - 1.0), 48_000);
    let kernels: Vec<_> = testable().collect();
    // Where a vector's lanes come to span a whole sample, from both sides.
    let edges = [6.0 / 7.0, 1.0, 8.0 / 7.0].map(|edge| [edge - 1e-9, edge, edge + 1e-9]);
    for pitch in (25..225).map(|percent| f64::from(percent) / 100.0).chain(edges.concat()) {
        for start in [0.0, 0.5, 1.0, 1.0 - 1e-9, 2.0 - 1e-9, 77.3, 299.9] {
            let fed = random.choice([0..1, 0..2, 1..2]).unwrap();
            let mut gain = |side| if fed.contains(&side) { random.f32() } else { 0.0 };
            let stereo = [(); 2].map(|()| Gains([0, 1].map(|side| [side; _].map(&mut gain))));
            let ambisonic = [(); 2].map(|()| Gains([0, 1].map(|side| [side; _].map(&mut gain))));
            let rate = PlaybackRate::new(&take, pitch, 48_000);
            let job = Job {
                span: span(&take, &rate, start, 0),
                stereo: Ramp { from: &stereo[0], to: &stereo[1] },
                ambisonic: random.bool().then_some(Ramp { from: &ambisonic[0], to: &ambisonic[1] }),
            };
            let mixed_twice = |kernel: Kernel| {
                let mut buses = Buses::SILENT;
                (0..2).for_each(|_| kernel.mix(&job, &mut buses));
                let stereo = (0..2).filter_map(|side| buses.stereo.get(side)).flatten();
                let lanes =
                    stereo.chain((0..2).filter_map(|side| buses.ambisonic.get(side)).flatten());
                assert_eq!(lanes.clone().count(), fed.len() * job.ambisonic.map_or(2, |_| 18));
                lanes.flat_map(|lane| lane.0).collect::<Vec<_>>()
            };
            let expected = mixed_twice(Kernel::choose(true));
            for &kernel in &kernels {
                let error = largest_difference(&mixed_twice(kernel), &expected);
                assert!(error < 1e-4, "{kernel:?}, pitch {pitch} from {start}: off by {error}");
            }
        }
    }
}

#[test]
fn every_kernel_convolves_as_the_plain_sum_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let kernels: Vec<_> = testable().collect();
    for (count, frames) in [(1, 0..128), (96, 0..128), (89, 17..18), (300, 63..128)] {
        let taps: Vec<Tap> = (0..count)
            .map(|_| [[(); 2]; _].map(|ears| ears.map(|()| random.f32() - 0.5)))
            .collect();
        let inputs: Vec<_> = (0..CHANNELS * (count + CHUNK)).map(|_| random.f32() - 0.5).collect();
        let plain = |frame: usize, ear: usize| -> f32 {
            let channels = inputs.chunks(count + CHUNK).enumerate();
            let terms = channels.flat_map(|(n, input)| {
                (0..count).map(move |tap| (n, tap, input[count + frame - tap]))
            });
            terms.map(|(n, tap, sample)| taps[tap][n][ear] * sample).sum()
        };
        let expected: Vec<_> =
            frames.clone().flat_map(|frame| [0, 1].map(|ear| 1.0 + plain(frame, ear))).collect();
        for &kernel in &kernels {
            let mut out = vec![[1.0; 2]; frames.len()];
            kernel.convolve(
                Convolution { taps: &taps, inputs: &inputs, first: frames.start },
                &mut out,
            );
            assert!(
                largest_difference(out.as_flattened(), &expected) < 1e-4,
                "{kernel:?}, {count} taps"
            );
        }
    }
}

/// A sine's frequency in Hz, and its take.
struct Sine(f64, Take);

impl Sine {
    fn new(hz: f64, rate_hz: u32) -> Self {
        let sample = |index| (TAU * hz * f64::from(index) / f64::from(rate_hz)).sin() as f32;
        Self(hz, Take::new((0..8000).map(sample), rate_hz))
    }

    /// One chunk from its middle: the largest error and the largest sample, in dB.
    fn play(&self, kernel: Kernel, output_hz: u32, pitch: f64, first: usize) -> [f32; 2] {
        let (Self(hz, take), start, to) = (self, 1000.3, &Gains([[1.0, 0.0], [0.0; 2]]));
        let (rate, mut buses) = (PlaybackRate::new(take, pitch, output_hz), Buses::SILENT);
        kernel.mix(
            &Job {
                span: span(take, &rate, start, first),
                stereo: Ramp { from: to, to },
                ambisonic: None,
            },
            &mut buses,
        );
        let (start_s, frame_s) = (start / f64::from(take.rate_hz()), pitch / f64::from(output_hz));
        let sine = |frame: usize| (TAU * hz * (start_s + frame_s * frame as f64)).sin() as f32;
        let ideal = std::array::from_fn(|frame| frame.checked_sub(first).map_or(0.0, sine));
        let played = &buses.stereo.get(CLEAR).unwrap()[0].0;
        [ideal, [0.0; CHUNK]].map(|other| 20.0 * largest_difference(played, &other).log10())
    }
}

/// The figures of `docs/performance.md`, at every pitch and rate that it names.
#[test]
fn every_kernel_keeps_a_5_khz_sine_within_the_documented_bounds() {
    let sines = [44_100, 48_000, 96_000].map(|take_hz| Sine::new(5000.0, take_hz));
    let mut worst_db = [f32::NAN; 3];
    for (kernel, sine) in testable().flat_map(|kernel| sines.iter().map(move |s| (kernel, s))) {
        for output_hz in [22_050, 32_000, 44_100, 48_000, 96_000, 192_000] {
            for (percent, first) in (25..=300).flat_map(|n| [(n, 0), (n, n % CHUNK)]) {
                let pitch = percent as f64 / 100.0;
                let [error_db, level_db] = sine.play(kernel, output_hz, pitch, first);
                // The anti-aliasing filter rolls off, and then removes the tone.
                match pitch * 5000.0 / f64::from(output_hz) {
                    ..0.32 => worst_db[0] = worst_db[0].max(error_db),
                    0.32..0.67 => worst_db[1] = worst_db[1].max(level_db),
                    _ => worst_db[2] = worst_db[2].max(level_db),
                }
            }
        }
    }
    println!("error, level while rolling off, and level once removed: {worst_db:.2?} dB");
    assert!(worst_db[0] <= -49.7 && worst_db[1] <= 0.1 && worst_db[2] <= -70.0);
}

#[test]
fn a_low_output_rate_does_not_fold_high_frequencies_back() {
    assert!(Sine::new(13_000.0, 48_000).play(Kernel::choose(false), 16_000, 1.0, 0)[1] < -60.0);
}
