use footpace::sim::Scenario;

use super::{footpace, stdout_of};

#[test]
fn the_text_has_a_table_for_each_part() {
    let text = stdout_of(&["audit", "--rules", "legacy", "--family", "hold"]);
    let lines: Vec<_> =
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for start in [
        "run 100%",
        "720°/s 100%",
        "125 ms 100%",
        "running jump 100%",
        "run with a heavy load no steps",
        "Fastest near-silent travel found (at most 1 sound in 20 s)",
        "hold 0.810 0",
    ] {
        assert!(lines.iter().any(|line| line.starts_with(start)), "no `{start}` in\n{text}");
    }
}

#[test]
fn the_json_has_a_version_and_null_for_parts_that_were_not_run() {
    let json = stdout_of(&["audit", "--json", "--only", "running"]);
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(report["version"], 1);
    assert!(report["running"].is_array() && report["search"].is_null());
}

#[test]
fn bad_input_gets_one_line_and_no_output() {
    for (args, status, words) in [
        (&["audit", "--rules", "legasy"][..], 1, "legasy"),
        (&["audit", "--only", "everything"], 2, "everything"),
        (&["audit", "--mover", "crouch_factor"], 2, "NAME=NUMBER"),
        (&["audit", "--mover", "crouch_factor=nan"], 1, "crouch_factor must be"),
        (&["audit", "--mover", "couch_factor=1"], 1, "did you mean `crouch_factor`?"),
        (&["audit", "--mover", "weapon_factor=1"], 1, "varies weapon_factor"),
        (&["scenarios", "moonwalk"], 1, "no scenario `moonwalk`"),
    ] {
        let output = footpace(args);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{message}");
        assert!(message.contains(words) && message.lines().count() == 1, "{message}");
    }
}

#[test]
fn scenarios_lists_one_a_line_and_prints_the_script_of_one() {
    let list = stdout_of(&["scenarios"]);
    let names = list.lines().map(|line| line.split(' ').next().unwrap());
    assert!(names.eq(Scenario::all().iter().map(Scenario::name)));

    let copy = Scenario::from_toml(&stdout_of(&["scenarios", "crowd"])).unwrap();
    assert!(copy.frames().eq(Scenario::named("crowd").unwrap().frames()));
}
