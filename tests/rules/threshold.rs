//! Rule 1.

use footpace::{Frame, Reason};

use super::script::*;

#[test]
fn each_quiet_mode_is_silent_up_to_the_threshold() {
    for mode in [crouch, walk, aim] {
        assert_eq!(script().once(4.125, mode).when(Reason::Quiet), [0]);
        assert_eq!(script().once(4.13, mode).when(Reason::OverThreshold), [0]);
    }
}

#[test]
fn going_slowly_is_not_quiet_by_itself() {
    assert_eq!(script().once(2.0, plain).heard(), "0");
}

#[test]
fn the_crouch_counts_once_it_has_taken_effect() {
    assert_eq!(script().once(SNEAK, crouch_key_only).heard(), "0");
    assert_eq!(script().once(SNEAK, still_crouched).heard(), "");
}

#[test]
fn the_threshold_follows_the_weapon() {
    assert_eq!(script().once(SNEAK, |frame| walk(frame).run_speed(4.0)).heard(), "0");
    assert_eq!(script().once(RUN, |frame| walk(frame).run_speed(6.5)).heard(), "");
}

#[test]
fn a_ladder_is_never_quiet() {
    assert_eq!(script().once(2.0, |frame| walk(ladder(frame))).when(Reason::OnLadder), [0]);
}

/// The threshold, as a share of run speed, in one more frame.
fn threshold(mut script: Script, keys: impl Fn(Frame) -> Frame) -> f32 {
    let frame = keys(Frame::new(f64::from(script.now_ms) / 1e3).velocity([0.0; 3]));
    let threshold = script.walker.advance(&script.rules, &frame).threshold().unwrap();
    (threshold / RUN * 1e3).round() / 1e3
}

fn yaw(degrees: f32) -> impl Fn(Frame) -> Frame {
    move |frame| walk(frame).yaw_degrees(degrees)
}

#[test]
fn turning_earns_headroom_up_to_a_limit() {
    let after = |degrees| threshold(script().once(0.0, walk), yaw(degrees));
    assert_eq!([0.0, 0.9, 2.7, -20.0].map(after), [0.825, 0.95, 1.2, 1.2]);
}

#[test]
fn a_turn_goes_the_short_way_round() {
    assert_eq!(threshold(script().once(0.0, yaw(359.5)), yaw(0.4)), 0.95);
    assert_eq!(threshold(script().once(0.0, yaw(-720.0)), yaw(0.9)), 0.95);
}

#[test]
fn headroom_fades_with_the_time_constant_of_friction() {
    let turned = script().once(0.0, walk).go(250, 0.0, yaw(2.7));
    assert_eq!(threshold(turned, yaw(2.7)), 0.963);
}

#[test]
fn a_snap_earns_nothing() {
    assert_eq!([45.0, 46.0].map(|to| threshold(script().once(0.0, walk), yaw(to))), [1.2, 0.825]);
    let no_snaps = script_with(|rules| rules.snap_degrees(180.0));
    assert_eq!(threshold(no_snaps.once(0.0, walk), yaw(170.0)), 1.2);
}

#[test]
fn a_sprint_gets_no_headroom() {
    assert_eq!(threshold(script().once(0.0, walk), |frame| yaw(5.0)(sprint(frame))), 0.825);
}

#[test]
fn headroom_can_be_switched_off() {
    let script = script_with(|rules| rules.turn_headroom(false));
    assert_eq!(threshold(script.once(0.0, walk), yaw(5.0)), 0.825);
}

#[test]
fn gaining_ground_takes_the_headroom_away() {
    let snaking = |frame: Frame| yaw(30.0 * (frame.get_time_s() as f32 * 12.0).sin())(frame);
    let snake = |script: Script| script.go(500, SNEAK, snaking).go(1600, RUN, snaking).heard();
    assert_eq!(snake(script()), "1200, 1600, 2000");
    assert_eq!(
        snake(script_with(|rules| rules.travel_limits_headroom(false).pace_limit(false))),
        ""
    );
}

#[test]
fn travel_counts_only_in_a_quiet_mode() {
    assert_eq!(threshold(script().go(3000, RUN, plain), yaw(5.0)), 1.2);
    assert_eq!(threshold(script().go(3000, RUN, walk), yaw(5.0)), 0.825);
}

#[test]
fn off_forgets_the_turn_rate() {
    let turned = script().once(0.0, walk).once(0.0, yaw(5.0));
    assert_eq!(threshold(turned.once(0.0, |frame| off(yaw(5.0)(frame))), yaw(5.0)), 0.825);
}
