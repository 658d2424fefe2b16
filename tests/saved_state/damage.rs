//! A damaged state gives an error, or a character that does no harm.

use footpace::{Frame, Rules, Walker};
use serde_json::{Value, json};

use super::{Character, frames_for, rule_sets};

/// States from each kind of play, with the frames that come next.
fn saves() -> impl Iterator<Item = (Rules, Character, Vec<Frame>)> {
    let lengths = [60, 170, 190, 350, 560, 770].into_iter().cycle();
    (0..).zip(lengths.zip(rule_sets().chain(rule_sets()))).map(|(seed, (played, rules))| {
        let mut frames = frames_for(&rules, seed, played + 60);
        let mut character = Character::new();
        let next = frames.split_off(played);
        character.play(&rules, &frames);
        (rules, character, next)
    })
}

fn assert_harmless(mut character: Character, rules: &Rules, frames: &[Frame]) {
    let loaded = character.clone();
    for frame in frames {
        character.torso.advance(rules, frame);
        let outcome = character.walker.advance(rules, frame);
        assert!(outcome.speed().is_none_or(f32::is_finite), "{loaded:?}");
        for event in outcome.events() {
            let position = event.position().unwrap_or_default();
            let is_sane = (0.0..=1.0).contains(&event.volume())
                && (frame.get_time_s() - event.time_s()).abs()
                    < f64::from(rules.backdate_at_most_ms() + 1.0) / 1e3
                && event.hearing_radius().is_finite()
                && position.iter().all(|metres| metres.is_finite());
            assert!(is_sane, "{event:?} from {loaded:?}");
        }
    }
}

#[test]
fn damaged_bytes() {
    let mut random = fastrand::Rng::with_seed(0);
    let (mut opened, mut refused) = (0, 0);
    for (rules, character, next) in saves() {
        let saved = postcard::to_stdvec(&character).unwrap();
        for index in 0..saved.len() {
            assert!(postcard::from_bytes::<Character>(&saved[..index]).is_err());
            for damage in [&[0][..], &[0xFF], &[0x80, 0x7F], &[0xFF; 4], &[random.u8(..)]] {
                let mut bytes = saved.clone();
                bytes[index..].iter_mut().zip(damage).for_each(|(byte, new)| *byte = *new);
                let Ok(character) = postcard::from_bytes(&bytes) else {
                    refused += 1;
                    continue;
                };
                opened += 1;
                assert_harmless(character, &rules, &next);
            }
        }
    }
    assert!(opened > 1000 && refused > 1000);
}

fn number_paths(value: &Value, path: String) -> Vec<String> {
    let inside = |key: String, value| number_paths(value, format!("{path}/{key}"));
    match value {
        Value::Number(_) => vec![path],
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(key, item)| inside(format!("{key}"), item)).collect()
        }
        Value::Object(items) => {
            items.iter().flat_map(|(key, item)| inside(key.clone(), item)).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn any_number_at_an_extreme() {
    let extremes = json!([0, -1, 255, i64::MAX, i64::MIN, 3e38, -3e38, 1e300, 1e-44]);
    for (rules, character, next) in saves() {
        let saved = serde_json::to_value(&character).unwrap();
        for path in number_paths(&saved, String::new()) {
            for extreme in extremes.as_array().unwrap() {
                let mut damaged = saved.clone();
                *damaged.pointer_mut(&path).unwrap() = extreme.clone();
                if let Ok(character) = serde_json::from_value(damaged) {
                    assert_harmless(character, &rules, &next);
                }
            }
        }
    }
}

#[test]
fn a_newer_version_or_an_impossible_world_is_refused_by_name() {
    let saved = serde_json::to_string(&Walker::default()).unwrap();
    let error = |from, to| {
        serde_json::from_str::<Walker>(&saved.replace(from, to)).unwrap_err().to_string()
    };
    assert!(error("footpace_walker_1", "footpace_walker_99").contains("footpace_walker_99"));
    assert!(
        error("\"units_per_metre\":1.0", "\"units_per_metre\":0").contains("units_per_metre must")
    );
}
