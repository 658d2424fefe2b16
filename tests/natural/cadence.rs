//! Cadence, volume and gait, over speeds, frame rates, sizes and ups.

use footpace::{Event, EventKind, Frame, Gait, Rules, Surface, Trigger, Walker};

use super::*;
use crate::support::feed::{self, Feed, along_line, events, for_all, require, silence};

fn steps(rules: &Rules, m_per_s: f64, dress: fn(Frame) -> Frame) -> Vec<Event> {
    events(rules, frames(60.0, 6.0, |frame, _| dress(at_speed(frame, m_per_s))))
}

fn per_minute(steps: &[Event]) -> f64 {
    60.0 / gaps_s(steps)[1]
}

#[test]
fn a_walk_has_115_steps_a_minute_and_a_run_190() {
    let cadences = [1.4, 5.0].map(|speed| per_minute(&steps(&natural(), speed, |frame| frame)));
    assert_eq!(cadences.map(f64::round), [115.0, 190.0]);
}

#[test]
fn cadence_and_volume_rise_without_a_break_from_a_creep_to_a_sprint() {
    let all: Vec<_> =
        (6..=200).map(|n| steps(&natural(), f64::from(n) / 20.0, |frame| frame)).collect();
    for pair in all.windows(2) {
        let rises = [
            per_minute(&pair[1]) / per_minute(&pair[0]),
            (pair[1][0].volume() / pair[0][0].volume()).into(),
        ];
        assert!(rises.iter().all(|rise| (1.0001..1.07).contains(rise)), "{rises:?}");
    }
    let mut gaits: Vec<_> = all.iter().map(|steps| steps[0].gait()).collect();
    gaits.dedup();
    assert_eq!(gaits, [Gait::Walk, Gait::Run, Gait::Sprint]);
}

#[test]
fn no_key_silences_and_a_crouch_is_quieter() {
    let plain = steps(&natural(), 1.4, |frame| frame);
    assert_eq!(steps(&natural(), 1.4, |frame| frame.walk(true).aim(true)), plain);
    let crouched = steps(&natural(), 1.4, |frame| frame.crouch(true));
    assert_eq!(feed::times(&crouched), feed::times(&plain));
    assert_eq!((crouched[0].volume(), crouched[0].gait()), (plain[0].volume() / 2.0, Gait::Crouch));
}

#[test]
fn the_rhythm_holds_from_4_to_240_frames_a_second_at_any_size() {
    let random = &mut fastrand::Rng::with_seed(1);
    let case =
        |_| [(4.0, 240.0), (0.05, 8.0), (0.3, 10.0)].map(|(low, high)| between(random, low, high));
    for_all((0..400).map(case), |&[hz, size, speed]| {
        let rules = natural_with(|rules| rules.leg_length_m(0.9 * size as f32));
        let interval_s = (60.0 / 115.0 * (1.4 / speed).powf(0.3944) * size.sqrt()).max(0.085);
        let moving = |frame, _| at_speed(frame, speed * size.sqrt());
        let heard = events(&rules, frames(hz, 20.0 * interval_s + 0.5, moving));
        let gaps_s = gaps_s(&heard);
        let is_even = gaps_s.iter().all(|gap_s| (gap_s - gaps_s[0]).abs() < 5e-4)
            && (gaps_s[0] / interval_s - 1.0).abs() < 2e-3;
        let is_as_loud = (f64::from(heard[0].volume()) - (0.1 + 0.05 * speed)).abs() < 1e-4;
        require(heard.len() >= 20 && is_even && is_as_loud, (interval_s, story(&heard)))
    });
}

#[test]
fn positions_alone_give_the_cadence_from_a_mouse_to_a_giant() {
    let cases =
        Feed::all_local().flat_map(|feed| [0.04, 0.1, 1.0, 4.0, 12.0].map(|size| (feed, size)));
    for_all(
        cases.flat_map(|case| [(case, 0.6), (case, 1.4), (case, 5.0)]),
        |&((feed, size), speed): &((Feed, f64), f64)| {
            let rules = natural_with(|rules| rules.leg_length_m(0.9 * size as f32));
            let interval_s = (60.0 / 115.0 * (1.4 / speed).powf(0.3944) * size.sqrt()).max(0.085);
            let heard = events(
                &rules,
                feed.frames(30.0 * interval_s, |t| along_line(speed * size.sqrt() * t)),
            );
            let trembling = Feed { noise_m: 0.02 * size, ..feed }.frames(5.0, |_| along_line(0.0));
            silence(&events(&rules, trembling))?;
            require((28..=30).contains(&heard.len()), story(&heard))
        },
    );
}

#[test]
fn a_remote_runner_keeps_the_cadence_and_never_scuffs() {
    for_all(
        Feed::all().flat_map(|feed| [(feed, 1.4, 19), (feed, 5.0, 31)]),
        |&(feed, speed, count)| {
            let heard = events(&natural(), feed.frames(10.0, |t| along_line(speed * t)));
            let is_steps = of_kind(&heard, EventKind::Step) == heard;
            require(is_steps && (count - 2..=count + 1).contains(&heard.len()), story(&heard))
        },
    );
}

#[test]
fn a_wall_is_silent_from_the_first_frame() {
    for_all(Feed::all_local().flat_map(|feed| [feed, Feed { noise_m: 0.02, ..feed }]), |feed| {
        let pushing =
            feed.frames(5.0, |_| along_line(0.0)).into_iter().map(|frame| at_speed(frame, 5.0));
        silence(&events(&natural(), pushing))
    });
}

#[test]
fn a_dash_and_a_hitch_make_no_burst() {
    let dash = frames(60.0, 3.0, |frame, t| {
        at_speed(frame, if (1.0..1.5).contains(&t) { 80.0 } else { 5.0 })
    });
    let mut hitch = frames(60.0, 6.0, |frame, _| at_speed(frame, 5.0));
    hitch.drain(60..240);
    for frames in [dash, hitch] {
        let gaps_s = gaps_s(&events(&natural(), frames));
        assert!(gaps_s.len() > 5 && gaps_s.iter().all(|&gap_s| gap_s > 0.23), "{gaps_s:?}");
    }
}

#[test]
fn a_runner_keeps_its_stride_all_round_a_planet_and_on_a_trembling_ceiling() {
    let round = |frame: Frame, t: f64| {
        let (sin, cos) = libm::sincos(t);
        let up = [0.8 * sin, cos, 0.6 * sin].map(|it| it as f32);
        let velocity = [0.8 * cos, -sin, 0.6 * cos].map(|it| 5.0 * it as f32);
        (frame.up(up).position(up.map(|it| 5.0 * it)), velocity)
    };
    let ceiling = |frame: Frame, t: f64| {
        let (sin, cos) = libm::sincos(200.0 * t);
        let up = [1e-4 * sin as f32, -1.0, 1e-4 * cos as f32];
        (frame.up(up).position([5.0 * t as f32, 3.0, 0.0]), [5.0, 0.0, 0.0])
    };
    let up_a_wall = |frame: Frame, t: f64| match 5.0 * t as f32 - 20.0 {
        ahead @ ..0.0 => (frame.position([ahead, 0.0, 0.0]), [5.0, 0.0, 0.0]),
        above => (frame.position([0.0, above, 0.0]).up([-1e-30, 0.0, 0.0]), [0.0, 5.0, 0.0]),
    };
    for pose in [round, ceiling, up_a_wall] {
        for has_velocity in [false, true] {
            let dress = |frame, t| match pose(frame, t) {
                (frame, velocity) if has_velocity => frame.velocity(velocity),
                (frame, _) => frame,
            };
            let heard = events(&natural(), frames(60.0, 10.0, dress));
            let is_even = gaps_s(&heard).iter().all(|gap_s| (gap_s - 0.316).abs() < 0.02);
            assert!(heard.len() >= 31 && is_even, "{}", story(&heard));
        }
    }
}

#[test]
fn one_frame_on_an_edge_changes_no_surface_and_a_real_change_wins_soon() {
    for hz in [10.0, 30.0, 60.0, 240.0] {
        let dress = |frame, t: f64| {
            let is_edge = (t * hz).round() as u32 % 5 == 3;
            let surface = if is_edge { Surface::WOOD } else { Surface::METAL };
            at_speed(frame, 8.0).surface(if t < 5.0 { surface } else { Surface::SNOW })
        };
        for step in events(&natural(), frames(hz, 8.0, dress)) {
            let is_between = (4.9..5.1).contains(&step.time_s());
            let expected = if step.time_s() < 5.0 { Surface::METAL } else { Surface::SNOW };
            assert!(is_between || step.surface() == expected, "{step:?} at {hz} Hz");
        }
    }
}

#[test]
fn fitting_makes_another_speed_the_run() {
    let fitted = steps(&natural().fit_to_run_speed(12.0).unwrap(), 12.0, |frame| frame);
    assert_eq!((per_minute(&fitted).round(), fitted[0].gait()), (190.0, Gait::Run));
}

#[test]
fn a_stride_can_set_the_cadence_and_a_stagger_breaks_a_march() {
    let by_stride = natural_with(|rules| rules.trigger(Trigger::Stride).stride_m(1.0));
    assert_eq!(per_minute(&steps(&by_stride, 3.0, |frame| frame)).round(), 180.0);

    let rules = natural_with(|rules| rules.stagger_ms(500.0));
    let first_s = |number| {
        let mut walker = Walker::default().numbered(number);
        let run = frames(60.0, 2.0, |frame, _| at_speed(frame, 1.4));
        run.iter().find_map(|frame| walker.advance(&rules, frame).events().next()).unwrap().time_s()
    };
    assert!(first_s(1) - first_s(0) > 0.25 && first_s(1) - first_s(2) > 0.15);
}

#[test]
fn a_setting_that_the_rules_would_not_read_is_refused() {
    for (text, cause) in [
        ("preset = 'natural'\nlegs = 3", "line 2: legs is 3; it must be 2, 4, 6 or 8"),
        ("legs = 4", "line 1: legs has no effect without natural_rules"),
        ("preset = 'natural'\nheld_steps = true", "line 2: held_steps has no effect with"),
        ("preset = 'natural'\nleg_length_m = 0", "line 2: leg_length_m is 0"),
    ] {
        let message = Rules::from_toml(text).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}
