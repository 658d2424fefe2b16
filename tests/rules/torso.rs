//! The torso blend, on the `torso` scenario.

use crate::support::largest;
use footpace::sim::Scenario;
use footpace::{Frame, Preset, Rules, TorsoBlend, TorsoWeights};

const BANDS_U_PER_S: [(f32, f32); 6] =
    [(0.5, 10.0), (10.0, 50.0), (50.0, 90.0), (90.0, 110.0), (110.0, 140.0), (140.0, f32::MAX)];
const FADE_S: f64 = 0.2;

struct Pose {
    frame: Frame,
    speed: f32,
    weights: TorsoWeights,
}

impl Pose {
    fn target(&self) -> f32 {
        let top = match (self.frame.get_crouched(), self.frame.get_sprint()) {
            (true, _) => 85.0,
            (false, true) => 250.0,
            (false, false) => 100.0,
        };
        (self.speed / top).min(1.0)
    }
}

fn poses_at(preset: Preset, tick_ms: f64) -> Vec<Pose> {
    let script = Scenario::named("torso").unwrap();
    let scenario = Scenario::from_toml(&format!("tick_ms = {tick_ms}\n{}", script.toml())).unwrap();
    let (rules, mut torso) = (Rules::preset(preset), TorsoBlend::new(scenario.world()));
    let pose = |(_, frame): (u64, Frame)| {
        let [x, y, _] = frame.get_velocity().unwrap();
        Pose { frame, speed: x.hypot(y), weights: torso.advance(&rules, &frame).unwrap() }
    };
    scenario.frames().map(pose).collect()
}

fn poses(preset: Preset) -> Vec<Pose> {
    poses_at(preset, 15.0)
}

/// The frames in each band, and their mean distance from the target.
fn bands(preset: Preset) -> [(usize, f32); 6] {
    let poses = poses(preset);
    BANDS_U_PER_S.map(|(from, to)| {
        let inside = poses.iter().filter(|pose| from < pose.speed && pose.speed <= to);
        let total: f32 =
            inside.clone().map(|pose| (pose.weights.moving() - pose.target()).abs()).sum();
        let count = inside.count();
        (count, total / count as f32)
    })
}

#[test]
fn moving_follows_speed_in_every_band_where_legacy_is_far_off_at_low_speed() {
    for (frames, distance) in bands(Preset::Consistent) {
        assert!(frames >= 10 && distance <= 0.02, "{distance} over {frames} frames");
    }
    let [slowest, slow, ..] = bands(Preset::Legacy);
    assert!(slowest.1 > 0.5 && slow.1 > 0.5, "{slowest:?} {slow:?}");
}

#[test]
fn the_manual_has_the_measured_table() {
    let manual = include_str!("../../docs/torso.md");
    let rows: Vec<_> = (bands(Preset::Consistent).iter().zip(bands(Preset::Legacy)))
        .map(|((frames, consistent), (_, legacy))| {
            format!("| {frames} | {consistent:.3} | {legacy:.3} |")
        })
        .collect();
    assert!(rows.iter().all(|row| manual.contains(row)), "{rows:#?}");
}

#[test]
fn each_steady_speed_has_its_weight() {
    let mut poses = poses(Preset::Consistent);
    poses.retain(|pose| !pose.frame.get_crouched());
    for (speed, moving) in [(30.0, 0.30), (128.0, 1.0), (204.8, 0.82)] {
        let steady: Vec<_> =
            poses.iter().filter(|pose| (pose.speed - speed).abs() < 0.01).collect();
        assert!(steady.len() > 30, "{speed} u/s");
        assert!(
            steady.iter().all(|pose| (pose.weights.moving() - moving).abs() < 0.005),
            "{speed}"
        );
    }
}

#[test]
fn the_scenario_reaches_each_pose() {
    let poses = poses(Preset::Consistent);
    let peak =
        |weight: fn(&TorsoWeights) -> f32| largest(poses.iter().map(|pose| weight(&pose.weights)));
    for weight in [
        TorsoWeights::idle,
        TorsoWeights::crouch_idle,
        TorsoWeights::walk,
        TorsoWeights::crouch_walk,
    ] {
        assert_eq!(peak(weight), 1.0);
    }
    assert!(peak(TorsoWeights::run) > 0.81);
}

#[test]
fn a_slow_drift_is_never_near_full_movement() {
    let bobs = |pose: &Pose| (0.5..=50.0).contains(&pose.speed) && pose.weights.moving() >= 0.9;
    assert!(!poses(Preset::Consistent).iter().any(bobs));
    assert!(poses(Preset::Legacy).iter().any(bobs));
}

#[test]
fn the_wall_is_a_dead_stop_that_fades_over_200_ms() {
    let poses = poses(Preset::Consistent);
    let last_moving = poses.iter().rposition(|pose| pose.speed > 0.0).unwrap();
    assert_eq!(poses[last_moving].weights.moving(), 1.0);
    let fading = poses[last_moving..].iter().take_while(|pose| pose.weights.moving() > 0.0);
    assert_eq!(fading.count(), (FADE_S / 0.015).ceil() as usize);
}

#[test]
fn at_any_frame_rate_moving_falls_no_faster_than_the_fade_and_the_weights_add_up() {
    for frames_per_s in [4.0, 10.0, 20.0, 30.0, 60.0, 144.0, 240.0, 1000.0] {
        for [before, after] in poses_at(Preset::Consistent, 1e3 / frames_per_s).array_windows() {
            let dt_s = after.frame.get_time_s() - before.frame.get_time_s();
            let fall = before.weights.moving() - after.weights.moving();
            assert!(f64::from(fall) <= dt_s / FADE_S + 1e-5, "{fall} at {frames_per_s}");
            let w = after.weights;
            let five = [w.idle(), w.crouch_idle(), w.walk(), w.run(), w.crouch_walk()];
            assert!(five.iter().all(|weight| (0.0..=1.0).contains(weight)), "{w:?}");
            assert!((five.iter().sum::<f32>() - 1.0).abs() < 1e-5, "{w:?} at {frames_per_s}");
        }
    }
}
