//! The reference traces, which lie beside the repository.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use footpace::trace::TraceReader;
use footpace::{Outcome, Rules, Walker};

use crate::support::feed::{for_all, require, times};
use crate::support::shared;

fn outcomes(trace: &Path, rules: &Rules) -> Vec<Outcome> {
    let reader = TraceReader::open(trace, None).unwrap();
    let world = reader.world();
    let mut walkers = BTreeMap::new();
    let advance = |(character, frame)| {
        walkers.entry(character).or_insert_with(|| Walker::new(world)).advance(rules, &frame)
    };
    reader.map(Result::unwrap).map(advance).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn every_messy_case_comes_out_right() {
    let table = fs::read_to_string(shared("messy/cases.csv")).unwrap();
    let cases: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert!(cases.len() >= 20);
    for_all(cases, |case| {
        let outcomes = outcomes(&shared("messy").join(case[0]), &Rules::default());
        let events: Vec<_> = outcomes.iter().flat_map(Outcome::events).collect();
        let expected = case[1].parse().unwrap()..=case[2].parse().unwrap();
        let on_surface = events.iter().all(|event| event.surface().name() == case[3]);
        require(expected.contains(&events.len()) && on_surface, times(&events))
    });
}

#[test]
#[ignore = "reads ../shared"]
fn every_frame_of_the_conformance_traces_passes_untouched() {
    let traces: Vec<_> = ["conformance/traces", "conformance/engine"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(shared(folder)).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| !path.to_string_lossy().ends_with(".expected.csv"))
        .collect();
    assert!(traces.len() >= 60);
    let unchecked = Rules::default().edit().check_velocity(false).build().unwrap();
    for_all(traces, |trace| {
        let [cleaned, raw] = [&Rules::default(), &unchecked].map(|rules| outcomes(trace, rules));
        let changed = cleaned.iter().zip(&raw).position(|(cleaned, raw)| {
            cleaned.speed() != raw.speed() || !cleaned.decisions().eq(raw.decisions())
        });
        require(changed.is_none(), changed)
    });
}
