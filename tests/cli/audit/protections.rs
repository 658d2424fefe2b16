//! Switching off each protection shows its exploit, or its cost to honest play.

use serde_json::Value;

use super::{fastest_share, rows, without_pace};

/// The first row with this value. Where rows go by key, that is the one for crouch.
fn row(rules: &str, part: &str, field: &str, value: impl Into<Value>) -> Value {
    let value = value.into();
    rows(rules, part).into_iter().find(|row| row[field] == value).unwrap()
}

fn ratio(row: &Value, part: &str, whole: &str) -> f64 {
    row[part].as_f64().unwrap() / row[whole].as_f64().unwrap()
}

#[test]
fn no_press_leaks_under_consistent() {
    let leaks = rows("", "leaks");
    assert_eq!(leaks.len(), 6);
    assert!(leaks.iter().all(|row| ratio(row, "leaked", "presses") == 0.0));
    // A tick of each phase: 400 ms at three tick rates, with three weapons.
    assert_eq!(leaks[0]["presses"], 3 * (52 + 27 + 13));
}

#[test]
fn every_crouch_leaks_under_legacy_or_without_held_steps() {
    for rules in ["preset = 'legacy'", "held_steps = false"] {
        let leaks = row(rules, "leaks", "key", "crouch");
        assert_eq!(ratio(&leaks, "leaked", "presses"), 1.0, "{rules}");
    }
}

#[test]
fn without_turn_headroom_honest_turns_are_heard() {
    assert!(rows("", "turning").iter().all(|row| ratio(row, "heard", "steps") == 0.0));
    let turning = row("turn_headroom = false", "turning", "degrees_per_s", 270);
    assert!(ratio(&turning, "heard", "steps") > 0.8);
}

#[test]
fn without_the_pace_a_long_crouch_hides_a_sprint() {
    assert!(fastest_share("", "sprint-and-tap") < 0.83);
    assert!(fastest_share(&without_pace(""), "sprint-and-tap") > 1.05);
}

#[test]
fn without_trials_after_running_two_keys_skip_steps() {
    assert!(fastest_share(&without_pace(""), "chord") < 0.83);
    assert!(fastest_share(&without_pace("trials_after_running = false"), "chord") > 0.95);
}

#[test]
fn without_the_travel_limit_snaking_is_silent_at_full_speed() {
    assert!(fastest_share(&without_pace(""), "snake") < 0.86);
    assert!(fastest_share(&without_pace("travel_limits_headroom = false"), "snake") > 1.0);
}

#[test]
fn without_forgiveness_a_rare_strafe_switch_is_heard() {
    let heard = |rules| ratio(&row(rules, "strafing", "switch_every_ms", 1500), "heard", "steps");
    assert_eq!(heard(""), 0.0);
    assert!(heard("forgiveness = false") > 0.03);
}

#[test]
fn without_held_steps_or_strict_trials_taps_of_walk_are_silent_near_full_speed() {
    assert!(fastest_share(&without_pace(""), "tap-walk") < 0.88);
    for rules in ["held_steps = false", "trials = false", "strict_trials = false"] {
        assert!(fastest_share(&without_pace(rules), "tap-walk") > 0.95, "{rules}");
    }
}

#[test]
fn without_trials_short_crouches_drop_their_steps() {
    assert!(fastest_share(&without_pace("strict_trials = false"), "tap-crouch") < 0.88);
    assert!(fastest_share(&without_pace("trials = false"), "tap-crouch") > 0.91);
}

#[test]
fn without_landings_a_crouched_drop_is_silent() {
    let heard =
        |rules| ratio(&row(rules, "landings", "case", "crouched off a ledge"), "heard", "landings");
    assert_eq!((heard(""), heard("landings = false")), (1.0, 0.0));
}

#[test]
fn a_running_jump_is_heard_at_once_under_consistent_and_up_to_an_interval_late_under_legacy() {
    let delay_ms = |rules| {
        row(rules, "landings", "case", "running jump")["longest_delay_ms"].as_f64().unwrap()
    };
    assert_eq!(delay_ms(""), 0.0);
    assert!((350.0..410.0).contains(&delay_ms("preset = 'legacy'")));
}

fn intervals_ms(rules: &str, case: &str) -> Vec<Option<f64>> {
    let rows = rows(rules, "running");
    rows.iter().filter(|row| row["case"] == case).map(|row| row["interval_ms"].as_f64()).collect()
}

#[test]
fn without_exact_step_times_the_rhythm_depends_on_the_tick_rate() {
    assert_eq!(intervals_ms("", "sprint"), [Some(300.0); 3]);
    assert_eq!(
        intervals_ms("exact_step_times = false", "sprint"),
        [304.69, 300.0, 312.5].map(Some)
    );
}

#[test]
fn with_a_fixed_floor_a_slow_character_is_never_heard() {
    let case = "run with a heavy load";
    assert_eq!(intervals_ms("", case), [Some(400.0); 3]);
    assert_eq!(intervals_ms("floor_follows_run_speed = false", case), [None; 3]);
}
