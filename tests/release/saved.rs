//! Saved characters and events. Line N of each `.jsonl` file is item N of the `.postcard` file.

use std::fmt::Debug;

use footpace::trace::TraceReader;
use footpace::{Event, Rules, TorsoBlend, Walker};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{as_released, fixture, fixture_text, leaves};

/// The frames that came after a save, and what the release made of them.
#[derive(Deserialize)]
struct Sequel {
    rules: String,
    trace: String,
    events: Vec<Event>,
    /// The time, the reason and the number of steps.
    decisions: Vec<(f64, String, usize)>,
    making_noise: String,
    /// Idle, crouch idle, walk, run and crouch walk, after every fifth frame.
    weights: Vec<[f32; 5]>,
}

fn from_lines<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let text = fixture_text(&format!("{name}.v1.jsonl"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn open<T: DeserializeOwned + PartialEq + Debug>(name: &str) -> Vec<T> {
    let from_json = from_lines(name);
    assert!(!from_json.is_empty());
    let bytes = fixture(&format!("{name}.v1.postcard"));
    assert_eq!(postcard::from_bytes::<Vec<T>>(&bytes).unwrap(), from_json);
    from_json
}

#[test]
fn each_walker_carries_on_as_it_did() {
    let (walkers, sequels) = (open::<Walker>("walkers"), from_lines::<Sequel>("sequels"));
    assert_eq!(walkers.len(), sequels.len());
    for (line, (mut walker, sequel)) in (1..).zip(walkers.into_iter().zip(sequels)) {
        let rules = as_released(Rules::from_toml(&sequel.rules).unwrap());
        let (mut events, mut decisions, mut making_noise) = (Vec::new(), Vec::new(), String::new());
        for row in TraceReader::new(sequel.trace.as_bytes(), None).unwrap() {
            making_noise.push(if walker.is_making_noise() { '1' } else { '0' });
            let outcome = walker.advance(&rules, &row.unwrap().1);
            events.extend(outcome.events());
            decisions.extend(outcome.decisions().map(|decision| {
                (decision.time_s(), decision.reason().name().to_owned(), decision.steps())
            }));
        }
        assert_eq!(events, sequel.events, "line {line}");
        assert_eq!(decisions, sequel.decisions, "line {line}");
        assert_eq!(making_noise, sequel.making_noise, "line {line}");
    }
}

#[test]
fn each_torso_carries_on_as_it_did() {
    let (torsos, sequels) = (open::<TorsoBlend>("torsos"), from_lines::<Sequel>("sequels"));
    assert_eq!(torsos.len(), sequels.len());
    for (line, (mut torso, sequel)) in (1..).zip(torsos.into_iter().zip(sequels)) {
        let rules = Rules::from_toml(&sequel.rules).unwrap();
        let rows = TraceReader::new(sequel.trace.as_bytes(), None).unwrap();
        let weights: Vec<_> = rows
            .map(|row| torso.advance(&rules, &row.unwrap().1).unwrap())
            .map(|of| [of.idle(), of.crouch_idle(), of.walk(), of.run(), of.crouch_walk()])
            .collect();
        assert_eq!(weights.into_iter().step_by(5).collect::<Vec<_>>(), sequel.weights, "{line}");
    }
}

#[test]
fn each_event_gives_back_what_was_saved() {
    for (event, saved) in open::<Event>("events").into_iter().zip(from_lines::<Value>("events")) {
        let number = |key: &str| serde_json::from_value::<f32>(saved[key].clone()).unwrap();
        assert_eq!(event.time_s(), saved["time_us"].as_f64().unwrap() / 1e6);
        assert_eq!(saved["kind"], event.kind().name());
        assert_eq!(saved["surface"], event.surface().name());
        assert_eq!(saved["foot"], event.foot().name());
        assert_eq!(saved["gait"], format!("{:?}", event.gait()).to_lowercase());
        assert_eq!(event.volume(), number("volume"));
        assert_eq!(event.position(), serde_json::from_value(saved["position"].clone()).unwrap());
        assert_eq!(event.hearing_radius(), number("hearing_radius"));
    }
}

fn assert_written_as_read<T: DeserializeOwned + Serialize + PartialEq + Debug>(name: &str) {
    let all = open::<T>(name);
    let lines = all.iter().map(|one| serde_json::to_string(one).unwrap() + "\n");
    assert_eq!(lines.collect::<String>(), fixture_text(&format!("{name}.v1.jsonl")));
    assert_eq!(postcard::to_stdvec(&all).unwrap(), fixture(&format!("{name}.v1.postcard")));
}

/// For good: an event has no version, and an old client must read a new server's.
#[test]
fn events_are_written_byte_for_byte() {
    assert_written_as_read::<Event>("events");
}

/// Until one of them is saved under a new version.
#[test]
fn characters_are_written_byte_for_byte() {
    assert_written_as_read::<Walker>("walkers");
    assert_written_as_read::<TorsoBlend>("torsos");
}

#[test]
fn the_fixtures_hold_every_variant_and_optional_part() {
    let tracker = "up: y z negative_y; left_handed: true false; position: null 1; previous: null; \
        support: ground air ladder off; water: dry feet waist; speed_doubt: 1; watch: null; \
        phase: resting leaving moving jumped overdue; legs/metres: 1; fall/risen_m: 1; strays: 1";
    let machine = "spent: true; quiet_mode_since: null 1; under_since: null 1; marked: true; \
        airborne_since: null 1; armed: null; key: crouch walk aim; in_effect_since: null 1; \
        held: 1; trial: null; owed: 0 1; late: 1; due: null 1; stride_covered_m: 1; \
        waiting: null off airborne under-floor behind-late-step; staggered: true; \
        next_foot: left right; making_noise: true false";
    let event = "kind: step late landing impact jump; foot: left right; \
        gait: crouch walk run sprint; position: null 1";
    let describe = |leaf: &Value| match leaf {
        Value::Number(number) => u8::from(number.as_f64() != Some(0.0)).to_string(),
        leaf => leaf.to_string().replace('"', ""),
    };
    for (name, parts) in
        [("walkers", tracker), ("walkers", machine), ("torsos", tracker), ("events", event)]
    {
        let found = leaves(&Value::Array(from_lines(name)), describe);
        for (field, values) in parts.split("; ").map(|part| part.split_once(": ").unwrap()) {
            for wanted in values.split(' ').map(|value| format!("/{field} {value}")) {
                assert!(found.iter().any(|leaf| leaf.ends_with(&wanted)), "{name}: {wanted}");
            }
        }
    }
}
