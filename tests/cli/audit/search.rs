use footpace::sim::Scenario;
use footpace::{Rules, Walker};

use super::{audit, fastest, fastest_share, rows, stdout_of, without_pace};

/// The sounds in the last 20 s of a script, and the share of run speed over that time.
fn replay(toml: &str, run_speed_u_per_s: f64) -> (usize, f64) {
    let scenario = Scenario::from_toml(toml).unwrap();
    let (rules, mut walker) = (Rules::default(), Walker::new(scenario.world()));
    let from_s = scenario.frames().last().unwrap().1.get_time_s() - 20.0;
    let (mut sounds, mut positions) = (0, Vec::new());
    for (_, frame) in scenario.frames() {
        let outcome = walker.advance(&rules, &frame);
        if frame.get_time_s() >= from_s {
            sounds += outcome.events().count();
            positions.push(frame.get_position().unwrap());
        }
    }
    let (first, last) = (positions[0], positions[positions.len() - 1]);
    let distance_u = (last[0] - first[0]).hypot(last[1] - first[1]);
    (sounds, f64::from(distance_u) / 20.0 / run_speed_u_per_s)
}

#[test]
fn every_finding_replays_as_it_was_reported() {
    let search = audit("", "search", &[]);
    let findings = search["findings"].as_array().unwrap();
    let share = |index: usize| findings[index]["share_of_run_speed"].as_f64().unwrap();
    // Every family but `jump`, which is always heard.
    assert_eq!(findings.len(), 16);
    assert!(share(0) <= 0.83, "{}", findings[0]);
    for (index, finding) in findings.iter().enumerate() {
        let parts = finding["cycle"].as_array().unwrap().iter();
        let lightest = parts.filter_map(|part| part["weapon_factor"].as_f64()).reduce(f64::max);
        let run_speed = 200.0 * lightest.or(finding["weapon_factor"].as_f64()).unwrap();
        let (sounds, replayed) = replay(finding["scenario"].as_str().unwrap(), run_speed);
        assert!(sounds <= 1 && (replayed - share(index)).abs() < 0.01, "{finding}: {replayed}");
        assert!(share(index) <= share(index.saturating_sub(1)), "the fastest comes first");
    }
}

#[test]
fn the_search_finds_the_long_crouch_tap_at_whatever_cadence_the_rules_have() {
    for (rules, interval_ms) in [("", 400), ("interval_ms = 450\nfast_interval_ms = 350", 450)] {
        let finding = fastest(&without_pace(rules), "tap-crouch");
        assert!(finding["share_of_run_speed"].as_f64().unwrap() >= 0.86, "{finding}");
        let parts = finding["cycle"].as_array().unwrap();
        let period_ms: i64 = parts.iter().map(|part| part["ms"].as_i64().unwrap()).sum();
        assert_eq!(period_ms % interval_ms, 0, "{finding}");
    }
}

#[test]
fn the_best_scenario_is_the_first_finding_and_the_same_every_time() {
    let printed = stdout_of(&["audit", "--best-scenario", "--family", "hold,chord"]);
    assert_eq!(fastest("", "hold")["scenario"], printed);
}

#[test]
fn other_triggers_and_run_speeds_are_audited_alike() {
    for rules in [
        "trigger = 'stride'",
        "trigger = 'plant'",
        "fit_to_run_speed_m_per_s = 1.4",
        "fit_to_run_speed_m_per_s = 12",
    ] {
        assert!((0.79..0.83).contains(&fastest_share(rules, "tap-walk")), "{rules}");
        let open = without_pace(&format!("trials_after_running = false\n{rules}"));
        assert!(fastest_share(&open, "sprint-and-chord") > 1.15, "{rules}");
        let run_interval_ms = rows(rules, "running")[0]["interval_ms"].as_f64().unwrap();
        assert!((run_interval_ms - 400.0).abs() < 2.0, "{rules}");
    }
}

#[test]
fn the_free_search_finds_an_exploit_where_there_is_one() {
    assert!(fastest_share(&without_pace(""), "free") > 1.0);
}

#[test]
fn jumps_are_near_silent_only_where_the_rules_make_them_so() {
    assert_eq!(audit("", "search", &["--family", "jump"])["findings"], serde_json::json!([]));
    assert!(fastest_share(&without_pace("jumps = false\nlandings = false"), "jump") > 0.75);
}

#[test]
fn the_mover_can_match_another_game() {
    let search = audit("", "search", &["--family", "hold", "--mover", "aim_factor=0.82"]);
    assert_eq!(search["findings"][0]["share_of_run_speed"], 0.82);
}

#[test]
fn rules_that_hear_everything_leave_the_search_empty() {
    let search = audit("quiet_rule = 'never'\ntrigger = 'plant'", "search", &["--family", "hold"]);
    assert_eq!(search["findings"].as_array().unwrap().len(), 0);
}
