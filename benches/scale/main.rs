//! What a send, the rules and a crowd cost, each beside its peer. `docs/performance.md` has the method.

mod crowd;
#[path = "../support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use crowd::Crowd;
use footpace::sim::Scenario;
use footpace::{Engine, Preset, Rules, Walker};
use support::kira_backend;
use support::oddio_mixer::OddioMixer;
use support::score::{self, BLOCK, Contender, TAKE_RATE_HZ};

/// Calls between two runs of the audio side, which are not timed.
const BATCH: usize = 100;
/// 0.8 s: two steps for each runner, and a whole number of frames.
const BLOCKS: usize = 300;
const INTERLEAVED_ROUNDS: usize = 31;

/// Does a fixed amount of work, and gives the time of one unit of it.
type Case = Box<dyn FnMut() -> Duration>;

fn in_batches<S: 'static>(
    mut state: S,
    between: fn(&mut S),
    call: impl Fn(&mut S, usize) + 'static,
) -> Case {
    Box::new(move || {
        between(&mut state);
        let start = Instant::now();
        (0..BATCH).for_each(|index| call(&mut state, index));
        start.elapsed() / BATCH as u32
    })
}

fn kira_play() -> Case {
    // Short, so that each batch has ended before the next.
    let sound = kira_backend::sound(&[0.1; 8], TAKE_RATE_HZ);
    in_batches(
        kira_backend::start(TAKE_RATE_HZ),
        |(_, renderer)| (0..2).for_each(|_| kira_backend::render(renderer, &mut [[0.0; 2]; 16])),
        move |(manager, _), _| drop(manager.play(sound.clone()).unwrap()),
    )
}

/// Over every scenario, so that every rule has its share.
fn rules(preset: Preset) -> Case {
    let solo = |scenario: &Scenario| {
        scenario.frames().filter(|row| row.0 == 0).map(|row| row.1).collect::<Vec<_>>()
    };
    let scripts: Vec<_> =
        Scenario::all().iter().map(|scenario| (scenario.world(), solo(scenario))).collect();
    let (rules, frames) =
        (Rules::preset(preset), scripts.iter().map(|script| script.1.len() as u32).sum::<u32>());
    Box::new(move || {
        let start = Instant::now();
        for (world, script) in &scripts {
            let mut walker = Walker::new(*world);
            script
                .iter()
                .for_each(|frame| _ = black_box(walker.advance(&rules, frame).events().count()));
        }
        start.elapsed() / frames
    })
}

fn idle() -> Case {
    in_batches(
        Engine::builder().build().unwrap(),
        |_| (),
        |(_, processor), _| {
            processor.fill(black_box(&mut [[0.0; 2]; BLOCK]), TAKE_RATE_HZ);
        },
    )
}

/// Prints its callbacks' times when the run is over.
struct Mixing<C: Contender> {
    name: &'static str,
    contender: C,
    callbacks: Vec<Duration>,
}

impl<C: Contender> Drop for Mixing<C> {
    fn drop(&mut self) {
        let Some([mean, p99, worst]) = score::spread(&mut self.callbacks) else { return };
        println!("{}: callback mean {mean:.1?}, p99 {p99:.1?}, worst {worst:.1?}", self.name);
        if let Some(late) = self.contender.late_steps() {
            println!("{}: {late} steps were late", self.name);
        }
    }
}

fn mixing(name: &'static str, mut contender: impl Contender + 'static) -> (&'static str, Case) {
    score::time(&mut contender, 3 * BLOCKS);
    let mut mixing = Mixing { name, contender, callbacks: Vec::new() };
    let case = move || {
        let mixing = &mut mixing;
        let timed = score::time(&mut mixing.contender, BLOCKS);
        assert!(timed.kept_its_voices());
        mixing.callbacks.extend(&timed.callbacks);
        timed.callbacks.iter().sum()
    };
    (name, Box::new(case))
}

/// criterion runs one case after another, and a shared machine's speed changes meanwhile.
fn interleaved_ratio(cases: &mut [(&str, Case)], [ours, peer]: [usize; 2], repeats: usize) {
    let mut time = |index: usize| (0..repeats).map(|_| cases[index].1()).sum::<Duration>();
    let mut ratios: Vec<_> =
        (0..INTERLEAVED_ROUNDS).map(|_| time(ours).div_duration_f64(time(peer))).collect();
    ratios.sort_by(f64::total_cmp);
    println!(
        "interleaved: {} / {} = {:.3}",
        cases[ours].0,
        cases[peer].0,
        ratios[ratios.len() / 2]
    );
}

fn main() {
    let mut cases = [
        (
            "one send",
            in_batches(Crowd::new(BATCH, Preset::Consistent), Crowd::next_frame, Crowd::send),
        ),
        ("one kira play", kira_play()),
        ("the rules for one frame", rules(Preset::Consistent)),
        ("one idle callback", idle()),
        mixing("0.8 s of oddio's 256 voices", OddioMixer::new(&score::takes())),
        mixing("0.8 s of 1,000 characters", Crowd::new(1000, Preset::Consistent)),
        mixing("0.8 s of 10,000 characters", Crowd::new(10_000, Preset::Consistent)),
        ("the natural rules for one frame", rules(Preset::Natural)),
        mixing("0.8 s of 10,000 natural characters", Crowd::new(10_000, Preset::Natural)),
    ];
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    let mut group = criterion.benchmark_group("scale");
    group.sampling_mode(SamplingMode::Flat);
    for (name, case) in &mut cases {
        group.bench_function(*name, |bencher| {
            bencher.iter_custom(|times| (0..times).map(|_| case()).sum())
        });
    }
    group.finish();
    if std::env::args().any(|argument| argument == "--bench") {
        interleaved_ratio(&mut cases, [0, 1], 50);
        interleaved_ratio(&mut cases, [5, 4], 1);
        interleaved_ratio(&mut cases, [6, 5], 1);
        interleaved_ratio(&mut cases, [7, 2], 10);
        interleaved_ratio(&mut cases, [8, 6], 1);
    }
}
