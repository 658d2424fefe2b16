//! The loops that real games run: `play` beside `send`, uneven frames, and fixed ticks.

use footpace::{Engine, Rules, Walker};

use super::live::{DEVICES, Live, p99_error_s, ticks};
use super::stage::*;
use crate::support::largest;

fn every(interval_ms: f32) -> Rules {
    Rules::default().edit().interval_ms(interval_ms).build().unwrap()
}

/// From each step's game time to its sound, where game time is wall time.
fn delays_s(live: &mut Live) -> Vec<f64> {
    let onsets = live.onsets_s(0.2);
    assert_eq!(onsets.len(), live.event_times_s.len());
    onsets.iter().zip(&live.event_times_s).map(|(onset, event)| onset - event).collect()
}

fn longest(spans: &[f64]) -> f64 {
    largest(spans.iter().copied())
}

#[test]
fn play_keeps_the_rhythm_of_an_uneven_loop() {
    for device in DEVICES {
        for (frames_per_s, seconds) in [(72.0, 20.0), (72.0, 200.0), (144.0, 20.0), (30.0, 200.0)] {
            let (mut live, rules) = (Live::on(Engine::builder(), device), Rules::default());
            let (mut random, mut now) = (fastrand::Rng::with_seed(device.1 as u64), 0.0);
            while now < seconds {
                live.wait_until(now);
                live.play(&rules, running(now));
                now += (0.9 + 0.2 * random.f64()) / frames_per_s;
            }
            let case = format!("{device:?}, {frames_per_s} frames a second, {seconds} s");
            let delay_s = longest(&delays_s(&mut live));
            assert!(delay_s <= 1.0 / frames_per_s + live.buffer_s() + 0.015, "{case}: {delay_s}");
            // A long buffer is learnt in the first steps.
            let learning = if live.buffer_s() > 0.011 { 5 } else { 0 };
            let error_s = p99_error_s(&live.onsets_s(0.2)[learning..], 0.4);
            assert!(error_s <= 0.002, "{case}: {error_s}");
        }
    }
}

#[test]
fn play_evens_out_a_networks_jitter() {
    let (mut live, mut random) = (Live::new(clicks(), 256), fastrand::Rng::with_seed(1));
    for step in 0..1000 {
        live.wait_until(0.4 * f64::from(step) + 0.06 * random.f64());
        live.play(&Rules::default(), running(0.4 * f64::from(step)));
    }
    assert!(p99_error_s(&live.onsets_s(0.2), 0.4) < 0.002);
    assert!(longest(&delays_s(&mut live)) < 0.06 + live.buffer_s() + 0.015);
}

#[test]
fn play_is_as_prompt_and_exact_as_send_while_frames_keep_time_with_it() {
    for sends_first in [false, true] {
        let (mut live, rules) = (Live::new(clicks(), 128), every(403.0));
        for now in (0..600).map(|tick| f64::from(tick) / 30.0) {
            live.wait_until(now);
            for sends in [sends_first, !sends_first] {
                match sends {
                    true => live.engine.send(live.player, standing(now)).unwrap(),
                    false if now > 1.0 => live.play(&rules, running(now)),
                    false => {}
                }
            }
        }
        assert!(p99_error_s(&live.onsets_s(0.2), 0.403) < 0.001);
        assert!(longest(&delays_s(&mut live)) < 1.0 / 30.0 + live.buffer_s() + 0.003);
    }
}

#[test]
fn a_hitch_or_a_pause_costs_play_an_interval_or_two() {
    for (held_s, catches_up) in [(0.1, true), (0.35, true), (0.1, false), (3.0, false)] {
        let (mut live, rules) = (Live::new(clicks(), 128), Rules::default());
        for now in ticks(0.0..8.0).chain(ticks(8.0 + held_s..24.0)) {
            live.wait_until(now);
            live.play(&rules, running(if now < 8.0 || catches_up { now } else { now - held_s }));
        }
        let lost_s = if catches_up { 0.0 } else { held_s };
        assert!(longest(&delays_s(&mut live)[21..]) < lost_s + 0.035, "{held_s}");
        assert!(p99_error_s(&live.onsets_s(0.2)[21..], 0.4) < 0.002, "{held_s}");
    }
}

#[test]
fn fixed_ticks_from_a_loop_at_nearly_their_rate_keep_the_rhythm() {
    let cases = [59.94, 60.05, 59.5, 60.5, 60.01, 120.1, 144.0]
        .into_iter()
        .zip(DEVICES.into_iter().cycle());
    for (frames_per_s, device) in cases.chain([(59.94, DEVICES[4]), (60.05, DEVICES[0])]) {
        for (interval_ms, jitter_s) in [(400.0, 0.0), (403.0, 0.001)] {
            let mut live = Live::on(Engine::builder().rules(every(interval_ms)), device);
            let (mut random, mut due) = (fastrand::Rng::with_seed(1), ticks(0.0..600.0).peekable());
            for frame in 0..(600.0 * frames_per_s) as u32 {
                let now = f64::from(frame) / frames_per_s + jitter_s * random.f64();
                live.wait_until(now);
                while let Some(time_s) = due.next_if(|&time_s| time_s <= now) {
                    live.engine.send(live.player, running(time_s)).unwrap();
                }
            }
            let case = format!("{device:?}, {frames_per_s} frames a second, {interval_ms} ms");
            let error_s = p99_error_s(&live.onsets_s(0.2), f64::from(interval_ms) / 1e3);
            let delay_s = longest(&delays_s(&mut live));
            assert!(error_s <= 0.002, "{case}: {error_s}");
            assert!(delay_s <= 2.0 / 60.0 + live.buffer_s() + 0.005, "{case}: {delay_s}");
        }
    }
}

#[test]
fn played_events_need_not_keep_time_with_the_frames() {
    for device in DEVICES {
        for (ahead_s, frames_go_on) in
            [(45.0, false), (45.0, true), (0.8, true), (0.01, true), (-3.0, true)]
        {
            let mut live = Live::on(Engine::builder(), device);
            let start_s = f64::max(ahead_s, 0.0);
            live.run(0.0..start_s, standing);
            for time_s in ticks(0.0..10.0) {
                live.wait_until(start_s + time_s);
                if frames_go_on {
                    live.engine.send(live.player, standing(time_s + ahead_s)).unwrap();
                }
                live.play(&Rules::default(), running(time_s));
            }
            let delays_s = delays_s(&mut live);
            assert_eq!(delays_s.len(), 25);
            assert!(
                longest(&delays_s) - start_s < 0.032 + live.buffer_s(),
                "{device:?}, {ahead_s}"
            );
        }
    }
}

#[test]
fn a_restarted_level_sounds_again() {
    for device in DEVICES {
        // Events alone show a restart only if they go back by more than a second.
        for (level_s, steps, order) in
            [(2.0, 5, "sp"), (2.0, 5, "ps"), (2.0, 5, "p"), (1.1, 3, "sp"), (7.0, 18, "p")]
        {
            let mut live = Live::on(Engine::builder(), device);
            for level in 0..5 {
                live.walker = Walker::default();
                for time_s in ticks(0.0..level_s) {
                    live.wait_until(f64::from(level) * level_s + time_s);
                    for call in order.chars() {
                        match call {
                            's' => live.engine.send(live.player, standing(time_s)).unwrap(),
                            _ => live.play(&Rules::default(), running(time_s)),
                        }
                    }
                }
            }
            assert_eq!(live.onsets_s(0.2).len(), 5 * steps, "{device:?}, {level_s} s, {order}");
        }
    }
}

#[test]
fn a_rollback_sounds_once_in_slow_motion_and_through_a_pause() {
    for (scale, pause_s, rolls_back_in_the_pause) in
        [(0.02, 0.0, true), (1.0, 12.0, true), (1.0, 12.0, false)]
    {
        let (mut live, rules) = (Live::new(clicks(), 512), Rules::default());
        live.engine.set_time_scale(scale as f32).unwrap();
        let mut saved = vec![Walker::default()];
        for now in ticks(0.0..4.0 / scale + pause_s) {
            live.wait_until(now);
            let paused_s = (now - 1.65).clamp(0.0, pause_s);
            if paused_s > 0.0 && paused_s < pause_s && !rolls_back_in_the_pause {
                continue;
            }
            let newest = ((now - paused_s) * scale * 60.0) as usize;
            saved.truncate(newest.saturating_sub(8) + 1);
            live.walker = saved.last().unwrap().clone();
            for tick in saved.len() - 1..=newest {
                live.play(&rules, running(tick as f64 / 60.0));
                saved.push(live.walker.clone());
            }
        }
        assert_eq!(live.onsets_s(0.2).len(), 10, "{scale}, {pause_s}");
        assert_eq!(live.engine.stats().repeated_steps() as usize, live.event_times_s.len() - 10);
    }
}

#[test]
fn a_step_that_the_server_gave_first_does_not_sound_again_when_it_is_predicted() {
    let (mut live, rules) = (Live::new(clicks(), 128), Rules::default());
    for now in ticks(0.0..2.0) {
        live.play(&rules, running(now));
        live.tick(now, running(now));
    }
    assert_eq!((live.onsets_s(0.2).len(), live.engine.stats().repeated_steps()), (5, 5));
}

#[test]
fn plants_by_themselves_keep_their_delay_through_a_restart() {
    let rules = Rules::preset(footpace::Preset::Natural);
    let mut live = Live::new(clicks().rules(rules), 128);
    for plant in 0..20 {
        let foot = [footpace::Foot::Left, footpace::Foot::Right][plant % 2];
        live.wait_until(0.4 * plant as f64 + 0.001);
        live.engine
            .send(live.player, footpace::Frame::new(0.4 * (plant % 5) as f64).plant(foot))
            .unwrap();
    }
    live.wait_until(9.0);
    let onsets: Vec<f64> = live.sounds.iter().map(|sound| sound.0).collect();
    assert!(onsets.len() == 20 && p99_error_s(&onsets, 0.4) < 0.003);
    assert_eq!(live.engine.stats().late_steps(), 0);
}
