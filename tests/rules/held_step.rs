//! Rule 4.

use footpace::{Frame, Reason};

use super::script::*;

/// Presses walk at 380 ms, so that the step due at 400 ms is held. The next frame is at 420 ms.
fn held(script: Script) -> Script {
    script.go(380, RUN, plain).go(40, RUN, walk)
}

#[test]
fn a_step_is_held_while_slowing_and_lost_once_the_quiet_is_earned() {
    let sneak = held(script()).go(1000, SNEAK, walk).go(100, 0.0, plain);
    assert_eq!(sneak.heard(), "0");
    let times = [Reason::Held, Reason::Dropped, Reason::Earned].map(|reason| sneak.when(reason));
    assert_eq!(times, [[400], [420], [820]]);
}

#[test]
fn releasing_the_key_plays_it_late_and_keeps_the_cadence() {
    assert_eq!(held(script()).go(400, RUN, plain).heard(), "0, 420 late, 800");
}

#[test]
fn a_slide_that_never_settles_plays_it_late() {
    let slide = held(script()).go(400, RUN, walk);
    assert_eq!(
        (slide.when(Reason::NeverSettled), slide.heard().as_str()),
        (vec![630], "0, 630 late, 800")
    );
}

#[test]
fn a_refused_crouch_plays_both_held_steps_a_gap_apart() {
    let refused = script().go(380, RUN, plain).go(1100, RUN, crouch_key_only);
    assert_eq!(refused.heard(), "0, 1130 late, 1280 late, 1430");
}

#[test]
fn a_due_step_waits_behind_a_late_one() {
    let tap = script().go(380, RUN, plain).go(730, RUN, crouch_key_only).once(RUN, jump);
    assert_eq!(tap.go(500, RUN, plain).heard(), "0, 1110 jump, 1260 late, 1410 late, 1560");
}

#[test]
fn at_most_two_steps_stay_late() {
    let refuse = |script: Script| script.go(290, SPRINT, sprint).go(1070, SPRINT, crouch_key_only);
    let late = |script| refuse(script).when(Reason::Late);
    assert_eq!(late(script()), [1040, 1190]);
    assert_eq!(late(script_with(|rules| rules.most_late_steps(3))), [1040, 1190, 1340]);
}

#[test]
fn a_late_step_has_the_volume_of_its_own_moment() {
    assert_eq!(held(script()).once(SPRINT, sprint).last().volume(), 0.5);
}

#[test]
fn a_dropped_step_is_owed_until_the_trial_ends() {
    let release_after = |ms| held(script()).go(ms, 0.0, walk).once(0.0, plain).heard();
    assert_eq!([390, 400].map(release_after), ["0, 810 late", "0"]);
}

#[test]
fn without_trials_a_tap_skips_the_step() {
    let script = script_with(|rules| rules.trials(false));
    assert_eq!(held(script).once(SNEAK, walk).go(400, RUN, plain).heard(), "0, 800");
}

#[test]
fn a_step_that_a_trial_silences_is_owed_too() {
    let tap =
        |script: Script| script.go(380, RUN, plain).go(50, SNEAK, walk).once(RUN, plain).heard();
    assert_eq!(tap(script()), "0, 430 late");
    assert_eq!(tap(script_with(|rules| rules.strict_trials(false))), "0");
}

#[test]
fn a_character_who_was_slow_already_has_no_trial() {
    assert_eq!(script().go(380, SNEAK, plain).go(50, SNEAK, walk).once(SNEAK, plain).heard(), "0");
}

#[test]
fn running_off_with_a_quiet_key_down_calls_in_what_is_owed() {
    let run_off = |script| held(script).once(SNEAK, walk).once(RUN, crouch_key_only).heard();
    assert_eq!(run_off(script()), "0, 430 late");
    assert_eq!(run_off(script_with(|rules| rules.strict_trials(false))), "0");
}

#[test]
fn going_from_one_quiet_mode_to_another_is_not_a_tap() {
    assert_eq!(held(script()).go(100, SNEAK, walk).go(1000, SNEAK, crouch).heard(), "0");
}

#[test]
fn a_lingering_crouch_is_not_quiet_during_a_trial() {
    let tap = script().go(350, RUN, plain).go(20, SNEAK, crouch).go(100, SNEAK, still_crouched);
    assert_eq!(tap.when(Reason::ReleasedInTrial), [400]);
}

#[test]
fn crouch_arms_before_walk() {
    let both = |frame: Frame| walk(crouch_key_only(frame));
    let pressed = script().go(380, RUN, plain).go(40, RUN, both);
    assert_eq!(pressed.once(RUN, walk).when(Reason::KeyReleased), [420]);
}

#[test]
fn each_key_arms_from_its_own_press() {
    let aiming = script().go(380, RUN, aim);
    assert_eq!(aiming.go(40, RUN, |frame| aim(crouch_key_only(frame))).when(Reason::Held), [400]);
}

#[test]
fn another_key_does_not_take_over_a_held_step() {
    let both = held(script()).go(300, RUN, |frame| walk(crouch_key_only(frame)));
    assert_eq!(both.heard(), "0, 630 late");
}

#[test]
fn leaving_the_ground_forgets_it() {
    let hop = held(script()).once(RUN, air).go(400, RUN, plain);
    assert_eq!((hop.when(Reason::Forgotten), hop.heard().as_str()), (vec![420], "0, 800"));
}

#[test]
fn holding_can_be_switched_off() {
    assert_eq!(held(script_with(|rules| rules.held_steps(false))).heard(), "0, 400");
}
