//! Slow motion and fast-forward, with frames that follow the wall clock and with fixed ticks.

use footpace::{Engine, Frame, Rules};

use super::live::{DEVICES, Live, ticks};
use super::stage::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Loop {
    Frames,
    FixedTicks,
    /// Frames that go through the game's own `Walker`.
    Played,
}

/// When a step's game time came on the wall clock, the scale then, and how much later it sounded.
struct Step {
    wall_s: f64,
    scale: f64,
    delay_s: f64,
}

fn run(device: (u32, usize), kind: Loop, seconds: f64, scale_at: impl Fn(f64) -> f64) -> Vec<Step> {
    let rules = Rules::default().edit().interval_ms(403.0).build().unwrap();
    let mut live = Live::on(Engine::builder().rules(rules.clone()), device);
    let (mut game_s, mut due) = (0.0, ticks(0.0..1e4).peekable());
    let mut history = Vec::new();
    for now in ticks(0.0..seconds) {
        live.wait_until(now);
        let scale = f64::from(scale_at(now) as f32);
        live.engine.set_time_scale(scale as f32).unwrap();
        game_s += if now > 0.0 { scale / 60.0 } else { 0.0 };
        history.push((game_s, now, scale));
        match kind {
            Loop::Frames => live.engine.send(live.player, running(game_s)).unwrap(),
            Loop::Played => live.play(&rules, running(game_s)),
            Loop::FixedTicks => {
                while let Some(time_s) = due.next_if(|&time_s| time_s <= game_s + 1e-9) {
                    live.engine.send(live.player, running(time_s)).unwrap();
                }
            }
        }
    }
    live.wait_until(seconds + 2.0);
    let onsets = live.onsets_s(0.2);
    assert_eq!(onsets.len(), live.event_times_s.len(), "{device:?}, {kind:?}");
    let step = |(onset_s, &time_s): (&f64, &f64)| {
        let (game_s, now, scale) =
            history[history.partition_point(|frame| frame.0 < time_s - 1e-6)];
        let wall_s = now - (game_s - time_s) / scale;
        Step { wall_s, scale, delay_s: onset_s - wall_s }
    };
    onsets.iter().zip(&live.event_times_s).map(step).collect()
}

/// The error that 99% of the chosen intervals stay within.
fn unevenness_s(steps: &[Step], counts: impl Fn(&Step, &Step) -> bool) -> f64 {
    let pairs = steps.windows(2).filter(|pair| counts(&pair[0], &pair[1]));
    let mut errors: Vec<f64> =
        pairs.map(|pair| (pair[1].delay_s - pair[0].delay_s).abs()).collect();
    errors.sort_by(f64::total_cmp);
    errors[(errors.len() * 99).div_ceil(100) - 1]
}

#[test]
fn the_gap_is_game_time() {
    for (device, scale) in DEVICES.into_iter().zip([2.5, 4.0, 2.5, 5.0, 2.5]) {
        let mut live = Live::on(Engine::builder(), device);
        live.engine.set_time_scale(scale as f32).unwrap();
        live.run(0.0..6.0, |now| Frame::new(now * scale).velocity([6.5, 0.0, 0.0]));
        let heard = live.onsets_s(0.2).len();
        assert_eq!((heard, live.event_times_s.len()), ((20.0 * scale) as usize, heard), "{scale}");
    }
}

#[test]
fn a_scale_that_changes_in_every_frame_is_steady() {
    for device in DEVICES {
        for kind in [Loop::Frames, Loop::FixedTicks, Loop::Played] {
            let steps = run(device, kind, 300.0, |now| 0.9 + 0.05 * (0.7 * now).sin());
            let error_s = unevenness_s(&steps, |_, _| true);
            assert!(error_s < 0.002, "{device:?}, {kind:?}: {error_s}");
        }
    }
}

#[test]
fn toggling_slow_motion_skips_no_step_and_holds_none_back() {
    const EVERY_S: f64 = 2.35;
    let stretch = |wall_s: f64| (wall_s / EVERY_S) as u32;
    for device in DEVICES {
        for kind in [Loop::Frames, Loop::FixedTicks, Loop::Played] {
            let steps = run(device, kind, 400.0, |now| [1.0, 0.02][stretch(now) as usize % 2]);
            // Only frames show exactly where the scale changed.
            let error_s = unevenness_s(&steps, |a, b| {
                kind == Loop::Frames
                    || (stretch(a.wall_s) == stretch(b.wall_s) && a.scale == b.scale)
            });
            // Each toggle starts fixed ticks afresh, and a long buffer takes a moment to learn.
            let most_s = if kind == Loop::FixedTicks && device.1 > 512 { 0.006 } else { 0.002 };
            assert!(error_s < most_s, "{device:?}, {kind:?}: {error_s}");
            for step in &steps {
                let is_in_real_time =
                    (0.2..EVERY_S).contains(&((step.wall_s + step.delay_s) % (2.0 * EVERY_S)));
                assert!(
                    !is_in_real_time || step.delay_s < 0.07,
                    "{device:?}, {kind:?}: {}",
                    step.wall_s
                );
            }
        }
    }
}

#[test]
fn very_slow_motion_is_steady() {
    for device in DEVICES {
        for (kind, scale) in [
            (Loop::Frames, 0.01),
            (Loop::FixedTicks, 0.01),
            (Loop::Played, 0.01),
            (Loop::FixedTicks, 0.25),
            (Loop::Frames, 0.25),
        ] {
            let steps = run(device, kind, 4.0 / scale, |_| scale);
            let error_s = unevenness_s(&steps[1..], |_, _| true);
            assert!(error_s < 0.002, "{device:?}, {kind:?} at {scale}: {error_s}");
            let first_s = (steps[1].delay_s - steps[0].delay_s).abs();
            assert!(first_s < 0.035, "{device:?}, {kind:?} at {scale}: {first_s}");
        }
    }
}
