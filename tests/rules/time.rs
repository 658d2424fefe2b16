//! Rule 0.

use footpace::{Foot, Reason};

use super::script::*;

#[test]
fn a_fresh_character_steps_at_once_with_the_right_foot() {
    let run = script().at(5000).once(RUN, plain);
    assert_eq!((run.heard().as_str(), run.last().foot()), ("5000", Foot::Right));
}

#[test]
fn a_repeated_or_replayed_frame_is_ignored() {
    let run = script().go(500, RUN, plain).at(300).go(200, RUN, jump).go(400, RUN, plain);
    assert_eq!(run.heard(), "0, 400, 800");
    assert_eq!(run.when(Reason::NotLater).len(), 20);
}

#[test]
fn times_are_compared_in_whole_microseconds() {
    let run =
        script().once(RUN, plain).once(RUN, |_| footpace::Frame::new(4e-7).velocity([0.0; 3]));
    assert_eq!(run.when(Reason::NotLater), [0]);
}

#[test]
fn more_than_a_second_back_starts_afresh_foot_and_all() {
    let before = || script().at(2000).once(RUN, plain);
    assert_eq!(before().at(1000).once(RUN, plain).heard(), "2000");
    let restarted = before().at(999).once(RUN, plain);
    assert_eq!((restarted.heard().as_str(), restarted.last().foot()), ("2000, 999", Foot::Right));
}

#[test]
fn the_restart_time_is_a_setting() {
    let run = script_with(|rules| rules.restart_after_ms(3000.0)).at(2000).once(RUN, plain);
    assert_eq!(run.at(0).once(RUN, plain).heard(), "2000");
}

#[test]
fn a_key_that_is_down_in_the_first_frame_was_not_pressed() {
    assert_eq!(script().once(RUN, walk).heard(), "0");
}

#[test]
fn off_makes_no_sound_and_keeps_the_cadence() {
    assert_eq!(script().go(1000, RUN, |frame| jump(off(frame))).heard(), "");
    assert_eq!(
        script().go(100, RUN, plain).go(100, RUN, off).go(300, RUN, plain).heard(),
        "0, 400"
    );
}

#[test]
fn off_forgets_a_fall_and_a_held_step() {
    assert_eq!(script().go(500, RUN, falling(20.0)).once(RUN, off).once(RUN, plain).heard(), "510");
    let held = script().go(390, RUN, plain).go(50, RUN, walk).once(RUN, off);
    assert_eq!(held.go(400, RUN, plain).heard(), "0, 800");
}

#[test]
fn off_resets_the_forgiveness_clock_and_keeps_the_charge_spent() {
    let frozen = |frame| off(walk(frame));
    let sneaking = || script().go(700, SNEAK, walk);
    assert_eq!(sneaking().once(SNEAK, frozen).go(100, BURST, walk).heard(), "800");
    let spent = sneaking().go(110, BURST, walk).once(BURST, frozen);
    assert_eq!(spent.go(700, SNEAK, walk).go(100, BURST, walk).heard(), "1600");
}
