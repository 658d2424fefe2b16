//! What holds for any play.

use std::collections::HashSet;

use footpace::{EventKind, Frame, Support, Walker};

use super::*;
use crate::support::feed;
use crate::support::random_play::{TRIGGERS, poses};

#[test]
fn sounds_keep_their_order_and_a_bipeds_are_never_under_80_ms_apart() {
    let mut kinds = HashSet::new();
    for seed in 0..240 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (legs, leg_length_m) =
            (random.choice([2, 2, 4]).unwrap(), between(random, 0.02, 5.0) as f32);
        let trigger = TRIGGERS[seed as usize % 3];
        let rules =
            natural_with(|rules| rules.legs(legs).leg_length_m(leg_length_m).trigger(trigger));
        let (mut walker, mut last_s) = (Walker::default(), f64::MIN);
        let every = random.choice([1, 1, 3, 12]).unwrap();
        for pose in poses(seed, 3000).iter().step_by(every) {
            let frame = match random.u8(..40) {
                0 => pose.keys.plant(footpace::Foot::Left),
                1 => pose.frame().support(Support::Sliding),
                2 => pose.frame().up([random.f32(), -random.f32(), 0.0]),
                _ if seed % 4 == 0 => pose.keys.position(pose.position),
                _ => pose.frame(),
            };
            for event in walker.advance(&rules, &frame).events() {
                let apart_s = event.time_s() - std::mem::replace(&mut last_s, event.time_s());
                assert!(apart_s >= if legs == 2 { 0.08 } else { 0.0 }, "seed {seed}: {event:?}");
                assert!((-1e-6..0.301).contains(&(frame.get_time_s() - last_s)), "seed {seed}");
                assert!((0.0..=1.0).contains(&event.volume()), "seed {seed}: {event:?}");
                kinds.insert(event.kind());
            }
        }
    }
    assert_eq!(kinds.len(), EventKind::ALL.len() - 1, "all but a late step");
}

#[test]
fn frames_at_the_limits_leave_a_character_that_saves_and_walks_on() {
    let (rules, random) = (natural(), &mut fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        let (mut walker, mut time_s) = (Walker::default(), 0.0);
        for _ in 0..40 {
            time_s += random.choice([1e-6, 0.016, 5.0, 1e6]).unwrap();
            let mut vector =
                || [(); 3].map(|()| random.choice([0.0, 1e-44, 1.0, -1e12, 1e12]).unwrap());
            let frame =
                Frame::new(time_s).position(vector()).up(vector()).ground_velocity(vector());
            let frame = frame.velocity(vector()).grounded(random.bool()).jump(random.bool());
            assert!(walker.advance(&rules, &frame).events().all(|it| it.volume() <= 1.0));
        }
        let mut walker: Walker =
            serde_json::from_str(&serde_json::to_string(&walker).unwrap()).unwrap();
        let run = (1..300).map(|tick| at_speed(Frame::new(time_s + f64::from(tick) / 60.0), 5.0));
        assert!(
            run.map(|frame| walker.advance(&rules, &frame).events().count()).sum::<usize>() >= 13
        );
    }
}

#[test]
fn replaying_recent_frames_changes_nothing() {
    let frames: Vec<_> = poses(1, 3000).iter().map(|pose| pose.frame()).collect();
    let replayed = (0..frames.len()).flat_map(|last| &frames[last.saturating_sub(last % 4)..=last]);
    let once = feed::events(&natural(), frames.clone());
    assert!(once.len() > 20);
    assert_eq!(feed::events(&natural(), replayed.copied()), once);
}

#[test]
fn a_character_can_change_between_the_presets_as_it_runs() {
    let (mut walker, presets) = (Walker::default(), [natural(), Default::default()]);
    let mut heard = Vec::new();
    for frame in frames(60.0, 8.0, |frame, _| at_speed(frame, 5.0)) {
        heard.extend(walker.advance(&presets[frame.get_time_s() as usize % 2], &frame).events());
    }
    assert!(gaps_s(&heard).iter().all(|gap_s| (0.085..0.6).contains(gap_s)), "{}", story(&heard));
    assert!(heard.windows(2).all(|pair| pair[0].foot() != pair[1].foot()) && heard.len() > 20);
}
