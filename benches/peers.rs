//! The mixer beside its peers, in one interleaved run. `docs/performance.md` has the method.
//!
//! OpenAL Soft renders through its loopback device, and has a row only where its library is on
//! `LD_LIBRARY_PATH`. For AVX2's figures on a newer processor, take AVX-512 out of
//! `InstructionSet::available`.

mod contenders;

use std::time::{Duration, Instant};

use contenders::oddio_mixer::OddioMixer;
use contenders::openal::OpenAl;
use contenders::others::{Kira, MultiplyAdd, OddioScene};
use contenders::ours::{Footpace, Setting};
use contenders::score::{self, BLOCK, Contender, VOICES};
use footpace::bank::Bank;
use footpace::{Engine, Spatial};

const ROUNDS: usize = 41;
const BLOCKS_PER_ROUND: usize = 200;

struct Row {
    name: &'static str,
    contender: Box<dyn Contender>,
    /// For each round, in ns for each voice and frame.
    costs: Vec<f64>,
    callbacks: Vec<Duration>,
}

impl Row {
    fn new(name: &'static str, mut contender: impl Contender + 'static) -> Self {
        // Until the voices are spread through their takes.
        score::time(&mut contender, 3 * BLOCKS_PER_ROUND);
        Self { name, contender: Box::new(contender), costs: Vec::new(), callbacks: Vec::new() }
    }

    fn run_round(&mut self) {
        let timed = score::time(self.contender.as_mut(), BLOCKS_PER_ROUND);
        assert!(timed.kept_its_voices(), "{} lacks voices", self.name);
        self.costs.push(
            timed.callbacks.iter().sum::<Duration>().as_nanos() as f64 / timed.voice_frames as f64,
        );
        self.callbacks.extend(timed.callbacks);
    }

    /// Prints the row, and gives its median cost.
    fn report(&mut self) -> f64 {
        self.costs.sort_by(f64::total_cmp);
        let cost = self.costs[self.costs.len() / 2];
        let [mean, p99, worst] = score::spread(&mut self.callbacks).expect("a round has run");
        println!("{:<36}{cost:>10.3}{mean:>12.1?}{p99:>12.1?}{worst:>12.1?}", self.name);
        cost
    }
}

fn main() {
    let start = Instant::now();
    let bank = Bank::builtin();
    println!(
        "built-in bank: {:.1} MB, prepared in {:.1?}",
        bank.size_bytes() as f64 / 1e6,
        start.elapsed()
    );

    let takes = score::takes();
    let binaural = || Engine::builder().spatial(Spatial::Binaural);
    let mut rows = [
        Row::new("footpace", Footpace::new(Engine::builder(), Setting::Plain)),
        Row::new("oddio Mixer", OddioMixer::new(&takes)),
        Row::new("kira", Kira::new(&takes)),
        Row::new("limit: a bare multiply-add", MultiplyAdd::new(&takes)),
        Row::new(
            "footpace, portable code only",
            Footpace::new(Engine::builder().portable_mixing(true), Setting::Plain),
        ),
        Row::new("hard case: footpace", Footpace::new(Engine::builder(), Setting::Hard)),
        Row::new("hard case: oddio SpatialScene", OddioScene::new(&takes)),
        Row::new("binaural: footpace", Footpace::new(binaural(), Setting::Plain)),
        Row::new(
            "binaural: footpace, portable",
            Footpace::new(binaural().portable_mixing(true), Setting::Plain),
        ),
        Row::new("binaural: footpace, hard case", Footpace::new(binaural(), Setting::Hard)),
    ];
    let openal = OpenAl::new(&takes).inspect(|peer| println!("OpenAL {}", peer.version()));
    let mut openal = openal.map(|peer| Row::new("binaural: OpenAL Soft", peer));
    // `cargo test --benches` only checks that every contender sounds.
    let rounds = if std::env::args().any(|argument| argument == "--bench") { ROUNDS } else { 1 };
    for _ in 0..rounds {
        rows.iter_mut().chain(&mut openal).for_each(Row::run_round);
    }

    println!(
        "{VOICES} voices in {BLOCK}-frame blocks; ns for each voice and frame, and the time of a callback\n"
    );
    println!("{:<36}{:>10}{:>12}{:>12}{:>12}", "", "ns", "mean", "p99", "worst");
    let [footpace, oddio, kira, limit, portable, hard, scene, binaural, ..] =
        rows.each_mut().map(Row::report);
    let openal = openal.as_mut().map(Row::report);
    println!(
        "\nfootpace is {:.1} times as fast as oddio and {:.1} times as fast as kira",
        oddio / footpace,
        kira / footpace
    );
    println!("in the hard case it is {:.1} times as fast as oddio's SpatialScene", scene / hard);
    println!("it costs {:.2} times the limit", footpace / limit);
    println!("its portable code is {:.2} times as fast as oddio", oddio / portable);
    println!("binaural, it is {:.2} times as fast as oddio", oddio / binaural);
    match openal {
        Some(openal) => println!("and {:.1} times as fast as OpenAL Soft", openal / binaural),
        None => println!("OpenAL Soft is not installed, so it has no row"),
    }
    println!(
        "peers: footpace={footpace:.3} oddio={oddio:.3} kira={kira:.3} limit={limit:.3} \
         portable={portable:.3} binaural={binaural:.3}"
    );
}
