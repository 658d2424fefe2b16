use footpace::{Event, Rules};

use super::{Character, frames, frames_for, rule_sets};

/// Puts the state through `restore` before every frame.
fn assert_replays(restore: impl Fn(&Character) -> Character) {
    for (seed, rules) in (0..).zip(rule_sets()) {
        let rules = rules.edit().stagger_ms(200.0).build().unwrap();
        let (mut unbroken, mut restored) = (Character::new(), Character::new());
        for frame in frames_for(&rules, seed, 1600) {
            restored = restore(&restored);
            assert_eq!(restored, unbroken);
            assert_eq!(restored.play(&rules, &[frame]), unbroken.play(&rules, &[frame]));
        }
    }
}

#[test]
fn json_restores_any_frame() {
    assert_replays(|state| serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap());
}

#[test]
fn postcard_restores_any_frame() {
    assert_replays(|state| postcard::from_bytes(&postcard::to_stdvec(state).unwrap()).unwrap());
}

#[test]
fn a_clone_rolls_back_a_wrong_prediction() {
    let (rules, truth, guesses) = (Rules::default(), frames(1, 1600), frames(2, 1600));
    let mut character = Character::new();
    let mut replayed = Vec::new();
    for (truth, guesses) in truth.chunks(8).zip(guesses.chunks(8)) {
        let confirmed = character.clone();
        character.play(&rules, guesses);
        character = confirmed;
        replayed.extend(character.play(&rules, truth));
    }
    assert_eq!(replayed, Character::new().play(&rules, &truth));
}

#[test]
fn events_survive_the_network() {
    let played = Character::new().play(&Rules::default(), &frames(3, 1600));
    let decisions = played.iter().flat_map(|(decisions, _)| decisions);
    let events: Vec<Event> = decisions.filter_map(|decision| decision.event()).collect();
    assert!(events.len() > 20);
    assert_eq!(
        serde_json::from_str::<Vec<Event>>(&serde_json::to_string(&events).unwrap()).unwrap(),
        events
    );
    assert_eq!(
        postcard::from_bytes::<Vec<Event>>(&postcard::to_stdvec(&events).unwrap()).unwrap(),
        events
    );
}
