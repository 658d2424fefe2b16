use footpace::{Event, Rules, SendError, Walker};

use crate::live::{Live, p99_error_s};
use crate::stage::*;

/// What a server decides for a run of 12 s, after a trip through JSON.
fn from_the_server(start_s: f64) -> Vec<Event> {
    let (mut walker, rules) = (Walker::default(), Rules::default());
    let mut events = Vec::new();
    for tick in 0..720 {
        events.extend(walker.advance(&rules, &running(start_s + f64::from(tick) / 60.0)).events());
    }
    serde_json::from_str(&serde_json::to_string(&events).unwrap()).unwrap()
}

#[test]
fn an_event_delivered_twice_or_decided_again_sounds_once() {
    let (events, after_rollback) = (from_the_server(0.0), from_the_server(0.02));
    let mut live = Live::new(clicks(), 128);
    for (index, event) in events.iter().enumerate() {
        live.wait_until(event.time_s() + 0.05);
        for copy in [*event, *event, after_rollback[index], events[index.saturating_sub(5)]] {
            live.engine.play(live.player, copy).unwrap();
        }
    }
    let onsets = live.onsets_s(0.2);
    assert_eq!((onsets.len(), live.event_times_s.len()), (30, 0));
    assert!(p99_error_s(&onsets[2..], 0.4) < 0.003);
}

#[test]
fn a_predicted_step_does_not_sound_again_when_the_server_confirms_it() {
    let mut live = Live::new(clicks(), 128);
    live.run(0.0..1.0, running);
    from_the_server(0.0)[..3]
        .iter()
        .for_each(|&event| live.engine.play(live.player, event).unwrap());
    assert_eq!(live.onsets_s(0.2).len(), 3);
}

#[test]
fn the_same_times_sound_again_after_a_level_restart() {
    let mut live = Live::new(clicks(), 512);
    for level_s in [0.0, 12.0] {
        for event in from_the_server(0.0) {
            live.wait_until(level_s + event.time_s());
            live.engine.play(live.player, event).unwrap();
        }
    }
    assert_eq!(live.onsets_s(0.2).len(), 60);
}

#[test]
fn a_damaged_event_is_refused() {
    let mut live = Live::new(clicks(), 128);
    let json = serde_json::to_string(&from_the_server(0.0)[0]).unwrap().replace("0.2", "1e30");
    let refusal = live.engine.play(live.player, serde_json::from_str(&json).unwrap());
    assert!(matches!(refusal, Err(SendError::OutOfRange(_))));
}
