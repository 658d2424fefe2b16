//! The events from the state machine alone.

use std::collections::HashMap;

use footpace::{Event, Walker};

use super::cases::{self, Case};

fn walk(case: &Case) -> Vec<(u64, Event)> {
    let mut walkers = HashMap::new();
    let mut events = Vec::new();
    for &(character, frame) in &case.frames {
        let fresh = || Walker::new(case.world).numbered(character);
        let outcome = walkers.entry(character).or_insert_with(fresh).advance(&case.rules, &frame);
        events.extend(outcome.events().map(|event| (character, event)));
    }
    events
}

#[test]
#[ignore = "reads ../shared"]
fn every_trace_gives_its_events_under_each_preset() {
    cases::check(cases::simulated(), walk);
}

#[test]
#[ignore = "reads ../shared"]
fn legacy_and_classic_match_the_games_own_code() {
    cases::check(cases::from_the_game(), walk);
}

#[test]
#[ignore = "reads ../shared"]
fn taps_and_chords_give_their_events() {
    cases::check(cases::tapping(), walk);
}
