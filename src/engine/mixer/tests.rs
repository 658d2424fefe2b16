//! Every instruction set that this processor has, where the public tests reach only the fastest.

use std::f64::consts::TAU;
use std::io::Write;
use std::sync::Arc;

use fearless_simd::Simd;

use super::bus::{CHUNK, CLEAR};
use super::convolution::Convolution;
use super::downsampler::Downsampler;
use super::gains::{Gains, Ramp};
use super::kernel::{Add, Job, mix_plain};
use super::resample::{Address, PlaybackRate, Span, band_limited};
use super::sends::Buses;
use crate::bank::{Bank, Take, TakeLabel, Variation};
use crate::dsp::{InstructionSet, Kernel, Position};
use crate::engine::hrtf::{CHANNELS, Tap};
use crate::{CharacterId, Engine, Event, EventKind, Hrtf, Listener, Processor, Spatial, Timing};

/// The kernels that this processor can run. The rest are named, past the harness's capture.
fn testable() -> impl Iterator<Item = InstructionSet> {
    band_limited::prepare();
    let present = format!("{:?}", InstructionSet::available().collect::<Vec<_>>());
    for name in ["Avx2", "Avx512"].into_iter().filter(|name| !present.contains(name)) {
        _ = writeln!(std::io::stderr(), "NOT TESTED: this processor cannot run the {name} kernel");
    }
    InstructionSet::available()
}

fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert!(a.len() == b.len() && a.iter().chain(b).all(|sample| sample.is_finite()));
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).reduce(f32::max).expect("there are samples")
}

#[test]
#[should_panic = "is_finite"]
fn output_that_is_no_number_fails_a_comparison() {
    largest_difference(&[f32::NAN; 2], &[0.0; 2]);
}

#[test]
fn every_kernel_mixes_noise_as_the_portable_one_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let take = Take::new((0..300).map(|_| 2.0 * random.f32() - 1.0), 48_000);
    let kernels: Vec<_> = testable().collect();
    // Where a vector's lanes come to span a whole sample, from both sides.
    let edges = [6.0 / 7.0, 14.0 / 15.0, 1.0, 16.0 / 15.0, 8.0 / 7.0];
    let edges = edges.map(|edge| [-2e-7, -1e-9, 0.0, 1e-9, 2e-7].map(|off| edge + off));
    for pitch in (25..225).map(|percent| f64::from(percent) / 100.0).chain(edges.concat()) {
        for start in [0.0, 0.5, 1.0, 1.0 - 1e-9, 2.0 - 1e-9, 77.3, 299.9] {
            let fed = random.choice([0..1, 0..2, 1..2]).unwrap();
            let mut gain = |side| if fed.contains(&side) { random.f32() } else { 0.0 };
            let stereo = [(); 2].map(|()| Gains([0, 1].map(|side| [side; _].map(&mut gain))));
            let ambisonic = [(); 2].map(|()| Gains([0, 1].map(|side| [side; _].map(&mut gain))));
            let rate = PlaybackRate::new(&take, pitch, 48_000);
            let stereo = Ramp { from: &stereo[0], to: &stereo[usize::from(random.bool())] };
            let ambisonic =
                random.bool().then_some(Ramp { from: &ambisonic[0], to: &ambisonic[1] });
            let (position, wanted_soon) = (Position::from_samples(start), Address::default());
            let mixed_twice = |kernel: InstructionSet| {
                let mut buses = Buses::SILENT;
                for _ in 0..2 {
                    let span =
                        Span { take: &take, position, rate: &rate, first_frame: 0, wanted_soon };
                    kernel
                        .run((&Job { span, stereo }, &mut (&mut buses.scratch, &mut buses.stereo)));
                    if let Some(ramp) = ambisonic {
                        kernel.run((&Add { mono: &buses.scratch, ramp }, &mut buses.ambisonic));
                    }
                }
                let stereo = (0..2).filter_map(|side| buses.stereo.get(side)).flatten();
                let lanes =
                    stereo.chain((0..2).filter_map(|side| buses.ambisonic.get(side)).flatten());
                assert_eq!(lanes.clone().count(), fed.len() * ambisonic.map_or(2, |_| 18));
                lanes.flat_map(|lane| lane.0).collect::<Vec<_>>()
            };
            let expected = mixed_twice(InstructionSet::Portable);
            for &kernel in &kernels {
                let error = largest_difference(&mixed_twice(kernel), &expected);
                assert!(error < 1e-4, "{kernel:?}, pitch {pitch} from {start}: off by {error}");
            }
        }
    }
}

/// Mixes the short way, and says whether that was open.
struct Plain<'a>(&'a Job<'a>, &'a mut Buses, &'a mut bool);

impl Kernel for Plain<'_> {
    #[inline(always)]
    fn run<S: Simd, const WIDE: bool>(self, simd: S) {
        let Self(Job { span, stereo: Ramp { from, to }, .. }, buses, is_mixed) = self;
        *is_mixed = mix_plain::<S, WIDE>(simd, span, from.0[CLEAR], to.0[CLEAR], &mut buses.stereo)
            .is_some();
    }
}

#[test]
fn every_kernel_gives_the_parabola_both_ways_and_has_the_short_way_for_the_usual_pitches() {
    let mut random = fastrand::Rng::with_seed(1);
    let take = Take::new((0..600).map(|_| 2.0 * random.f32() - 1.0), 48_000);
    for kernel in testable().flat_map(|kernel| [kernel; 1000]) {
        let (pitch, start) = (0.8 + 0.4 * random.f64(), 1.0 + 200.0 * random.f64());
        let (from, to) = (0.5, if random.bool() { 0.5 } else { 1.0 });
        let parabola = |frame: usize| {
            let place = start + pitch * frame as f64;
            let (&[before, this, next, after], t) =
                (take.samples()[place as usize - 1..].first_chunk().unwrap(), place.fract() as f32);
            let sample =
                this + t * (next - this + 0.272 * (t - 1.0) * (after - next - this + before));
            sample * (from + (to - from) * (frame + 1) as f32 / CHUNK as f32)
        };
        let [from, to] = [from, to].map(|gain| Gains([[0.0, gain], [0.0; 2]]));
        let (rate, position) =
            (&PlaybackRate::new(&take, pitch, 48_000), Position::from_samples(start));
        let span =
            Span { take: &take, position, rate, first_frame: 0, wanted_soon: Address::default() };
        let job = Job { span, stereo: Ramp { from: &from, to: &to } };
        let (mut long, mut short, mut is_mixed) = (Buses::SILENT, Buses::SILENT, false);
        kernel.run((&job, &mut (&mut long.scratch, &mut long.stereo)));
        kernel.run(Plain(&job, &mut short, &mut is_mixed));
        assert!(is_mixed || (pitch - 1.0).abs() > 0.06, "{kernel:?}, pitch {pitch}");
        let expected: [f32; CHUNK] = std::array::from_fn(parabola);
        for (buses, expected) in
            [(long, expected), (short, if is_mixed { expected } else { [0.0; _] })]
        {
            let error = largest_difference(&buses.stereo.get(CLEAR).unwrap()[1].0, &expected);
            assert!(error < 1e-4, "{kernel:?}, pitch {pitch} from {start}: off by {error}");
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
            let first = frames.start;
            kernel.run(Convolution { taps: &taps, inputs: &inputs, first, out: &mut out });
            assert!(
                largest_difference(out.as_flattened(), &expected) < 1e-4,
                "{kernel:?}, {count} taps"
            );
        }
    }
}

/// An engine whose one take is a sine.
struct Sine {
    hz: f64,
    engine: Engine,
    processor: Processor,
    who: CharacterId,
    steps: u32,
}

impl Sine {
    /// Frames of the output in which the sine's sudden start is still heard.
    const ONSET: usize = 32;

    fn new(hz: f64, take_hz: u32, set: InstructionSet) -> Self {
        let sample = |index| (TAU * hz * f64::from(index) / f64::from(take_hz)).sin() as f32;
        let samples: Vec<_> = (0..8000).map(sample).collect();
        let bank = Bank::builder().samples(TakeLabel::any_surface(), &samples, take_hz).build();
        let builder = Engine::builder().bank(bank.unwrap().with_variation(Variation::NONE));
        let (mut engine, mut processor) =
            builder.timing(Timing::Immediate).limiter(false).build().unwrap();
        let mixer = &mut processor.pipeline.mixer;
        (mixer.chunk.set, mixer.downsampler) = (set, Downsampler::new(set));
        Self { hz, who: engine.add_character().unwrap(), engine, processor, steps: 0 }
    }

    /// The largest error and the largest sample of one step, in dB. Each starts elsewhere in a chunk.
    fn play(&mut self, output_hz: u32, pitch: f32) -> [f32; 2] {
        let (mut out, processor) = ([[f32::NAN; 2]; 211], &mut self.processor);
        processor.fill(&mut out[..2], output_hz);
        processor.skip_backlog();
        let mixer = &processor.pipeline.mixer;
        let start_s = mixer.mix_clock.now_s() - mixer.now_s();
        self.steps += 1;
        self.engine.set_pitch(self.who, pitch).unwrap();
        self.engine.play(self.who, Event::new(self.steps.into(), EventKind::Jump)).unwrap();
        processor.fill(&mut out, output_hz);

        let time_s = |frame| frame as f64 / f64::from(output_hz) - start_s;
        let sine = |frame| (TAU * self.hz * f64::from(pitch) * time_s(frame)).sin() as f32;
        let (played, ideal): (Vec<_>, Vec<_>) =
            (Self::ONSET..out.len()).map(|frame| (out[frame][0], sine(frame))).unzip();
        [ideal, vec![0.0; played.len()]].map(|it| 20.0 * largest_difference(&played, &it).log10())
    }
}

/// The figures of `docs/performance.md`, at every pitch and rate that it names.
#[test]
fn every_kernel_keeps_a_5_khz_sine_within_the_documented_bounds() {
    let mut worst_db = [f32::NAN; 3];
    for (set, take_hz) in
        testable().flat_map(|set| [44_100, 48_000, 64_000, 96_000].map(|hz| (set, hz)))
    {
        let mut sine = Sine::new(5000.0, take_hz, set);
        for output_hz in [16_000, 22_050, 24_000, 32_000, 44_100, 48_000, 96_000, 192_000] {
            for pitch in (25..=300_u16).map(|percent| f32::from(percent) / 100.0) {
                let [error_db, level_db] = sine.play(output_hz, pitch);
                // The anti-aliasing filter rolls off, and then removes the tone.
                match pitch * 5000.0 / output_hz as f32 {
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
fn high_frequencies_do_not_fold_back() {
    let set = InstructionSet::choose(false);
    for (hz, take_hz, output_hz) in
        [(13e3, 48_000, 16_000), (40e3, 96_000, 48_000), (40e3, 96_000, 24_000)]
    {
        let [_, level_db] = Sine::new(hz, take_hz, set).play(output_hz, 1.0);
        assert!(level_db < -60.0, "{hz} Hz at {output_hz}: {level_db} dB");
    }
}

#[test]
fn a_ringing_tone_fades_to_a_new_head_even_in_mid_fade() {
    let tone: Vec<_> =
        (0..48_000).map(|index| (TAU * f64::from(index) / 240.0).sin() as f32).collect();
    let usual = Hrtf::default();
    let inverted =
        crate::engine::Hrtf(Arc::new(usual.0.map(|tap| tap.map(|ears| ears.map(|gain| -gain)))));
    for rate_hz in [48_000, 44_100] {
        let play = |swaps: &[(usize, &Hrtf)]| {
            let bank =
                Bank::builder().samples(TakeLabel::any_surface(), &tone, 48_000).build().unwrap();
            let builder = Engine::builder()
                .bank(bank.with_variation(Variation::NONE))
                .timing(Timing::Immediate);
            let (mut engine, mut processor) = builder.spatial(Spatial::Binaural).build().unwrap();
            let (who, mut out) = (engine.add_character().unwrap(), vec![[0.0; 2]; 9700]);
            engine.set_listener(Listener::at([0.0; 3])).unwrap();
            engine
                .play(
                    who,
                    Event::new(0.0, EventKind::Step)
                        .with_volume(0.2)
                        .with_position([1.0, 0.0, -1.0]),
                )
                .unwrap();
            for (index, block) in out.chunks_mut(97).enumerate() {
                swaps
                    .iter()
                    .filter(|swap| swap.0 == index)
                    .for_each(|swap| engine.set_hrtf(swap.1).unwrap());
                processor.fill(block, rate_hz);
            }
            out[500..].iter().map(|frame| frame[1]).collect::<Vec<_>>()
        };
        let (plain, swapped) = (play(&[]), play(&[(20, &inverted), (25, &usual), (28, &inverted)]));
        let largest_step =
            |audio: &[f32]| largest_difference(&audio[1..], &audio[..audio.len() - 1]);
        assert!(largest_step(&swapped) < 1.1 * largest_step(&plain));
        assert!(
            swapped[5000..].iter().zip(&plain[5000..]).all(|(swapped, plain)| *swapped == -plain)
        );
    }
}
