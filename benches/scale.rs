//! What a send, the rules and a crowd cost, each beside its peer. `docs/performance.md` has the method.

mod contenders;
#[path = "../tests/support/stride.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod stride;

use std::hint::black_box;
use std::time::{Duration, Instant};

use contenders::crowd::Crowd;
use contenders::kira_backend;
use contenders::oddio_mixer::OddioMixer;
use contenders::score::{self, BLOCK, Contender, TAKE_RATE_HZ};
use footpace::sim::Scenario;
use footpace::{Engine, Frame, Preset, Rules, Trigger, Walker};
use stride::Stride;

/// Calls between two runs of the audio side, which are not timed.
const BATCH: usize = 100;
/// 0.8 s: two steps for each runner, and a whole number of frames.
const BLOCKS: usize = 300;
const ROUNDS: usize = 31;

/// Does a fixed amount of work, and gives the time of one unit of it.
type Case = Box<dyn FnMut() -> Duration>;
type Named = (&'static str, Case);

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

/// A walk and a run round a bend, with the same positions and velocities whether or not the feet are given.
fn biped(rules: Rules, has_feet: bool) -> Case {
    let script = |gait: Stride| {
        let gait = Stride { turning: 0.3, ..gait };
        let frame = move |t: f64| {
            let (body, next) = (gait.body(t), gait.body(t + 1e-3));
            let frame = stride::posed(t, body, gait.pose(t, t).filter(|_| has_feet));
            frame.velocity([0, 1, 2].map(|axis| (1e3 * (next[axis] - body[axis])) as f32))
        };
        stride::times(60.0, 5.0).map(frame).collect::<Vec<Frame>>()
    };
    let scripts = [Stride::WALK, Stride::RUN].map(script);
    Box::new(move || {
        let (start, mut steps) = (Instant::now(), 0);
        for script in &scripts {
            let mut walker = Walker::default();
            steps +=
                script.iter().map(|it| walker.advance(&rules, it).events().count()).sum::<usize>();
        }
        let elapsed = start.elapsed();
        assert!(steps > 15);
        elapsed / scripts.iter().map(Vec::len).sum::<usize>() as u32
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

fn mixing(name: &'static str, mut contender: impl Contender + 'static) -> Named {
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

/// Each of so many characters gets rules of its own, and the game takes its events after each.
fn own_rules(characters: usize) -> Case {
    let edit = |index| Rules::default().edit().interval_ms(300.0 + index as f32 / 100.0);
    let all: Vec<Rules> = (0..characters).map(|index| edit(index).build().unwrap()).collect();
    let builder = move || Engine::builder().max_characters(characters);
    let bank = footpace::bank::Bank::builtin();
    Box::new(move || {
        let (mut engine, _processor) = builder().bank(bank.clone()).build().unwrap();
        let start = Instant::now();
        for rules in &all {
            let who = engine.add_character().unwrap();
            engine.set_character_rules(who, Some(rules)).unwrap();
            engine.events().for_each(drop);
        }
        start.elapsed()
    })
}

fn median<T: Copy + PartialOrd>(mut values: Vec<T>) -> T {
    values.sort_by(|a, b| a.partial_cmp(b).expect("a time is a number"));
    values[values.len() / 2]
}

/// The cases take turns, since a shared machine's speed changes. Each is compared with the one before.
fn compare(repeats: u32, cases: &mut [Named]) {
    // `cargo test --benches` only checks that every case runs.
    let rounds = if std::env::args().any(|argument| argument == "--bench") { ROUNDS } else { 1 };
    let mean = |(_, case): &mut Named| (0..repeats).map(|_| case()).sum::<Duration>() / repeats;
    let times: Vec<Vec<Duration>> =
        (0..rounds).map(|_| cases.iter_mut().map(mean).collect()).collect();
    println!();
    for (index, (name, _)) in cases.iter().enumerate() {
        print!("{name:<44}{:>10.1?}", median(times.iter().map(|round| round[index]).collect()));
        if index > 0 {
            let ratios = times.iter().map(|round| round[index].div_duration_f64(round[index - 1]));
            print!("{:>8.3} of the above", median(ratios.collect()));
        }
        println!();
    }
}

fn main() {
    let crowd = |characters, preset| Crowd::new(Engine::builder(), characters, preset);
    let send = in_batches(crowd(BATCH, Preset::Consistent), Crowd::next_frame, Crowd::send);
    compare(50, &mut [("one kira play", kira_play()), ("one send", send)]);
    compare(50, &mut [("one idle callback", idle())]);
    compare(
        10,
        &mut [
            ("the rules for one frame", rules(Preset::Consistent)),
            ("the natural rules for one frame", rules(Preset::Natural)),
        ],
    );
    let by_plant = Rules::default().edit().trigger(Trigger::Plant).build().unwrap();
    compare(
        50,
        &mut [
            ("a natural biped's frame", biped(Preset::Natural.into(), false)),
            ("the same with feet", biped(Preset::Natural.into(), true)),
        ],
    );
    compare(
        50,
        &mut [
            ("a shooter's frame", biped(Rules::default(), false)),
            ("the same with feet", biped(by_plant, true)),
        ],
    );
    compare(
        1,
        &mut [
            ("own rules for 4,000 characters", own_rules(4000)),
            ("own rules for 16,000 characters", own_rules(16_000)),
        ],
    );
    compare(
        1,
        &mut [
            mixing("0.8 s of oddio's 256 voices", OddioMixer::new(&score::takes())),
            mixing("0.8 s of 1,000 characters", crowd(1000, Preset::Consistent)),
            mixing("0.8 s of 10,000 characters", crowd(10_000, Preset::Consistent)),
            mixing("0.8 s of 10,000 natural characters", crowd(10_000, Preset::Natural)),
        ],
    );
}
