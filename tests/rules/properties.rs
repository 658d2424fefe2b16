//! What holds for any play.

use std::collections::HashSet;

use footpace::{Event, EventKind, Frame, Preset, Rules, Trigger, Walker};

use crate::support::random_play::{TRIGGERS, poses};

fn play(rules: &Rules, frames: impl Iterator<Item = Frame>) -> Vec<Event> {
    let mut walker = Walker::default().numbered(3);
    frames.flat_map(|frame| walker.advance(rules, &frame).events().collect::<Vec<_>>()).collect()
}

#[test]
fn steps_keep_the_minimum_gap_and_events_their_order_under_every_trigger() {
    let mut kinds = HashSet::new();
    for seed in 0..60 {
        let poses = poses(seed, 3000);
        let mut random = fastrand::Rng::with_seed(seed);
        let gap_ms = random.choice([150.0, 150.0, 40.0, 450.0]).unwrap();
        let rules = Rules::preset(Preset::ALL[(seed as usize % 6).saturating_sub(3)]).edit();
        let rules = rules.minimum_gap_ms(gap_ms).stride_m(0.2 + 2.0 * random.f32());
        let rules = rules.stagger_ms(random.choice([0.0, 300.0]).unwrap());
        for trigger in TRIGGERS {
            let rules = rules.clone().trigger(trigger).build().unwrap();
            let mut events = play(&rules, poses.iter().map(|pose| pose.frame()));
            assert!(events.is_sorted_by_key(Event::time_s), "seed {seed}, {trigger:?}");
            let alternate = events.windows(2).all(|pair| pair[0].foot() != pair[1].foot());
            assert!(alternate || trigger == Trigger::Plant, "seed {seed}, {trigger:?}");
            kinds.extend(events.iter().map(|event| (trigger as u8, event.kind())));
            events.retain(|event| !matches!(event.kind(), EventKind::Jump | EventKind::Impact));
            for pair in events.windows(2) {
                let apart_ms = (pair[1].time_s() - pair[0].time_s()) * 1e3;
                assert!(apart_ms > f64::from(gap_ms) - 1e-4, "seed {seed}, {trigger:?}: {pair:?}");
            }
        }
    }
    assert_eq!(kinds.len(), 3 * 5, "each kind of event under each trigger");
}

#[test]
fn the_cadence_is_the_same_from_20_to_240_frames_a_second() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..200 {
        let speed = 1.3 + 8.0 * random.f32();
        let (frame_hz, wobble) =
            (f64::from(random.u8(20..=240)), random.choice([0.0, 0.5]).unwrap());
        let trigger = [Trigger::Timer, Trigger::Stride][case % 2];
        let step_s = match trigger {
            Trigger::Timer if speed >= 5.5 => 0.3,
            Trigger::Timer => 0.4,
            _ => 2.0 / f64::from(speed),
        };
        let times_s = std::iter::successors(Some(0.0), |time_s| {
            Some(time_s + (1.0 + wobble * (2.0 * random.f64() - 1.0)) / frame_hz)
        });
        let frames = times_s.take_while(|&time_s| time_s < 30.5 * step_s);
        let frames = frames.map(|time_s| Frame::new(time_s).velocity([speed, 0.0, 0.0]));
        let events = play(&Rules::default().edit().trigger(trigger).build().unwrap(), frames);
        assert_eq!(events.len(), 31, "{trigger:?} at {speed} m/s and {frame_hz} Hz");
        for (count, event) in events.iter().enumerate() {
            let error_s = event.time_s() - count as f64 * step_s;
            assert!(
                error_s.abs() < 2e-4,
                "{trigger:?} at {speed} m/s and {frame_hz} Hz: {error_s}"
            );
        }
    }
}

#[test]
fn replaying_recent_frames_changes_nothing() {
    for seed in 0..10 {
        let frames: Vec<_> = poses(seed, 2000).iter().map(|pose| pose.frame()).collect();
        let with_replays =
            (0..frames.len()).flat_map(|last| &frames[last.saturating_sub(last % 4)..=last]);
        let rules = Rules::default();
        assert_eq!(
            play(&rules, with_replays.copied()),
            play(&rules, frames.into_iter()),
            "seed {seed}"
        );
    }
}

#[test]
fn a_velocity_that_the_position_follows_passes_the_clean_up_untouched() {
    let unchecked = Rules::default().edit().check_velocity(false).build().unwrap();
    for seed in 0..20 {
        let poses = poses(seed, 3000);
        let [cleaned, raw] = [&Rules::default(), &unchecked].map(|rules| {
            let mut walker = Walker::default();
            let outcomes = poses.iter().map(|pose| walker.advance(rules, &pose.frame()));
            outcomes.map(|outcome| (outcome.speed(), outcome.events().last())).collect::<Vec<_>>()
        });
        assert!(cleaned == raw, "seed {seed}");
    }
}
