//! Rule 3.

use footpace::{Reason, Water};

use super::script::*;

#[test]
fn real_air_time_ends_in_a_landing_and_a_stair_edge_does_not() {
    let after = |ms| script().go(ms, RUN, air).once(RUN, plain).heard();
    assert_eq!([290, 300].map(after), ["290", "300 landing"]);
}

#[test]
fn a_landing_waits_for_the_cadence() {
    assert_eq!(
        script().once(RUN, plain).go(300, RUN, air).go(100, RUN, plain).heard(),
        "0, 400 landing"
    );
}

#[test]
fn a_landing_is_never_silent_or_held() {
    assert_eq!(script().go(300, SNEAK, air).once(SNEAK, crouch).heard(), "300 landing");
    assert_eq!(script().go(300, RUN, air).once(RUN, walk).heard(), "300 landing");
}

#[test]
fn a_jump_in_place_makes_no_landing() {
    let hop = script().go(600, 0.0, air).go(100, 0.0, plain).once(RUN, plain);
    assert_eq!((hop.when(Reason::LandingInPlace), hop.heard().as_str()), (vec![600], "700"));
}

#[test]
fn a_ladder_clears_the_mark_and_breaks_a_fall() {
    let marked = script().once(RUN, plain).go(300, RUN, air).once(RUN, plain);
    assert_eq!(marked.once(RUN, ladder).go(100, RUN, plain).heard(), "0, 400");
    assert_eq!(script().go(500, 0.0, falling(20.0)).once(0.0, ladder).heard(), "");
}

#[test]
fn a_fast_fall_is_an_impact_whose_volume_follows_the_speed() {
    let volumes = |speed| -> Vec<_> {
        let fall = script().go(100, 0.0, falling(speed)).once(0.0, crouch);
        fall.events().iter().map(|event| event.volume()).collect()
    };
    assert_eq!([8.7, 8.75, 14.5, 14.6].map(volumes), [vec![], vec![0.85], vec![0.85], vec![1.0]]);
}

#[test]
fn water_ends_a_fall_softly() {
    let dive =
        script().go(100, 0.0, falling(20.0)).once(0.0, |frame| air(frame).water(Water::Waist));
    assert_eq!((dive.heard().as_str(), dive.last().volume()), ("100 impact", 0.5));
}

#[test]
fn an_impact_takes_the_place_of_the_landing_and_delays_the_next_step() {
    assert_eq!(script().go(500, RUN, falling(10.0)).go(500, RUN, plain).heard(), "500 impact, 900");
}

#[test]
fn a_jump_is_always_heard_and_leaves_the_cadence_alone() {
    assert_eq!(
        script().go(350, RUN, plain).once(RUN, jump).go(100, RUN, plain).heard(),
        "0, 350 jump, 400"
    );
    assert_eq!(script().once(0.0, |frame| jump(crouch(frame))).last().volume(), 1.0);
}

#[test]
fn jumps_impacts_and_landings_can_each_be_switched_off() {
    let leap = |script: Script, fall| {
        script.once(0.0, jump).go(490, RUN, falling(fall)).once(RUN, plain).heard()
    };
    assert_eq!(leap(script_with(|rules| rules.jumps(false)), 10.0), "500 impact");
    assert_eq!(leap(script_with(|rules| rules.impacts(false)), 10.0), "0 jump, 500 landing");
    assert_eq!(leap(script_with(|rules| rules.landings(false)), 5.0), "0 jump, 500");
}
