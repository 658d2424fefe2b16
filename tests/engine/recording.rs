use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use footpace::sim::Scenario;
use footpace::trace::TraceReader;
use footpace::{Event, Rules, Thread, Walker, World};

use super::stage::*;

fn staggered() -> Rules {
    Rules::default().edit().stagger_ms(300.0).build().unwrap()
}

/// Every scenario in turn, each by new characters in reused slots, through a queue that overflows.
fn play_and_record(path: &Path, thread: Thread) -> Vec<(u64, Event)> {
    let builder =
        clicks().world(World::SOURCE).rules(staggered()).max_characters(16).queue_capacity(5);
    let (mut engine, mut processor) =
        builder.decide_on(thread).record_to(std::fs::File::create(path).unwrap()).build().unwrap();
    let (mut events, mut random) = (Vec::new(), fastrand::Rng::with_seed(3));
    for scenario in Scenario::all().iter() {
        let mut ids = HashMap::new();
        for (character, frame) in scenario.frames() {
            let who = *ids.entry(character).or_insert_with(|| engine.add_character().unwrap());
            if random.u16(..500) == 0 {
                engine.restart().unwrap();
            }
            if engine.send(who, frame).is_err() || random.u8(..3) == 0 {
                render(&mut processor, 1);
                events.extend(engine.events().map(|(who, event)| (who.number(), event)));
            }
        }
        ids.into_values().for_each(|who| assert!(engine.remove_character(who)));
    }
    render(&mut processor, 1);
    events.extend(engine.events().map(|(who, event)| (who.number(), event)));
    engine.finish_recording().unwrap();
    assert!(
        events.len() > 100 && (engine.stats().refused_frames() > 100) == (thread == Thread::Audio)
    );
    events
}

#[test]
fn a_recording_replays_to_the_events_that_the_game_got() {
    [Thread::Audio, Thread::Game].into_iter().for_each(record_and_replay);
}

fn record_and_replay(thread: Thread) {
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("play.csv");
    let got = play_and_record(&trace, thread);

    let (reader, rules) = (TraceReader::open(&trace, None).unwrap(), staggered());
    let (world, mut walkers, mut replayed) = (reader.world(), HashMap::new(), Vec::new());
    for (number, frame) in reader.map(Result::unwrap) {
        let walker = walkers.entry(number).or_insert_with(|| Walker::new(world).numbered(number));
        replayed.extend(walker.advance(&rules, &frame).events().map(|event| (number, event)));
    }
    assert!(replayed == got);

    #[cfg(feature = "cli")]
    {
        let rules_file = folder.path().join("rules.toml");
        std::fs::write(&rules_file, rules.to_toml()).unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_footpace"));
        let printed = command
            .arg("events")
            .arg(&trace)
            .arg("--rules")
            .arg(&rules_file)
            .output()
            .unwrap()
            .stdout;
        let printed = String::from_utf8(printed).unwrap();
        assert_eq!(printed.lines().count(), got.len() + 1);
        for (row, (number, event)) in printed.lines().skip(1).zip(&got) {
            assert!(
                row.starts_with(&format!(
                    "{:.6},{number},{},",
                    event.time_s(),
                    event.kind().name()
                )),
                "{row}"
            );
        }
    }
}

#[test]
fn a_full_disk_stops_no_game_and_is_reported() {
    struct FullDisk;
    impl Write for FullDisk {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let (mut engine, mut processor) = clicks().record_to(FullDisk).build().unwrap();
    step_at(&mut engine, [0.0; 3]);
    assert_eq!(engine.finish_recording().unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert_eq!(onsets(&render(&mut processor, 2048)).len(), 1);
}
