//! What a send, the rules and a crowd cost, each beside its peer. `docs/performance.md` has the method.

mod crowd;
#[path = "../support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use crowd::Crowd;
use footpace::sim::Scenario;
use footpace::{Engine, Walker};
use support::kira_backend;
use support::oddio_mixer::OddioMixer;
use support::score::{self, BLOCK, TAKE_RATE_HZ};

/// Calls between two runs of the audio side, which are not timed.
const BATCH: u64 = 100;
/// 0.8 s: two steps for each runner, and a whole number of frames.
const BLOCKS: usize = 300;

/// Times `iterations` calls in batches, with `between` before each batch.
fn in_batches<S>(
    iterations: u64,
    state: &mut S,
    mut between: impl FnMut(&mut S),
    mut call: impl FnMut(&mut S, usize),
) -> Duration {
    let batches = iterations.div_ceil(BATCH);
    let mut batch = || {
        between(state);
        let start = Instant::now();
        (0..BATCH as usize).for_each(|index| call(state, index));
        start.elapsed()
    };
    (0..batches)
        .map(|_| batch())
        .sum::<Duration>()
        .mul_f64(iterations as f64 / (batches * BATCH) as f64)
}

fn send(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("send");
    let mut crowd = Crowd::new(BATCH as usize);
    group.bench_function("footpace", |bencher| {
        bencher.iter_custom(|iterations| {
            in_batches(iterations, &mut crowd, Crowd::next_frame, Crowd::send)
        });
    });

    // Short, so that each batch has ended before the next.
    let sound = kira_backend::sound(&[0.1; 8], TAKE_RATE_HZ);
    let mut kira = kira_backend::start(TAKE_RATE_HZ);
    group.bench_function("kira play", |bencher| {
        bencher.iter_custom(|iterations| {
            in_batches(
                iterations,
                &mut kira,
                |(_, renderer)| {
                    (0..2).for_each(|_| kira_backend::render(renderer, &mut [[0.0; 2]; 16]))
                },
                |(manager, _), _| drop(manager.play(sound.clone()).unwrap()),
            )
        });
    });
}

fn rules(criterion: &mut Criterion) {
    let rules = footpace::Rules::default();
    let scenarios = Scenario::all();
    let solo = |scenario: &Scenario| {
        scenario.frames().filter(|row| row.0 == 0).map(|row| row.1).collect::<Vec<_>>()
    };
    let scripts: Vec<_> =
        scenarios.iter().map(|scenario| (scenario.world(), solo(scenario))).collect();
    let frames: usize = scripts.iter().map(|script| script.1.len()).sum();
    criterion.bench_function("rules/one frame", |bencher| {
        bencher.iter_custom(|iterations| {
            let (passes, start) = (iterations.div_ceil(frames as u64), Instant::now());
            for (world, script) in scripts.iter().cycle().take(passes as usize * scripts.len()) {
                let mut walker = Walker::new(*world);
                script.iter().for_each(|frame| {
                    _ = black_box(walker.advance(&rules, frame).events().count())
                });
            }
            start.elapsed().mul_f64(iterations as f64 / (passes * frames as u64) as f64)
        });
    });
}

fn crowds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("0.8 s of audio");
    group.sample_size(20).sampling_mode(criterion::SamplingMode::Flat);
    let mut bench = |name: &str, contender: &mut dyn score::Contender| {
        let mut callbacks = Vec::new();
        score::time(contender, 3 * BLOCKS);
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|iterations| {
                let timed = score::time(contender, iterations as usize * BLOCKS);
                assert!(
                    timed.voice_frames * 100 >= 97 * score::VOICES * BLOCK * timed.callbacks.len()
                );
                callbacks.extend_from_slice(&timed.callbacks);
                timed.callbacks.iter().sum()
            });
        });
        callbacks.sort();
        if let Some(worst) = callbacks.last() {
            let mean = callbacks.iter().sum::<Duration>() / callbacks.len() as u32;
            println!(
                "{name}: callback mean {mean:.1?}, p99 {:.1?}, worst {worst:.1?}\n",
                callbacks[callbacks.len() * 99 / 100]
            );
        }
    };
    bench("oddio, 256 voices alone", &mut OddioMixer::new(&score::takes()));
    bench("1,000 characters", &mut Crowd::new(1000));
    bench("10,000 characters", &mut Crowd::new(10_000));
}

fn idle(criterion: &mut Criterion) {
    let (_engine, mut processor) = Engine::builder().build().unwrap();
    let mut out = [[0.0; 2]; BLOCK];
    criterion.bench_function("idle/one callback", |bencher| {
        bencher.iter(|| processor.fill(black_box(&mut out), TAKE_RATE_HZ))
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = send, rules, crowds, idle
}
criterion_main!(benches);
