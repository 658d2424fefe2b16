//! Rule 5.

use footpace::{AirborneStep, Frame, Reason, Walker, Water};

use super::script::*;

fn interval_ms(speed: f32, keys: impl Fn(Frame) -> Frame) -> f64 {
    (script().go(1000, speed, keys).events()[1].time_s() * 1e3).round()
}

#[test]
fn the_interval_shortens_when_fast() {
    assert_eq!([5.49, 5.5].map(|speed| interval_ms(speed, plain)), [400.0, 300.0]);
}

#[test]
fn low_adds_100_ms_and_is_fast_sooner() {
    let slow_crouch = |frame: Frame| crouch(frame).run_speed(1.0);
    assert_eq!([1.99, 2.0].map(|speed| interval_ms(speed, slow_crouch)), [500.0, 400.0]);
}

#[test]
fn ladders_and_deep_water_have_intervals_of_their_own() {
    assert_eq!(interval_ms(SPRINT, ladder), 450.0);
    assert_eq!(interval_ms(SPRINT, |frame| frame.water(Water::Waist)), 600.0);
}

#[test]
fn vertical_speed_counts_only_on_a_ladder() {
    let rising = |frame: Frame| frame.velocity([0.0, RUN, 0.0]);
    assert_eq!(script().once(0.0, rising).heard(), "");
    assert_eq!(script().once(0.0, |frame| ladder(rising(frame))).heard(), "0");
}

#[test]
fn speed_is_relative_to_the_ground() {
    assert_eq!(script().once(RUN, |frame| frame.ground_velocity([RUN, 0.0, 0.0])).heard(), "");
    assert_eq!(script().once(0.0, |frame| frame.ground_velocity([RUN, 0.0, 0.0])).heard(), "0");
}

#[test]
fn under_the_floor_the_step_stays_due_and_says_so_once() {
    let creep = script().go(1000, 1.24, plain).once(1.25, plain);
    assert_eq!((creep.when(Reason::UnderFloor), creep.heard().as_str()), (vec![0], "1000"));
}

#[test]
fn the_floor_follows_a_slow_character() {
    let stroll = |script: Script, speed| script.once(speed, |frame| frame.run_speed(1.0)).heard();
    assert_eq!([0.49, 0.5].map(|speed| stroll(script(), speed)), ["", "0"]);
    assert_eq!(stroll(script_with(|rules| rules.floor_follows_run_speed(false)), 1.0), "");
}

#[test]
fn standing_is_silent_even_with_no_floor() {
    assert_eq!(script_with(|rules| rules.floor_m_per_s(0.0)).go(100, 0.0, plain).heard(), "");
}

#[test]
fn a_step_due_in_the_air_waits_or_is_skipped() {
    let hop =
        |script: Script| script.go(350, RUN, plain).go(100, RUN, air).go(420, RUN, plain).heard();
    assert_eq!(hop(script()), "0, 450, 850");
    assert_eq!(hop(script_with(|rules| rules.airborne_step(AirborneStep::Skipped))), "0, 800");
}

#[test]
fn swimming_is_not_airborne() {
    assert_eq!(script().once(RUN, |frame| air(frame).water(Water::Waist)).heard(), "0");
}

#[test]
fn a_step_keeps_its_due_time_for_up_to_100_ms() {
    let next_frame_at =
        |script: Script, ms| script.once(RUN, plain).at(ms).once(RUN, plain).heard();
    assert_eq!([500, 501].map(|ms| next_frame_at(script(), ms)), ["0, 400", "0, 501"]);
    assert_eq!(next_frame_at(script_with(|rules| rules.exact_step_times(false)), 430), "0, 430");
}

#[test]
fn a_step_is_not_dated_before_the_last_event() {
    assert_eq!(script().once(RUN, plain).at(430).once(RUN, jump).heard(), "0, 430 jump, 430");
}

#[test]
fn a_hitch_makes_no_burst() {
    assert_eq!(script().once(RUN, plain).at(3000).go(500, RUN, plain).heard(), "0, 3000, 3400");
}

#[test]
fn a_silent_step_keeps_the_rhythm() {
    assert_eq!(script().go(500, SNEAK, walk).go(400, SNEAK, plain).heard(), "800");
}

fn staggered(number: u64) -> Script {
    let mut script = script_with(|rules| rules.stagger_ms(400.0));
    script.walker = Walker::default().numbered(number);
    script
}

#[test]
fn stagger_spreads_a_crowd_over_the_interval_and_keeps_each_cadence() {
    let mut firsts_s: Vec<_> = (0..16)
        .map(|number| {
            let events = staggered(number).go(1200, RUN, plain).events();
            assert!((events[2].time_s() - events[0].time_s() - 0.8).abs() < 1e-6);
            events[0].time_s()
        })
        .collect();
    firsts_s.sort_by(f64::total_cmp);
    assert!(
        firsts_s.windows(2).all(|pair| (0.01..0.04).contains(&(pair[1] - pair[0]))),
        "{firsts_s:?}"
    );
}

#[test]
fn stagger_applies_to_each_start_but_never_to_a_landing() {
    let twice = staggered(1).go(300, RUN, plain).go(700, 0.0, plain).go(300, RUN, plain);
    assert_eq!(twice.heard(), "247, 1247");
    assert_eq!(staggered(1).go(300, RUN, air).once(RUN, plain).heard(), "300 landing");
}

#[test]
fn short_taps_do_not_put_a_staggered_step_off_for_ever() {
    let tap = |script: Script| script.go(100, RUN, plain).go(200, 0.0, plain);
    assert_eq!(tap(tap(staggered(1))).heard(), "300");
}
