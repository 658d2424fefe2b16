//! Rule 2.

use footpace::Reason;

use super::script::*;

/// The next step is due at 800 ms.
fn sneaking(script: Script) -> Script {
    script.go(750, SNEAK, walk)
}

#[test]
fn one_step_in_a_burst_is_forgiven_and_the_next_is_not() {
    let burst = sneaking(script()).go(500, BURST, walk);
    assert_eq!((burst.when(Reason::Forgiven), burst.heard().as_str()), (vec![800], "1200"));
}

#[test]
fn forgiveness_needs_half_a_second_in_a_quiet_mode() {
    let after = |ms| script().go(ms, 0.0, walk).once(BURST, walk).heard();
    assert_eq!([490, 500].map(after), ["490", ""]);
}

#[test]
fn leaving_the_ground_restarts_that_clock() {
    let hop = sneaking(script()).once(SNEAK, |frame| air(walk(frame)));
    assert_eq!(hop.go(100, BURST, walk).heard(), "800");
}

#[test]
fn running_speed_or_a_sprint_is_not_forgiven() {
    assert_eq!(sneaking(script()).go(100, RUN, walk).heard(), "800");
    assert_eq!(sneaking(script()).go(100, BURST, |frame| sprint(walk(frame))).heard(), "800");
}

#[test]
fn a_second_under_the_threshold_recharges_it() {
    let after = |ms| {
        let spent = sneaking(script()).go(60, BURST, walk);
        spent.go(ms, 0.0, walk).once(BURST, walk).heard()
    };
    assert_eq!([1000, 1010].map(after), ["1810", ""]);
}

#[test]
fn forgiveness_can_be_switched_off() {
    assert_eq!(
        sneaking(script_with(|rules| rules.forgiveness(false))).go(100, BURST, walk).heard(),
        "800"
    );
}
