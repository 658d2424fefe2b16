use footpace::{Event, Rules, SendError, Walker};

use super::live::{Live, p99_error_s};
use super::real_time::assert_no_heap;
use super::stage::*;
use crate::support::largest;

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

/// The worst error of an interval, wherever in a buffer the first step falls.
fn worst_interval_s(block: usize, begins_ticks: bool) -> f64 {
    let starts_s = [1.0, 1.02, 1.04, 1.06, 1.08].into_iter();
    largest(starts_s.map(|start_s| run_error_s(block, begins_ticks, start_s)))
}

/// In a run of `play` calls at 60 frames a second.
fn run_error_s(block: usize, begins_ticks: bool, start_s: f64) -> f64 {
    let (mut live, rules) = (Live::new(clicks(), block), Rules::default());
    for now in super::live::ticks(0.0..8.0) {
        live.wait_until(now);
        if begins_ticks {
            live.engine.begin_tick(now, 1.0 / 60.0).unwrap();
        }
        live.play(&rules, if now < start_s { standing(now) } else { running(now) });
    }
    let onsets = live.onsets_s(0.2);
    assert_eq!(onsets.len(), 18);
    p99_error_s(&onsets, 0.4)
}

#[test]
fn ticks_give_played_events_their_rhythm_from_the_first_step() {
    for block in [128, 1024, 2048] {
        let error_s = worst_interval_s(block, true);
        assert!(error_s < 0.002, "{error_s} s with {block} frames");
    }
    assert!(worst_interval_s(2048, false) > 0.01);
}

#[test]
fn events_from_outside_the_tick_keep_their_own_clock() {
    let (mut live, mut events) = (Live::new(clicks(), 128), from_the_server(500.0));
    for now in super::live::ticks(0.0..12.0) {
        live.wait_until(now);
        live.engine.begin_tick(now, 1.0 / 60.0).unwrap();
        for event in events.extract_if(.., |event| event.time_s() - 500.0 <= now) {
            live.engine.play(live.player, event).unwrap();
        }
    }
    let onsets = live.onsets_s(0.2);
    assert_eq!(onsets.len(), 30);
    assert!(p99_error_s(&onsets[5..], 0.4) < 0.003);
}

#[test]
fn a_tick_that_is_no_number_or_of_negative_length_is_refused() {
    let (mut engine, _processor) = clicks().build().unwrap();
    for (time_s, length_s) in [(f64::NAN, 0.1), (0.0, f64::INFINITY), (0.0, -0.1)] {
        assert!(matches!(engine.begin_tick(time_s, length_s), Err(SendError::OutOfRange(_))));
    }
}

#[test]
fn an_audio_thread_can_read_an_event() {
    let event = from_the_server(0.0)[0];
    let json = serde_json::to_vec(&event).unwrap();
    assert_no_heap(|| assert_eq!(serde_json::from_slice::<Event>(&json).unwrap(), event));
}
