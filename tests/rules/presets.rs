//! Where `legacy` and `classic` differ from `consistent`.

use footpace::Preset::{Classic, Legacy};

use super::script::*;

#[test]
fn a_legacy_crouch_walk_is_loud() {
    assert_eq!(script_under(Legacy).once(SNEAK, crouch).last().volume(), 0.5 * 0.65);
}

#[test]
fn a_legacy_walk_is_silent_under_a_share_of_the_base_speed() {
    let armed = |speed| {
        script_under(Legacy).once(speed, |frame| walk(frame).run_speed(2.0).base_speed(RUN))
    };
    assert_eq!([3.5, 3.51].map(|speed| armed(speed).heard()), ["", "0"]);
    let crouched = |speed| script_under(Legacy).once(speed, |frame| aim(crouch(frame))).heard();
    assert_eq!([2.625, 2.63].map(crouched), ["", "0"]);
}

#[test]
fn a_legacy_ladder_can_be_quiet() {
    assert_eq!(script_under(Legacy).once(2.0, |frame| walk(ladder(frame))).heard(), "");
}

#[test]
fn legacy_skips_a_step_in_the_air_only_over_the_floor() {
    let hop = |speed| script_under(Legacy).go(100, speed, air).go(350, RUN, plain).heard();
    assert_eq!([RUN, 1.0].map(hop), ["400", "100"]);
}

#[test]
fn classic_is_never_quiet_and_has_a_higher_floor() {
    assert_eq!(
        [2.24, 2.25].map(|speed| script_under(Classic).once(speed, walk).heard()),
        ["", "0"]
    );
    assert_eq!(
        [1.49, 1.5].map(|speed| script_under(Classic).once(speed, crouch).heard()),
        ["", "0"]
    );
}

#[test]
fn neither_holds_steps_marks_landings_or_dates_steps_back() {
    for preset in [Legacy, Classic] {
        assert_eq!(script_under(preset).go(380, RUN, plain).go(40, RUN, walk).heard(), "0, 400");
        assert_eq!(script_under(preset).go(400, RUN, air).once(RUN, plain).heard(), "400");
        assert_eq!(
            script_under(preset).once(RUN, plain).at(430).once(RUN, plain).heard(),
            "0, 430"
        );
    }
}
