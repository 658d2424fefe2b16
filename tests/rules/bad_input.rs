//! NaN, infinite, huge and backward input, under ordinary and extreme settings.

use footpace::{Frame, InvalidFrame, Reason, Rules, TorsoBlend, Walker, World};

use super::script::*;
use crate::support::random_play::{TRIGGERS, poses};

/// An outcome holds this many, and would drop any more.
const MOST_DECISIONS: usize = 10;

#[rustfmt::skip]
const AWKWARD: [f32; 12] = [
    f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e12, -1e12, 9e11, 1e6, 1e-20, 1e-44, 0.0, -1.0,
];

#[test]
fn an_unusable_frame_is_named_and_leaves_no_trace() {
    let nan = [0.0, f32::NAN, 0.0];
    let frame = Frame::new(0.2).velocity([RUN, 0.0, 0.0]).jump(true);
    for (frame, fault) in [
        (Frame::new(0.2), InvalidFrame::NoMotion),
        (Frame::new(f64::INFINITY).position([0.0; 3]), InvalidFrame::NotFinite("time")),
        (frame.position(nan), InvalidFrame::NotFinite("position")),
        (frame.velocity([2e12; 3]), InvalidFrame::NotFinite("velocity")),
        (frame.ground_velocity(nan), InvalidFrame::NotFinite("ground velocity")),
        (frame.yaw_degrees(f32::NAN), InvalidFrame::NotFinite("yaw")),
        (frame.run_speed(-1.0), InvalidFrame::Negative("run_speed")),
        (frame.base_speed(f32::INFINITY), InvalidFrame::NotFinite("base_speed")),
    ] {
        assert_eq!(frame.validate(), Err(fault));
        let before = script().go(200, RUN, plain);
        let walker = before.walker.clone();
        let after = before.once(RUN, |_| frame);
        assert_eq!((after.when(Reason::InvalidFrame).len(), after.walker), (1, walker));
    }
}

/// Sets about a third of the numbers to one end of their range, and flips as many switches.
fn extreme_rules(random: &mut fastrand::Rng) -> Rules {
    let trigger = random.choice(TRIGGERS).unwrap();
    let mut rules =
        serde_json::to_value(Rules::default().edit().trigger(trigger).build().unwrap()).unwrap();
    for name in rules.as_object().unwrap().keys().cloned().collect::<Vec<_>>() {
        if random.u8(..3) > 0 {
            continue;
        }
        let mut ends = serde_json::json!([
            true, false, 0, 0.001, 0.01, 1, 4, 100, 180, 255, 1e3, 1e4, 1e5, 3.6e6
        ]);
        let ends = ends.as_array_mut().unwrap();
        if random.bool() {
            ends.reverse();
        }
        let changed = ends.iter().map(|end| {
            let mut changed = rules.clone();
            changed[&name] = end.clone();
            changed
        });
        let valid =
            { changed }.find(|changed| serde_json::from_value::<Rules>(changed.clone()).is_ok());
        rules = valid.unwrap_or(rules);
    }
    serde_json::from_value(rules).unwrap()
}

fn spoil(frame: Frame, random: &mut fastrand::Rng) -> Frame {
    let [number, other] = [(); 2].map(|()| random.choice(AWKWARD).unwrap());
    let vector = [number, other, -number];
    match random.u8(..40) {
        0 => frame.position(vector),
        1 => frame.velocity(vector),
        2 => frame.ground_velocity(vector),
        3 => frame.yaw_degrees(number),
        4 => frame.run_speed(number).base_speed(other),
        5 => Frame::new(number.into()).position(vector),
        6 => Frame::new(frame.get_time_s() - 2.0 * random.f64()).velocity(vector),
        7 => Frame::new(frame.get_time_s() + 1e-6).position(vector).grounded(random.bool()),
        8 => frame.teleport(true),
        _ => frame,
    }
}

#[test]
fn no_input_and_no_valid_settings_give_a_panic_or_a_number_that_is_not_finite() {
    for seed in 0..120 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rules = if seed % 3 == 0 { Rules::default() } else { extreme_rules(random) };
        let world =
            World::METRIC.with_units_per_metre(random.choice([1.0, 1.0, 1e-3, 1e6]).unwrap());
        let (mut walker, mut torso) = (Walker::new(world).numbered(seed), TorsoBlend::new(world));
        let (has_velocity, spoiled_share) = (random.bool(), random.choice([0.02, 1.0]).unwrap());
        for pose in poses(seed, 3000) {
            let frame = if has_velocity { pose.frame() } else { pose.keys.position(pose.position) };
            let frame = if random.f32() < spoiled_share { spoil(frame, random) } else { frame };
            let outcome = walker.advance(&rules, &frame);
            let mut numbers =
                vec![outcome.speed().unwrap_or(0.0), outcome.threshold().unwrap_or(0.0)];
            numbers.extend(
                torso.advance(&rules, &frame).map(|weights| weights.idle() + weights.walk()),
            );
            for event in outcome.events() {
                numbers.extend([event.volume(), event.hearing_radius()]);
                numbers.extend(event.position().unwrap_or_default());
                assert!(
                    (-1e-3..1.001).contains(&(frame.get_time_s() - event.time_s())),
                    "seed {seed}"
                );
            }
            assert!(
                numbers.iter().all(|number| number.is_finite()),
                "seed {seed}: {frame:?} {numbers:?}"
            );
            assert!(outcome.decisions().count() < MOST_DECISIONS, "seed {seed}");
        }
        let saved = serde_json::to_string(&walker).unwrap();
        assert_eq!(serde_json::from_str::<Walker>(&saved).unwrap(), walker, "seed {seed}");
    }
}

#[test]
fn a_character_recovers_from_any_run_of_bad_frames() {
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut script = script();
        for pose in poses(seed, 100) {
            script.walker.advance(&script.rules, &spoil(pose.frame(), random));
        }
        let running = |frame: Frame| {
            Frame::new(frame.get_time_s()).position([RUN * frame.get_time_s() as f32, 0.0, 0.0])
        };
        let events = script.at(10_000).go(3000, RUN, running).events();
        let steps = events.iter().filter(|event| event.time_s() >= 11.0).count();
        assert_eq!(steps, 5, "seed {seed}");
    }
}
