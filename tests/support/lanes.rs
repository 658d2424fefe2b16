//! Playing characters alone, and through an audio thread.

use std::collections::BTreeMap;

use footpace::trace::TraceReader;
use footpace::{Engine, Event, Frame, Rules, SendError, Walker, World};

use super::shared;

/// Each character's events, which must be the same from an audio thread.
pub fn lanes(trace: &str, rules: &Rules) -> BTreeMap<u64, Vec<Event>> {
    let reader = TraceReader::open(shared(trace), None).unwrap().checking_speeds();
    let world = reader.world();
    alone_and_threaded(world, reader.map(Result::unwrap), rules)
}

/// The same for frames, each with its character's number.
pub fn alone_and_threaded(
    world: World,
    rows: impl IntoIterator<Item = (u64, Frame)>,
    rules: &Rules,
) -> BTreeMap<u64, Vec<Event>> {
    let builder = Engine::builder().world(world).rules(rules.clone()).queue_capacity(64);
    let (mut engine, mut processor) = builder.build().unwrap();
    let audio = std::thread::spawn(move || {
        while !processor.is_finished() {
            processor.fill(&mut [[0.0; 2]; 128], 48_000);
            std::thread::yield_now();
        }
    });
    let (mut characters, mut alone) = (BTreeMap::new(), Vec::new());
    for (number, frame) in rows {
        let walker = Walker::new(world).numbered(characters.len() as u64);
        let fresh = || (engine.add_character().unwrap(), walker, Vec::new());
        let (who, walker, lane) = characters.entry(number).or_insert_with(fresh);
        for event in walker.advance(rules, &frame).events() {
            lane.push(event);
            alone.push((*who, event));
        }
        while engine.send(*who, frame) == Err(SendError::Full) {
            std::thread::yield_now();
        }
    }
    let last_callback = engine.stats().callbacks() + 3;
    while engine.stats().callbacks() < last_callback && !audio.is_finished() {
        std::thread::yield_now();
    }
    assert_eq!(engine.events().collect::<Vec<_>>(), alone);
    drop(engine);
    audio.join().unwrap();
    characters.into_iter().map(|(number, (.., lane))| (number, lane)).collect()
}
