//! Seeded mutation of the trace, rules and scenario readers' files.
//!
//! `FOOTPACE_FUZZ_CASES=1000000 cargo test fuzz::` searches for longer.

mod mutate;
mod properties;

use fastrand::Rng;
use footpace::sim::Scenario;
use footpace::{Preset, Rules};

const DEFAULT_CASES: u64 = 3000;

/// `check` says whether the reader took the file.
fn fuzz(samples: &[&[u8]], check: fn(&[u8]) -> bool) {
    let cases = std::env::var("FOOTPACE_FUZZ_CASES").map_or(DEFAULT_CASES, |n| n.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..cases {
        let bytes = mutate::mutated(samples, &mut Rng::with_seed(seed));
        let result = std::panic::catch_unwind(|| check(&bytes));
        let is_accepted = result.unwrap_or_else(|_| panic!("on b\"{}\"", bytes.escape_ascii()));
        accepted += u64::from(is_accepted);
    }
    println!("{accepted} of {cases} files were accepted");
    assert!((cases / 50..cases).contains(&accepted), "the mutations test only one side");
}

#[test]
fn the_trace_reader() {
    let version_1 = include_str!("../fixtures/trace-v1.csv");
    let utf_16: Vec<u8> = version_1.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let samples = [
        version_1.as_bytes(),
        &utf_16,
        b"Title\r\nTime (s);X;Z;Walk;Note\r\n0,5;1.200,5;0;TRUE;\"a\r\nb\"\r\n0,6;1201;0;no;\r\n",
        b"# footpace trace 1 units_per_metre=100 up=-y handed=left\ntime,vx,surface\n0,500,'=a\n",
    ];
    fuzz(&samples, properties::trace);
}

#[test]
fn the_rules_reader() {
    let in_full = Rules::preset(Preset::Consistent).to_toml();
    let settings: Vec<&str> = in_full.lines().filter(|line| !line.starts_with('#')).collect();
    let samples = [include_str!("../fixtures/rules-v1.toml"), &settings.join("\n")];
    fuzz(&samples.map(str::as_bytes), properties::rules);
}

#[test]
fn the_scenario_reader() {
    let scenarios = Scenario::all();
    let samples: Vec<&[u8]> = scenarios.iter().map(|scenario| scenario.toml().as_bytes()).collect();
    fuzz(&samples, properties::scenario);
}

#[test]
fn found_a_long_value_is_not_quoted_whole() {
    let text = format!("version = '{}'", "é".repeat(1000));
    assert!(!properties::rules(text.as_bytes()) && !properties::scenario(text.as_bytes()));
}
