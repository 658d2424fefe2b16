//! States of the natural rules and of a character with its own up. Never write these files again.

use std::collections::BTreeSet;

use footpace::{Decision, Event, Frame, Preset, Reason, Rules};
use serde::Deserialize;

use super::Character;

/// A saved character, the frames that came next, and the events that those gave.
#[derive(Deserialize)]
struct Sequel {
    legs: u8,
    trigger: footpace::Trigger,
    character: Character,
    trace: String,
    events: Vec<Event>,
}

fn sequels() -> Vec<Sequel> {
    let lines = include_str!("fixtures/sequels.v2.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn events_after(sequel: &Sequel) -> Vec<Event> {
    let rules = Rules::preset(Preset::Natural).edit().legs(sequel.legs).trigger(sequel.trigger);
    let rules = rules.surface_loudness(false).crowd_drift(false).build().unwrap();
    let rows = footpace::trace::TraceReader::new(sequel.trace.as_bytes(), None).unwrap();
    let mut frames: Vec<Frame> = rows.map(|row| row.unwrap().1).collect();
    let play = |frames: &[Frame]| -> Vec<Decision> {
        let played = sequel.character.clone().play(&rules, frames);
        played.into_iter().flat_map(|(decisions, _)| decisions).collect()
    };
    // That release took a kick off a wall for a second jump, which changed nothing.
    for kick in play(&frames).iter().filter(|it| it.reason() == Reason::WallKick) {
        let jump =
            frames.iter_mut().rfind(|it| it.get_jump() && it.get_time_s() < kick.time_s() + 1e-6);
        jump.into_iter().for_each(|frame| *frame = frame.jump(false));
    }
    play(&frames).iter().filter_map(Decision::event).collect()
}

#[test]
fn postcard_opens_as_json_does() {
    let characters: Vec<Character> =
        postcard::from_bytes(include_bytes!("fixtures/characters.v2.postcard")).unwrap();
    assert!(characters.iter().eq(sequels().iter().map(|sequel| &sequel.character)));
}

#[test]
fn each_character_carries_on_as_it_did() {
    for sequel in sequels() {
        let heard = events_after(&sequel);
        if (sequel.legs, sequel.trigger) == (4, footpace::Trigger::Timer) {
            // That release's four legs stepped too fast, so only what comes first is as it was.
            let first = |events: &[Event]| (events[0].kind(), events[0].foot());
            assert_eq!(first(&heard), first(&sequel.events));
            continue;
        }
        assert!(!heard.is_empty() && heard.len() == sequel.events.len(), "{heard:?}");
        for (now, then) in heard.iter().zip(&sequel.events) {
            let sound = |it: &Event| (it.kind(), it.foot(), it.surface(), it.gait(), it.volume());
            assert_eq!(sound(now), sound(then));
            assert!((now.time_s() - then.time_s()).abs() < 1e-4, "{now:?}");
        }
    }
}

const OPTIONAL_PARTS: [&str; 9] = [
    "tilt",
    "natural/flight",
    "natural/due",
    "natural/due/foot",
    "natural/stepping/waiting",
    "natural/plants/fore",
    "natural/plants/hind",
    "natural/underfoot/other_since",
    "natural",
];

fn parts_of(character: &Character) -> impl Iterator<Item = &'static str> {
    let saved = serde_json::to_value(character).unwrap();
    OPTIONAL_PARTS.into_iter().filter(move |part| {
        saved.pointer(&format!("/walker/footpace_walker_2/{part}")).is_some_and(|it| !it.is_null())
    })
}

#[test]
fn every_optional_part_is_among_them() {
    let found: BTreeSet<_> = sequels().iter().flat_map(|it| parts_of(&it.character)).collect();
    assert_eq!(found, OPTIONAL_PARTS.into());
}
