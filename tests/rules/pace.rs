//! Rule 1's pace, and the trial after a run.

use footpace::{Frame, Reason};

use super::script::*;

/// Too fast between steps, and slow at each one.
fn surges(script: Script) -> Script {
    let start = script.go(100, SNEAK, walk);
    (0..6).fold(start, |script, _| script.go(200, SPRINT, walk).go(200, SNEAK, walk))
}

#[test]
fn a_character_who_is_slow_only_at_each_step_is_heard() {
    assert_eq!(surges(script()).when(Reason::Ahead), [1600]);
    assert_eq!(surges(script_with(|rules| rules.pace_limit(false))).heard(), "");
}

#[test]
fn an_honest_sneak_is_never_ahead() {
    assert_eq!(script().go(20_000, 4.12, crouch).heard(), "");
}

#[test]
fn being_ahead_lasts_until_the_pace_has_nearly_gone() {
    let after_standing = |ms| {
        let flown = script().go(3000, RUN, |frame| walk(air(frame)));
        flown.go(ms, 0.0, walk).once(SNEAK, walk).when(Reason::Ahead).len()
    };
    assert_eq!([1300, 1400].map(after_standing), [1, 0]);
}

#[test]
fn any_event_and_being_off_end_being_ahead() {
    for between in [jump, off] {
        let flown = script().go(3000, RUN, air).once(0.0, plain);
        assert_eq!(flown.once(0.0, between).once(SNEAK, walk).when(Reason::Quiet), [3020]);
    }
}

#[test]
fn a_run_speed_of_zero_leaves_the_state_fit_to_save() {
    let walker = script().go(100, RUN, |frame| air(frame).run_speed(0.0)).walker;
    let saved = serde_json::to_string(&walker).unwrap();
    assert_eq!(serde_json::from_str::<footpace::Walker>(&saved).unwrap(), walker);
}

#[test]
fn two_keys_at_once_delay_a_step_and_do_not_skip_it() {
    let chord = |frame: Frame| walk(crouch_key_only(frame));
    let tap = |script: Script| script.go(380, RUN, plain).go(60, SNEAK, chord).go(99, RUN, plain);
    assert_eq!(tap(script()).heard(), "0, 440 late");
    assert_eq!(tap(script_with(|rules| rules.trials_after_running(false))).heard(), "0");
}

#[test]
fn taps_of_sprint_in_a_quiet_mode_delay_a_step_and_do_not_skip_it() {
    let dash = |frame: Frame| walk(sprint(frame));
    let tap = |script: Script| {
        script.go(100, SNEAK, walk).go(280, RUN, dash).go(60, SNEAK, walk).go(99, RUN, dash)
    };
    assert_eq!(tap(script()).heard(), "440 late");
    assert_eq!(tap(script_with(|rules| rules.trials_after_running(false))).heard(), "");
}
