use footpace::{EngineBuilder, Frame, Rules, Timing};

use super::live::{Live, intervals, p99_error_s};
use super::stage::*;
use crate::support::largest;

/// Not a whole number of frames, so that steps fall in every part of a frame.
const INTERVAL_S: f64 = 0.403;
const GAP_S: f64 = 0.15 - 1.0 / RATE as f64;

fn steady() -> EngineBuilder {
    clicks().rules(Rules::default().edit().interval_ms(403.0).build().unwrap())
}

fn shortest(times_s: &[f64]) -> f64 {
    -largest(intervals(times_s).iter().map(|interval| -interval))
}

#[test]
fn steady_keeps_the_rhythm_with_a_delay_of_a_frame_a_buffer_and_3_ms() {
    for block in [1, 85, 128, 256, 512, 1024, 4096] {
        let mut live = Live::new(steady(), block);
        live.run(0.0..if block == 1 { 42.0 } else { 90.0 }, running);
        let onsets = live.onsets_s(0.2);
        assert_eq!(onsets.len(), live.event_times_s.len());
        let error_s = p99_error_s(&onsets, INTERVAL_S);
        assert!(error_s < 0.001, "{block} frames: {error_s}");
        let buffer_s = block as f64 / f64::from(RATE);
        for (onset, event) in onsets.iter().zip(&live.event_times_s) {
            assert!(
                onset - event <= 1.0 / 60.0 + buffer_s + 0.003,
                "{block} frames: {onset} for {event}"
            );
        }
    }
}

#[test]
fn steady_follows_a_drifting_device() {
    for device_speed in [0.999, 0.9999, 1.0001, 1.001] {
        let mut live = Live::new(steady(), 256);
        live.device_speed = device_speed;
        live.run(0.0..200.0, running);
        let onsets = live.onsets_s(0.2);
        assert!(p99_error_s(&onsets, INTERVAL_S) < 0.0015, "{device_speed}");
        assert_near(onsets.last().unwrap() - live.event_times_s.last().unwrap(), 0.022, 0.005);
    }
}

#[test]
fn steady_evens_out_uneven_frames() {
    let (mut live, mut random, mut now) =
        (Live::new(steady(), 128), fastrand::Rng::with_seed(5), 0.0);
    while now < 120.0 {
        live.tick(now, running(now));
        now += 0.008 + 0.025 * random.f64();
    }
    assert!(p99_error_s(&live.onsets_s(0.2), INTERVAL_S) < 0.001);
}

#[test]
fn a_hitch_delays_one_step_and_not_those_after_it() {
    let mut live = Live::new(steady(), 128);
    live.run(0.0..4.0, running);
    live.run(4.1..8.0, running);
    let onsets = live.onsets_s(0.2);
    let delayed =
        onsets.iter().zip(&live.event_times_s).filter(|(onset, event)| *onset - *event > 0.023);
    assert_eq!((delayed.count(), live.engine.stats().late_steps()), (1, 1));
}

#[test]
fn after_a_pause_the_rhythm_returns_with_no_burst() {
    for (pause_s, repeats_its_frame) in [(0.05, false), (0.3, true), (5.0, false), (5.0, true)] {
        let mut live = Live::new(steady(), 256);
        live.run(0.0..3.0, running);
        if repeats_its_frame {
            live.run(3.0..3.0 + pause_s, |_| running(179.0 / 60.0));
        }
        live.run(3.0 + pause_s..15.0, |wall_s| running(wall_s - pause_s));
        let onsets = live.onsets_s(0.2);
        assert_eq!(onsets.len(), live.event_times_s.len());
        assert!(shortest(&onsets) > INTERVAL_S - 0.002);
        assert!(p99_error_s(&onsets[8..], INTERVAL_S) < 0.002, "{pause_s}");
    }
}

#[test]
fn slow_motion_is_even_to_a_frame_and_exact_when_the_game_says_so() {
    for (says_so, tolerance_s) in [(false, 0.02), (true, 0.002)] {
        let mut live = Live::new(steady(), 128);
        live.run(0.0..2.0, running);
        live.engine.set_time_scale(if says_so { 0.25 } else { 1.0 }).unwrap();
        live.run(2.0..22.0, |wall_s| running(2.0 + (wall_s - 2.0) / 4.0));
        live.engine.set_time_scale(1.0).unwrap();
        live.run(22.0..30.0, |wall_s| running(wall_s - 15.0));
        let onsets = live.onsets_s(0.2);
        assert_eq!(onsets.len(), live.event_times_s.len());
        assert!(p99_error_s(&onsets[5..18], 4.0 * INTERVAL_S) < tolerance_s);
        assert!(p99_error_s(&onsets[19..], INTERVAL_S) < 0.002);
        assert!(onsets.last().unwrap() - 15.0 - live.event_times_s.last().unwrap() < 0.023);
    }
}

#[test]
fn game_time_that_leaps_ahead_holds_no_step_back() {
    for leap_s in [0.1, 60.0] {
        let mut live = Live::new(steady(), 128);
        live.run(0.0..2.0, running);
        live.run(2.0..4.0, |wall_s| running(wall_s + leap_s));
        let onsets = live.onsets_s(0.2);
        assert_eq!(onsets.len(), live.event_times_s.len());
        assert!(onsets.last().unwrap() + leap_s - live.event_times_s.last().unwrap() < 0.023);
    }
}

#[test]
fn a_remote_player_keeps_its_own_rhythm_and_disturbs_no_one() {
    let play = |with_remote: bool| {
        let mut live = Live::new(steady(), 128);
        let remote = live.engine.add_character().unwrap();
        live.engine.set_gain(remote, 0.25).unwrap();
        let (mut random, mut packet, mut arrives_s) = (fastrand::Rng::with_seed(9), 0, 0.1);
        for now in (0..3600).map(|tick| f64::from(tick) / 60.0) {
            live.tick(now, running(now));
            // 20 packets a second, up to 30 ms late, on a clock that restarts half way.
            while with_remote && arrives_s <= now {
                live.engine.send(remote, running(100.0 + f64::from(packet % 600) / 20.0)).unwrap();
                packet += 1;
                arrives_s = 0.1 + f64::from(packet) / 20.0 + 0.03 * random.f64();
            }
        }
        (live.onsets_s(0.2), live.onsets_s(0.05))
    };
    let ((alone, _), (together, remote)) = (play(false), play(true));
    assert_eq!(alone, together);
    assert_eq!(remote.len(), 150);
    for level in remote.chunks(75) {
        assert!(p99_error_s(&level[2..], INTERVAL_S) < 0.002);
    }
}

#[test]
fn immediate_starts_a_step_on_the_first_sample_of_the_next_block() {
    for block in [1, 85, 512] {
        let (mut engine, mut processor) = clicks().timing(Timing::Immediate).build().unwrap();
        let mut out = vec![[0.0; 2]; block];
        processor.fill(&mut out, RATE);
        step_at(&mut engine, [0.0; 3]);
        processor.fill(&mut out, RATE);
        assert_eq!(onsets(&out), [(0, 0.2)]);
    }
}

/// The game runs for a second, stalls, and then sends all that it missed at once.
fn after_a_stall(timing: Timing, stall_s: f64) -> (Live, Vec<f64>) {
    let mut live = Live::new(clicks().timing(timing), 128);
    live.run(0.0..1.1, running);
    live.wait_until(1.1 + stall_s);
    live.run(1.1..3.0 + stall_s, running);
    let onsets = live.onsets_s(0.2);
    (live, onsets)
}

#[test]
fn when_a_hitch_delivers_two_steps_together_the_gap_wins() {
    for timing in [Timing::Steady, Timing::Immediate] {
        let (live, onsets) = after_a_stall(timing, 0.6);
        assert_eq!(onsets.len(), live.event_times_s.len());
        assert_near(shortest(&onsets), 0.15, 1e-4);
    }
}

#[test]
fn a_long_backlog_gives_all_its_events_and_no_burst() {
    for timing in [Timing::Steady, Timing::Immediate] {
        let (live, onsets) = after_a_stall(timing, 4.0);
        assert_eq!(live.event_times_s.len(), 18);
        assert_eq!((onsets.len(), live.engine.stats().skipped_steps()), (10, 8));
        assert!(shortest(&onsets) >= GAP_S);
    }
}

#[test]
fn a_jump_does_not_wait_for_the_gap() {
    let mut live = Live::new(clicks().limiter(false), 128);
    live.run(0.0..1.0, |now| running(now).jump(now == 51.0 / 60.0));
    assert_near(live.onsets_s(1.0)[0] - live.onsets_s(0.2)[2], 0.05, 0.001);
}

#[test]
fn the_gap_holds_in_the_audio_whatever_the_clocks_do() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let timing = if seed % 2 == 0 { Timing::Steady } else { Timing::Immediate };
        let mut live = Live::new(clicks().timing(timing), random.usize(64..2048));
        let (mut wall_s, mut game_s) = (0.0, 0.0);
        for _ in 0..400 {
            wall_s += [0.0, 0.016, 0.016, 0.016, 0.3][random.usize(..5)] * random.f64();
            game_s +=
                if random.u8(..50) == 0 { random.f64() * 8.0 - 5.0 } else { random.f64() * 0.08 };
            live.tick(
                wall_s,
                Frame::new(game_s).velocity([5.0, 0.0, 0.0]).walk(random.u8(..4) == 0),
            );
        }
        let steps = live.onsets_s(0.2);
        assert_eq!(steps.len(), onsets(&live.audio).len(), "two steps on one sample");
        assert!(shortest(&steps) >= GAP_S, "seed {seed}");
    }
}
