//! The timer, the stride and the plant.

use footpace::{Foot, Frame, Reason, Trigger};

use super::script::*;

const ALL: [Trigger; 3] = [Trigger::Timer, Trigger::Stride, Trigger::Plant];

fn under(trigger: Trigger) -> Script {
    script_with(|rules| rules.trigger(trigger))
}

/// With a plant every 400 ms, all three triggers time a run alike.
fn animated(keys: fn(Frame) -> Frame) -> impl Fn(Frame) -> Frame {
    move |frame| {
        let ms = (frame.get_time_s() * 1e3).round() as i32;
        keys(frame).plant(
            [(0, Foot::Right), (400, Foot::Left)].iter().find(|at| at.0 == ms % 800).map(|at| at.1),
        )
    }
}

fn plant(foot: Foot) -> impl Fn(Frame) -> Frame {
    move |frame| frame.plant(foot)
}

#[test]
fn a_run_is_heard_and_a_sneak_is_not_under_each() {
    for trigger in ALL {
        assert_eq!(
            under(trigger).go(1000, RUN, animated(plain)).heard(),
            "0, 400, 800",
            "{trigger:?}"
        );
        let sneak = under(trigger).go(1000, SNEAK, animated(crouch));
        assert!(sneak.heard().is_empty() && sneak.when(Reason::Quiet).len() >= 2, "{trigger:?}");
    }
}

#[test]
fn a_step_is_held_and_then_late_or_lost_under_each() {
    for trigger in ALL {
        let held = || under(trigger).go(380, RUN, animated(plain)).go(40, RUN, animated(walk));
        assert_eq!(held().go(420, RUN, animated(plain)).heard(), "0, 420 late, 800", "{trigger:?}");
        assert_eq!(held().go(1000, SNEAK, animated(walk)).heard(), "0", "{trigger:?}");
    }
}

#[test]
fn a_crouched_landing_is_heard_under_each() {
    for trigger in ALL {
        let leap = under(trigger).once(RUN, animated(plain)).go(500, SNEAK, animated(air));
        assert_eq!(leap.go(900, SNEAK, animated(crouch)).heard(), "0, 510 landing", "{trigger:?}");
    }
}

#[test]
fn a_burst_is_forgiven_once_under_each() {
    for trigger in ALL {
        let burst = under(trigger).go(750, SNEAK, animated(walk)).go(800, BURST, animated(walk));
        assert_eq!(
            (burst.when(Reason::Forgiven).len(), burst.events().len()),
            (1, 1),
            "{trigger:?}"
        );
    }
}

#[test]
fn a_stride_is_dated_at_the_moment_it_was_complete() {
    assert_eq!(under(Trigger::Stride).go(2100, 3.0, plain).heard(), "0, 667, 1333, 2000");
}

#[test]
fn a_stride_does_not_count_air_time() {
    let hop = under(Trigger::Stride).go(100, RUN, plain).go(200, RUN, air).go(350, RUN, plain);
    assert_eq!(hop.heard(), "0, 600");
}

#[test]
fn setting_off_is_a_step_but_no_more_often_than_the_interval() {
    let after = |ms| {
        under(Trigger::Stride).go(100, RUN, plain).go(ms, 0.0, plain).go(50, RUN, plain).heard()
    };
    assert_eq!([200, 300].map(after), ["0", "0, 400"]);
}

#[test]
fn short_strides_keep_the_minimum_gap() {
    let script = script_with(|rules| rules.trigger(Trigger::Stride).stride_m(0.1));
    assert_eq!(script.go(400, RUN, plain).heard(), "0, 150, 300");
}

#[test]
fn only_a_plant_makes_a_step_with_its_own_foot_and_no_floor() {
    let turn = under(Trigger::Plant).go(1000, RUN, plain).once(0.0, plant(Foot::Left));
    assert_eq!((turn.heard().as_str(), turn.last().foot()), ("1000", Foot::Left));
}

#[test]
fn a_plant_within_the_gap_is_dropped() {
    let second_at = |ms| {
        let first = under(Trigger::Plant).once(RUN, plant(Foot::Left));
        first.at(ms).once(RUN, plant(Foot::Right)).go(200, RUN, plain).heard()
    };
    assert_eq!([149, 150].map(second_at), ["0", "0, 150"]);
}

#[test]
fn a_plant_in_the_air_does_not_wait_for_the_ground() {
    let hop = under(Trigger::Plant).once(RUN, |frame| air(frame).plant(Foot::Left));
    assert_eq!(hop.go(100, RUN, plain).heard(), "");
}

#[test]
fn the_gap_can_follow_a_silent_plant_too() {
    let blended = |after_silence| {
        let script = script_with(|rules| {
            rules.trigger(Trigger::Plant).plant_gap_after_silence(after_silence)
        });
        script.go(600, SNEAK, walk).go(20, BURST, |frame| walk(frame).plant(Foot::Left)).heard()
    };
    assert_eq!([false, true].map(blended), ["610", ""]);
}

#[test]
fn the_trigger_can_change_between_frames() {
    let mut run = under(Trigger::Plant).once(RUN, plant(Foot::Left)).go(90, RUN, plain);
    run.rules = script().rules;
    assert_eq!(run.go(400, RUN, plain).heard(), "0, 400");
}
