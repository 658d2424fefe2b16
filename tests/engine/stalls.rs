//! A device that stops, and a queue that fills.

use footpace::{Engine, EngineBuilder, Event, EventKind, Listener, Rules, SendError, Walker};

use super::live::{DEVICES, Live, ticks};
use super::stage::*;

#[test]
fn play_is_back_to_its_usual_delay_within_three_steps_of_a_stop() {
    for device in DEVICES {
        for stop_s in [0.1, 0.8, 5.0] {
            let mut live = Live::on(Engine::builder(), device);
            live.engine.send(live.player, standing(0.0)).unwrap();
            for now in ticks(0.0..20.0) {
                live.wait_until(now);
                live.stop_device(if now == 5.0 { stop_s } else { 0.0 });
                live.play(&Rules::default(), running(now));
            }
            let onsets = live.onsets_s(0.2);
            assert_eq!(onsets.len() + live.engine.stats().skipped_steps() as usize, 50);
            let recovered =
                live.event_times_s.iter().rev().take_while(|&&time_s| time_s > 5.8 + stop_s);
            assert!(onsets.len() >= recovered.clone().count().max(20));
            for (onset_s, time_s) in onsets.iter().rev().zip(recovered) {
                assert!(
                    (0.0..0.032 + live.buffer_s()).contains(&(onset_s - time_s)),
                    "{device:?}, {stop_s}: {time_s}"
                );
            }
        }
    }
}

/// 120 characters run from 2 s, with no callback from 2 to 7 s. One sets off again at 8 s.
fn crowd_in_a_stall(builder: EngineBuilder, device: (u32, usize), until_s: f64, calls: &str) {
    let (mut live, rules) = (Live::on(builder, device), Rules::default());
    let mut crowd: Vec<_> =
        (0..120).map(|_| (live.engine.add_character().unwrap(), Walker::default())).collect();
    for now in ticks(0.0..8.2) {
        live.wait_until(now);
        live.stop_device(if now == 2.0 { 5.0 } else { 0.0 });
        for (index, (who, walker)) in crowd.iter_mut().enumerate() {
            let runs = (2.0..until_s).contains(&now) || (now >= 8.0 && index == 0);
            let frame = if runs { running(now) } else { standing(now) };
            let _full_or_not = match calls {
                "send" => live.engine.send(*who, frame),
                "send while running" if runs => live.engine.send(*who, frame),
                "play and send" => live.engine.send(*who, standing(now)),
                _ => Ok(()),
            };
            for event in
                walker.advance(&rules, &frame).events().filter(|_| calls.starts_with("play"))
            {
                let _full_or_not = live.engine.play(*who, event);
            }
        }
    }
    let onsets = live.onsets_s(0.2);
    assert!(
        live.sounds.len() == 1 && onsets[0] - 8.0 < 0.05,
        "{device:?}, {calls}: {:?}",
        live.sounds
    );
    assert!(live.engine.stats().skipped_steps() >= 120);
}

#[test]
fn steps_that_waited_through_a_stall_stay_silent_and_the_next_one_plays() {
    for (device, capacity) in DEVICES.into_iter().zip([8192, 200_000, 500, 200_000, 8192]) {
        for (until_s, calls) in [
            (4.0, "send"),
            (2.2, "send"),
            (4.0, "send while running"),
            (4.0, "play"),
            (2.2, "play and send"),
        ] {
            crowd_in_a_stall(Engine::builder().queue_capacity(capacity), device, until_s, calls);
        }
    }
}

#[test]
fn one_characters_backlog_silences_no_other() {
    let mut live = Live::new(clicks(), 128);
    let newcomer = live.engine.add_character().unwrap();
    live.engine.send(live.player, running(0.0)).unwrap();
    ticks(0.0..3.0).for_each(|time_s| live.engine.send(newcomer, running(time_s)).unwrap());
    assert_eq!((live.onsets_s(0.2).len(), live.engine.stats().skipped_steps()), (1, 8));
}

#[test]
fn a_packet_that_repeats_old_events_is_no_stall_and_no_restart() {
    let mut live = Live::new(clicks(), 128);
    for newest in 0..30_u8 {
        live.wait_until(0.4 * f64::from(newest));
        for step in newest.saturating_sub(7)..=newest {
            let event = Event::new(0.4 * f64::from(step), EventKind::Step).with_volume(0.2);
            live.engine.play(live.player, event).unwrap();
        }
    }
    assert_eq!(live.onsets_s(0.2).len(), 30);
}

#[test]
fn a_host_can_skip_a_backlog_that_nothing_else_shows() {
    let mut live = Live::new(clicks(), 128);
    live.run(0.0..0.41, running);
    live.engine.send(live.player, running(0.8)).unwrap();
    live.processor.skip_backlog();
    live.run(1.2..1.3, running);
    assert_eq!((live.onsets_s(0.2).len(), live.event_times_s.len()), (2, 4));
    assert_eq!(live.engine.stats().skipped_steps(), 2);
}

#[test]
fn a_crowd_cannot_crowd_out_a_local_character() {
    let mut live = Live::new(clicks().queue_capacity(16).event_capacity(4), 256);
    live.engine.set_others_gain(0.0).unwrap();
    let crowd: Vec<_> = (0..100).map(|_| live.engine.add_character().unwrap()).collect();
    for now in ticks(0.0..4.0) {
        live.wait_until(now);
        let results: Vec<_> =
            crowd.iter().map(|&who| live.engine.send(who, running(now))).collect();
        assert_eq!(results[99], Err(SendError::Full));
        live.engine.set_local(live.player, true).unwrap();
        live.engine.set_listener(Listener::at([0.0; 3])).unwrap();
        live.engine.send(live.player, running(now).surface(footpace::Surface::WOOD)).unwrap();
    }
    assert_eq!((live.onsets_s(0.2).len(), live.event_times_s.len()), (10, 10));
    assert!(live.engine.stats().dropped_events() > 0);
}

#[test]
fn a_crowd_that_fills_the_schedule_leaves_room_for_a_local_step() {
    let mut live = Live::new(clicks().max_characters(2).queue_capacity(4000), 256);
    let other = live.engine.add_character().unwrap();
    live.engine.set_others_gain(0.0).unwrap();
    live.engine.set_local(live.player, true).unwrap();
    let gapless = Rules::default().edit().minimum_gap_ms(0.0).build().unwrap();
    live.engine.set_character_rules(other, Some(&gapless)).unwrap();
    for jump in 0..2000 {
        live.engine.play(other, Event::new(1e-5 * f64::from(jump), EventKind::Jump)).unwrap();
    }
    live.engine.send(live.player, running(0.0)).unwrap();
    assert_eq!(live.onsets_s(0.2).len(), 1);
    assert!(live.engine.stats().skipped_steps() > 0);
}
