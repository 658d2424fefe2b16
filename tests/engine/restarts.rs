//! Going back for good, against events that only come again.

use std::collections::VecDeque;

use footpace::{Engine, Event, EventKind, Foot, Frame, Preset, Rules, Thread, Walker};

use super::live::{DEVICES, Live, ticks};
use super::stage::*;
use crate::support::largest;

fn body(legs: u8, leg_length_m: f32) -> Rules {
    Rules::preset(Preset::Natural).edit().legs(legs).leg_length_m(leg_length_m).build().unwrap()
}

/// How many steps sound in each of four replays from a checkpoint at 2.1 s, and how many were decided.
fn replays(
    device: (u32, usize),
    (seconds, wait_s): (f64, f64),
    calls: &str,
) -> (Vec<usize>, usize) {
    let (mut live, rules) = (Live::on(Engine::builder(), device), Rules::default());
    let play = |live: &mut Live, wall_s: f64, time_s: f64| {
        live.wait_until(wall_s);
        if calls.contains("tick") {
            live.engine.begin_tick(time_s, 1.0 / 60.0).unwrap();
        }
        live.play(&rules, running(time_s));
    };
    ticks(0.0..2.1).for_each(|now| play(&mut live, now, now));
    let (checkpoint, mut heard) = (live.walker.clone(), Vec::new());
    for replay in 0..4 {
        match calls {
            "all" if replay > 0 => live.engine.restart().unwrap(),
            "one" if replay > 0 => live.engine.restart_character(live.player).unwrap(),
            _ => {}
        }
        (live.walker, live.event_times_s) = (checkpoint.clone(), Vec::new());
        live.sounds.clear();
        let start_s = f64::from(replay) * (seconds + wait_s);
        ticks(2.1..2.1 + seconds).for_each(|time_s| play(&mut live, start_s + time_s, time_s));
        live.wait_until(start_s + 2.1 + seconds + wait_s);
        heard.push(live.sounds.len());
    }
    (heard, live.event_times_s.len())
}

#[test]
fn a_checkpoint_sounds_again_each_time() {
    assert_eq!(replays(DEVICES[0], (3.0, 1.0), "tick"), (vec![7; 4], 7));
    for device in DEVICES {
        for (spans_s, calls) in [
            ((3.0, 0.0), "tick"),
            ((1.2, 0.0), "tick"),
            ((8.0, 7.0), "tick"),
            ((3.0, 1.0), "play alone"),
            ((0.4, 0.0), "all"),
            ((0.4, 0.0), "one"),
            ((3.0, 0.0), "one"),
        ] {
            let (heard, decided) = replays(device, spans_s, calls);
            assert!(
                decided > 0 && heard == [decided; 4],
                "{device:?}, {spans_s:?}, {calls}: {heard:?}"
            );
        }
    }
}

#[test]
fn every_event_of_any_body_sounds_in_a_default_engine() {
    for (legs, leg_length_m, speed) in [
        (2, 0.3, 3.0),
        (2, 0.3, 7.0),
        (2, 0.1, 4.0),
        (2, 0.03, 1.0),
        (2, 3.0, 9.0),
        (4, 0.5, 2.5),
        (4, 0.5, 9.0),
        (4, 0.02, 2.0),
    ] {
        for (thread, device) in [Thread::Audio, Thread::Game].into_iter().cycle().zip(DEVICES) {
            let mut live = Live::on(Engine::builder().decide_on(thread), device);
            for now in ticks(0.0..20.0) {
                live.wait_until(now);
                // With halts, and sudden changes of pace.
                let share = [1.0, 0.1, 1.0, 0.0][(now / 0.9) as usize % 4];
                live.play(
                    &body(legs, leg_length_m),
                    Frame::new(now).velocity([speed * share, 0.0, 0.0]),
                );
            }
            live.wait_until(21.0);
            let (stats, decided) = (live.engine.stats(), live.event_times_s.len());
            assert!(
                decided > 20 && stats.played_steps() as usize == decided,
                "{legs} legs of {leg_length_m} m at {speed}, {device:?}: {decided}, {stats:?}"
            );
        }
    }
}

#[test]
fn a_step_that_is_decided_again_for_the_other_foot_sounds_once() {
    let mut live = Live::new(clicks(), 128);
    for step in 0..10_u8 {
        let (time_s, later_s) = (0.4 * f64::from(step), if step < 3 { 0.02 } else { 0.09 });
        live.wait_until(time_s);
        for (source, time_s) in [(0, time_s), (1, time_s + later_s)] {
            let foot = [Foot::Left, Foot::Right][usize::from((step + source) % 2)];
            live.engine
                .play(
                    live.player,
                    Event::new(time_s, EventKind::Step).with_foot(foot).with_volume(0.2),
                )
                .unwrap();
        }
    }
    assert_eq!(live.onsets_s(0.2).len(), 10);
}

#[test]
fn packets_that_repeat_old_events_add_no_step_after_a_pause() {
    for (window, pause_s, is_newest_first, is_sent_each_tick) in [
        (4, 6.0, false, false),
        (4, 6.0, true, false),
        (4, 60.0, false, true),
        (12, 1.5, false, false),
        (30, 9.0, true, true),
    ] {
        let (mut live, mut packet) = (Live::new(clicks(), 256), VecDeque::new());
        for time_s in ticks(0.0..15.1) {
            live.wait_until(if time_s < 13.0 { time_s } else { time_s + pause_s });
            let news: Vec<_> =
                live.walker.advance(&Rules::default(), &running(time_s)).events().collect();
            packet.extend(&news);
            packet.drain(..packet.len().saturating_sub(window));
            for index in (0..packet.len()).filter(|_| is_sent_each_tick || !news.is_empty()) {
                let index = if is_newest_first { packet.len() - 1 - index } else { index };
                live.engine.play(live.player, packet[index]).unwrap();
            }
        }
        assert_eq!(live.onsets_s(0.2).len(), 38, "{window} events, {pause_s} s");
    }
}

#[test]
fn a_lone_old_copy_among_new_events_is_no_restart() {
    let mut live = Live::new(clicks(), 128);
    for step in 0..20_u8 {
        let copy = step.checked_sub(8).filter(|&old| old % 3 == 1).map(|old| (0.2, old));
        for (later_s, number) in [(0.0, step)].into_iter().chain(copy) {
            live.wait_until(0.4 * f64::from(step) + later_s);
            live.engine
                .play(
                    live.player,
                    Event::new(0.4 * f64::from(number), EventKind::Step).with_volume(0.2),
                )
                .unwrap();
        }
    }
    assert_eq!((live.onsets_s(0.2).len(), live.engine.stats().repeated_steps()), (20, 4));
}

#[test]
fn frames_that_go_back_a_little_are_counted_and_sound_if_that_is_a_restart() {
    for thread in [Thread::Audio, Thread::Game] {
        for (restarts, steps, ignored) in [(None, 5, 54), (Some(true), 8, 0), (Some(false), 8, 0)] {
            let mut live = Live::new(clicks().decide_on(thread), 256);
            live.run(0.0..1.9, running);
            match restarts {
                Some(true) => live.engine.restart().unwrap(),
                Some(false) => live.engine.restart_character(live.player).unwrap(),
                None => {}
            }
            live.run(1.9..2.8, |now| running(now - 0.9));
            let heard = live.onsets_s(0.2).len();
            assert_eq!(
                (heard, live.event_times_s.len(), live.engine.stats().ignored_frames()),
                (steps, steps, ignored)
            );
        }
    }
}

#[test]
fn a_frame_can_restart_a_walker_at_any_time() {
    let (mut walker, rules) = (Walker::default(), Rules::default());
    let frames = [
        running(1.0),
        running(0.9),
        running(0.9).restart(true),
        running(0.95),
        running(0.96).restart(true),
    ];
    assert_eq!(
        frames.map(|frame| walker.advance(&rules, &frame).events().count()),
        [1, 0, 1, 0, 1]
    );
}

#[test]
fn four_feet_that_arrive_together_sound_apart_and_then_catch_up() {
    for (speed, held_s, is_played) in [
        (9.0, 0.7, false),
        (9.0, 0.7, true),
        (2.5, 0.7, false),
        (9.0, 0.3, false),
        (9.0, 4.0, true),
    ] {
        let dog = body(4, 0.5);
        let mut live =
            Live::new(clicks().rules(if is_played { Rules::default() } else { dog.clone() }), 256);
        for now in ticks(0.0..12.0) {
            live.wait_until(if (2.0..2.0 + held_s).contains(&now) { 2.0 + held_s } else { now });
            let frame = Frame::new(now).velocity([speed, 0.0, 0.0]);
            match is_played {
                true => live.play(&dog, frame),
                false => live.engine.send(live.player, frame).unwrap(),
            }
        }
        live.wait_until(13.0);
        let loudest = |span: std::ops::Range<f64>| {
            let within_3_ms = |at_s: f64| {
                live.sounds.iter().filter(move |it| (0.0..0.003).contains(&(it.0 - at_s)))
            };
            largest(
                live.sounds
                    .iter()
                    .filter(|it| span.contains(&it.0))
                    .map(|it| within_3_ms(it.0).map(|it| it.1[0]).sum::<f32>()),
            )
        };
        assert!(loudest(2.0..13.0) <= 2.01 * loudest(0.0..2.0), "{speed}, {held_s}");
        let (stats, decided) = (live.engine.stats(), live.event_times_s.len() as u64);
        assert_eq!(stats.played_steps() + stats.skipped_steps(), decided);
        assert!(
            live.sounds.last().unwrap().0 - live.event_times_s.last().unwrap() < 0.05,
            "{speed}, {held_s}"
        );
    }
}
