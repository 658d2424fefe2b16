//! The events through the channel and a real audio thread.

use std::collections::HashMap;

use footpace::{Engine, Event, SendError};

use super::cases::{self, Case};

fn through_the_engine(case: &Case) -> Vec<(u64, Event)> {
    let builder = Engine::builder().world(case.world).rules(case.rules.clone()).queue_capacity(64);
    let (mut engine, mut processor) = builder.build().unwrap();
    let audio = std::thread::spawn(move || {
        while !processor.is_finished() {
            processor.fill(&mut [[0.0; 2]; 128], 48_000);
            std::thread::yield_now();
        }
    });
    let mut ids = HashMap::new();
    for &(character, frame) in &case.frames {
        let who = *ids.entry(character).or_insert_with(|| engine.add_character().unwrap());
        while engine.send(who, frame) == Err(SendError::Full) {
            std::thread::yield_now();
        }
    }
    let last_callback = engine.stats().callbacks() + 3;
    while engine.stats().callbacks() < last_callback && !audio.is_finished() {
        std::thread::yield_now();
    }
    let numbers: HashMap<_, _> = ids.into_iter().map(|(number, who)| (who, number)).collect();
    let events = engine.events().map(|(who, event)| (numbers[&who], event)).collect();
    drop(engine);
    audio.join().unwrap();
    events
}

#[test]
#[ignore = "reads ../shared"]
fn every_trace_gives_its_events() {
    let all = cases::simulated().chain(cases::from_the_game()).chain(cases::tapping());
    cases::check(all, through_the_engine);
}
