//! The reference traces, which lie beside the repository: alone, and through an audio thread.

use std::ops::RangeInclusive;

use footpace::EventKind::{self, Impact, Jump, Landing, Scuff, Step};
use footpace::{Event, Gait, Rules, Surface};
use serde::Deserialize;

use super::*;
use crate::support::feed::{for_all, require};
use crate::support::lanes::lanes;
use crate::support::shared;

fn heard(trace: &str, rules: &Rules) -> Vec<Event> {
    lanes(trace, rules).into_values().flatten().collect()
}

#[derive(Debug, Deserialize)]
struct Case {
    trace: String,
    setting: String,
    from_s: f64,
    to_s: f64,
    kinds: String,
    least: usize,
    most: usize,
    surface: String,
}

#[test]
#[ignore = "reads ../shared"]
fn every_case_comes_out_right() {
    let mut table = csv::Reader::from_path(shared("natural/cases.csv")).unwrap();
    let cases: Vec<Case> = table.deserialize().map(Result::unwrap).collect();
    assert!(cases.len() >= 35);
    for_all(cases, |case| {
        let rules = Rules::from_toml(&format!("preset = 'natural'\n{}", case.setting)).unwrap();
        let mut events = heard(&format!("natural/{}", case.trace), &rules);
        events.retain(|event| {
            (case.from_s..case.to_s).contains(&event.time_s())
                && case.kinds.split(' ').any(|kind| kind == event.kind().name())
        });
        let on_surface =
            events.iter().all(|it| ["", it.surface().name()].contains(&&*case.surface));
        require((case.least..=case.most).contains(&events.len()) && on_surface, story(&events))
    });
}

/// All but the steps, to two decimals.
fn besides_steps(events: &[Event]) -> String {
    let others = events.iter().filter(|event| event.kind() != Step);
    others
        .map(|it| format!("{:.2} {}", it.time_s(), it.kind().name()))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
#[ignore = "reads ../shared"]
fn every_fault_of_a_real_controller_is_put_right() {
    let faults = [
        ("ahoy-lift-impact", "7.70 landing", 0),
        ("creep-off-ledge-silent", "4.67 landing", 0),
        ("fall-with-no-flag", "4.42 landing", 0),
        ("guard-1.2-silent", "", 7),
        ("guard-1.4-running-cadence", "", 8),
        ("jump-in-place-no-landing", "1.00 jump, 1.56 landing", 0),
        ("ordinary-jump-is-impact", "1.00 jump, 1.62 landing", 0),
        ("stairs-down-impact", "3.38 landing", 1),
        ("step-in-mid-jump", "6.00 jump, 6.41 landing", 1),
        ("step-then-jump-flam", "4.25 jump", 0),
        ("stock-ahoy-jump-is-impact", "1.00 jump, 1.69 landing", 0),
        ("tnua-stairs-down-impact", "3.94 landing", 5),
    ];
    assert_eq!(shared("controllers/faults").read_dir().unwrap().count(), faults.len());
    let play = |name: &str| heard(&format!("controllers/faults/{name}.csv"), &natural());
    for_all(faults, |&(name, others, steps)| {
        let events = play(name);
        require(
            besides_steps(&events) == others && of_kind(&events, Step).len() == steps,
            story(&events),
        )
    });
    assert_eq!(play("fall-with-no-flag")[0].surface(), Surface::GRAVEL);
    assert_eq!(play("step-in-mid-jump")[0].kind(), Step);
    assert!(
        play("guard-1.4-running-cadence")
            .iter()
            .all(|it| it.gait() == Gait::Walk && it.volume() < 0.2)
    );
}

#[test]
#[ignore = "reads ../shared"]
fn every_lane_of_a_real_controller_has_the_sounds_that_it_should() {
    // The lanes, and their steps, jumps, landings, impacts and scuffs.
    let expected: &[(&[u64], RangeInclusive<usize>, [usize; 4])] = &[
        (&[0, 6], 18..=20, [0, 0, 0, 1]),
        (&[1], 21..=25, [0; 4]),
        (&[2], 14..=18, [0, 3, 0, 2]),
        (&[3, 5], 5..=9, [0; 4]),
        (&[4], 12..=16, [0, 1, 0, 2]),
        (&[7], 20..=22, [0; 4]),
        (&[8], 8..=10, [1, 1, 0, 0]),
        (&[9], 0..=0, [0; 4]),
        (&[10], 3..=4, [0; 4]),
        (&[11], 0..=0, [0, 3, 0, 0]),
        (&[12, 14, 28], 7..=9, [0, 1, 0, 1]),
        (&[13], 8..=10, [0, 1, 0, 0]),
        (&[15], 6..=8, [0, 0, 1, 1]),
        (&[16, 18], 3..=4, [0, 0, 0, 1]),
        (&[17], 15..=17, [0, 0, 0, 1]),
        (&[19], 0..=0, [2, 2, 0, 0]),
        (&[20], 15..=19, [3, 3, 0, 1]),
        (&[21], 7..=9, [1, 1, 0, 1]),
        (&[22], 27..=31, [0; 4]),
        (&[23], 9..=12, [0, 0, 0, 10]),
        (&[24, 25], 14..=16, [0; 4]),
        (&[26], 2..=3, [0, 0, 1, 0]),
        (&[27], 9..=11, [0, 0, 0, 1]),
    ];
    for_all(
        lanes("controllers/ahoy.csv", &natural_with(|it| it.crowd_drift(false))),
        |(lane, events)| {
            let (_, steps, others) = expected.iter().find(|it| it.0.contains(lane)).unwrap();
            let count = |kind: EventKind| of_kind(events, kind).len();
            let is_apart = gaps_s(events).iter().all(|&gap_s| gap_s >= 0.08);
            require(
                steps.contains(&count(Step))
                    && [Jump, Landing, Impact, Scuff].map(count) == *others
                    && is_apart,
                story(events),
            )
        },
    );
}

#[test]
#[ignore = "reads ../shared"]
fn every_messy_case_is_right_in_kind() {
    let table = std::fs::read_to_string(shared("messy/cases.csv")).unwrap();
    let cases: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert!(cases.len() >= 20);
    for_all(cases, |case| {
        let events = heard(&format!("messy/{}", case[0]), &natural());
        // The table's counts are at 150 steps a minute. No key silences here.
        let [least, most] = [case[1], case[2]].map(|count| count.parse::<usize>().unwrap());
        let expected =
            if case[0].contains("sneaking") { 26..=30 } else { least * 3 / 4..=most * 13 / 10 };
        let is_steps = events.iter().all(|it| it.kind() == Step && it.surface().name() == case[3]);
        require(expected.contains(&events.len()) && is_steps, story(&events))
    });
}
