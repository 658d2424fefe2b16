use std::collections::BTreeSet;

use footpace::Preset::{Consistent, Legacy, Natural};
use footpace::Reason::{self, *};
use footpace::sim::Scenario;
use footpace::{Event, Foot, Rules};

use super::decisions;

/// A scenario, reasons that it gives in this order under `consistent`, and the volumes heard.
const SHOWS: &[(&str, &[Reason], &[f32])] = &[
    ("run", &[NoQuietMode], &[0.2]),
    ("sprint", &[NoQuietMode], &[0.5]),
    ("sprint-heavy-weapon", &[NoQuietMode], &[0.5]),
    ("crouch-walk", &[Quiet], &[]),
    ("crouch-sprint", &[OverThreshold], &[0.325]),
    ("crouch-pushed", &[Quiet, OverThreshold, Quiet], &[0.13]),
    ("walk-light-weapon", &[Quiet], &[]),
    ("aim", &[NoQuietMode, NoQuietMode, Quiet, NoQuietMode], &[0.2]),
    ("slow-character", &[NoQuietMode], &[0.2]),
    ("turn", &[Quiet], &[]),
    ("turn-snap", &[Quiet, OverThreshold], &[0.13]),
    ("snake", &[Quiet, OverThreshold], &[0.13]),
    ("wiggle-once", &[Quiet, Forgiven, Quiet], &[]),
    ("wiggle-repeated", &[Forgiven, OverThreshold], &[0.13]),
    ("run-into-crouch", &[NoQuietMode, Held, Dropped, Earned, Quiet], &[0.2]),
    ("run-into-walk", &[NoQuietMode, Held, Dropped, Earned, Quiet], &[0.2]),
    ("run-into-slide", &[Held, NeverSettled, Late], &[0.2, 0.13]),
    ("tap-crouch", &[Held, KeyReleased, Late], &[0.2]),
    ("tap-walk", &[Owed, QuietBroken, Late], &[0.2]),
    ("crouch-refused", &[Held, KeyRefused, Late], &[0.2]),
    ("landing", &[Jump, Airborne, Landing, Jump, Landing], &[0.2, 1.0, 0.2, 1.0, 0.2]),
    ("landing-crouched", &[Quiet, Landing, Quiet], &[0.13]),
    ("jump-in-place", &[Jump, LandingInPlace], &[1.0]),
    ("stair-edges", &[StairEdge, Quiet, StairEdge], &[]),
    ("hard-falls", &[Impact, Impact, Impact], &[0.2, 0.85, 0.2, 1.0, 0.2, 0.5, 0.2]),
    ("surfaces", &[NoQuietMode], &[0.2, 0.25, 0.4]),
    ("ladder", &[Quiet, OnLadder, Quiet], &[0.5]),
    ("water", &[NoQuietMode], &[0.2, 0.65]),
    ("frozen", &[NoQuietMode, Off, NoQuietMode], &[0.2]),
    ("restart", &[NoQuietMode, Restart, NoQuietMode], &[0.2]),
];

/// A scenario, and the kinds heard under `natural`, with each run of steps or strokes given once.
const SHOWS_NATURAL: &[(&str, &str)] = &[
    ("stroll", "step"),
    ("creep-to-sprint", "step"),
    (
        "jumps-and-drops",
        "jump landing step jump landing step landing step landing step impact step",
    ),
    ("stop-and-turn", "step scuff step scuff step"),
    ("wade-and-swim", "step stroke"),
    ("house", "step"),
];

fn events(name: &str, rules: impl Into<Rules>) -> Vec<Event> {
    let decisions = decisions(&Scenario::named(name).unwrap(), &rules.into());
    decisions.iter().filter_map(|(_, decision)| decision.event()).collect()
}

/// With each run of equal ones given once.
fn volumes(name: &str, rules: impl Into<Rules>) -> Vec<f32> {
    let rounded = |event: &Event| (event.volume() * 1000.0).round() / 1000.0;
    let mut volumes: Vec<_> = events(name, rules).iter().map(rounded).collect();
    volumes.dedup();
    volumes
}

#[test]
fn each_scenario_shows_its_rule() {
    for &(name, reasons, heard) in SHOWS {
        let decisions = decisions(&Scenario::named(name).unwrap(), &Rules::default());
        let mut given = decisions.iter().map(|(_, decision)| decision.reason());
        for reason in reasons {
            assert!(given.any(|given| given == *reason), "{name} lacks {reason:?}");
        }
        assert_eq!(volumes(name, Consistent), heard, "{name}");
    }
}

#[test]
fn natural_sounds_as_the_descriptions_say() {
    for &(name, expected) in SHOWS_NATURAL {
        let mut kinds: Vec<_> = events(name, Natural).iter().map(|it| it.kind().name()).collect();
        kinds.dedup_by(|kind, last| kind == last && ["step", "stroke"].contains(kind));
        assert_eq!(kinds.join(" "), expected, "{name}");
    }
    let last_s = |name, preset| events(name, preset).last().unwrap().time_s();
    assert!(last_s("stroll", Consistent) < 3.6 && last_s("stroll", Natural) > 6.5);
    assert!(last_s("stop-and-turn", Natural) < 4.7, "the slide is silent");
    let rising = volumes("creep-to-sprint", Natural);
    assert!(rising.len() > 20 && rising.is_sorted());
}

#[test]
fn each_scenario_is_tested_described_and_short() {
    let all = Scenario::all();
    let tested = SHOWS.iter().map(|shows| shows.0).chain(["crowd", "torso"]);
    let tested = tested.chain(SHOWS_NATURAL.iter().map(|shows| shows.0));
    assert!(all.iter().map(Scenario::name).eq(tested));
    let manual = include_str!("../../docs/scenarios.md");
    for scenario in &all {
        assert!(scenario.listen_for().ends_with('.'), "{}", scenario.name());
        assert!(manual.contains(&format!("`{}`", scenario.name())), "{}", scenario.name());
        assert!(scenario.frames().last().unwrap().1.get_time_s() < 13.0, "{}", scenario.name());
    }
    assert!(Scenario::named("moonwalk").is_none());
}

#[test]
fn legacy_sounds_as_the_descriptions_say() {
    assert_eq!(volumes("crouch-walk", Legacy), [0.13, 0.325]);
    assert_eq!(volumes("sprint-heavy-weapon", Legacy), [0.2]);
    assert_eq!(volumes("walk-light-weapon", Legacy), [0.2]);
    assert_eq!(volumes("slow-character", Legacy), [0.0_f32; 0]);
    let more_than_consistent =
        |name| events(name, Legacy).len() as i32 - events(name, Consistent).len() as i32;
    assert_eq!(more_than_consistent("wiggle-once"), 1);
    assert_eq!(more_than_consistent("run-into-walk"), 1);
    assert_eq!(more_than_consistent("run-into-crouch"), 5);
    assert_eq!(more_than_consistent("tap-crouch"), 0);
    assert_eq!(more_than_consistent("tap-walk"), -7);
}

#[test]
fn the_turning_scenarios_hang_on_the_rules_that_they_show() {
    let edit = || Rules::default().edit();
    assert!(events("turn", edit().turn_headroom(false).build().unwrap()).len() > 3);
    let unlimited = edit().travel_limits_headroom(false).pace_limit(false);
    assert_eq!(events("snake", unlimited.build().unwrap()), []);
    let without_snaps = events("turn-snap", edit().snap_degrees(180.0).build().unwrap());
    assert!(without_snaps.len() < events("turn-snap", Consistent).len());
}

#[test]
fn the_surfaces_come_in_order() {
    let surfaces = |name| {
        let mut names: Vec<_> =
            events(name, Consistent).iter().map(|event| event.surface().to_string()).collect();
        names.dedup();
        names.join(" ")
    };
    assert_eq!(surfaces("surfaces"), "concrete wood metal gravel dirt vent");
    assert_eq!(surfaces("water"), "concrete water wade");
}

#[test]
fn a_restart_repeats_the_run_from_the_right_foot() {
    let steps = events("restart", Consistent);
    assert_eq!(steps[..5], steps[5..]);
    assert_eq!([steps[4].foot(), steps[5].foot()], [Foot::Right; 2]);
}

#[test]
fn the_sneaker_drops_out_of_the_crowd() {
    let heard = |rules: Rules| -> BTreeSet<u64> {
        let decisions = decisions(&Scenario::named("crowd").unwrap(), &rules);
        decisions.iter().filter_map(|(number, step)| step.event().map(|_| *number)).collect()
    };
    assert_eq!(heard(Legacy.into()), [0, 1, 2, 3].into());
    assert_eq!(heard(Consistent.into()), [0, 1, 3].into());
}
