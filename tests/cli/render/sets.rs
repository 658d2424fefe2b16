//! Who has which sounds, on the command line and in a scenario.

use super::*;

const TWO_RUNNERS: &str = r#"
[[characters]]
script = [{ ms = 300, keys = "forward" }]
[[characters]]
sounds = "../clicks"
script = [{ ms = 2000 }, { ms = 300, keys = "forward" }]
"#;

fn warnings(folder: &TempDir, line: &str) -> Vec<String> {
    let output = footpace(folder, line);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr)
        .unwrap()
        .lines()
        .map(|line| line.replace("footpace: warning: ", ""))
        .collect()
}

#[test]
fn a_scenario_names_a_folder_beside_it_and_the_command_line_overrides_that() {
    let folder = studio(48_000);
    fs::create_dir(folder.path().join("scenes")).unwrap();
    fs::write(folder.path().join("scenes/two.toml"), TWO_RUNNERS).unwrap();
    let is_a_click = |options| {
        let audio = render(&folder, &format!("scenes/two.toml --dry{options}"));
        let (first, second) = audio.split_at(90_000);
        [first, second]
            .map(|part| (2..10).contains(&part.iter().filter(|frame| frame[0] != 0.0).count()))
    };
    assert_eq!(is_a_click(""), [false, true]);
    assert_eq!(
        is_a_click(" --character-sounds 0=clicks --character-sounds 1=builtin"),
        [true, false]
    );
}

#[test]
fn the_built_in_sets_go_by_name_unless_a_folder_has_it() {
    let folder = studio(48_000);
    let [boots, bare, hooves] = ["builtin", "barefoot", "Hooves"]
        .map(|name| render(&folder, &format!("run --sounds {name}")));
    assert!(boots != bare && bare != hooves && hooves != boots);
    assert!(render(&folder, "run --character-sounds 0=barefoot") == bare);
    let clicks = render(&folder, "run --sounds clicks");
    fs::rename(folder.path().join("clicks"), folder.path().join("hooves")).unwrap();
    assert!(render(&folder, "run --sounds hooves") == clicks);
}

#[test]
fn two_packs_are_compared_under_the_same_rules() {
    let folder = studio(48_000);
    let clip = |side| read(&folder.path().join(format!("clips/tap-crouch.{side}.wav")));
    for (given, rules) in
        [("", "consistent"), (" --a legacy", "legacy"), (" --b classic", "classic")]
    {
        let said =
            stdout(&folder, &format!("ab tap-crouch --sounds-a builtin --sounds-b clicks{given}"));
        assert!(said.contains("A: builtin") && said.contains("B: clicks"), "{said}");
        assert!(said.contains("Same steps, other sounds"), "{said}");
        for (side, sounds) in [("a", "builtin"), ("b", "clicks")] {
            let both = format!("--a {rules} --b {rules} --sounds {sounds}");
            stdout(&folder, &format!("ab tap-crouch {both} -o alone"));
            let alone = read(&folder.path().join("alone/tap-crouch.a.wav"));
            assert!(energy(&alone, 0) > 0.0 && clip(side).starts_with(&alone), "{rules}, {side}");
        }
    }
    let said = stdout(&folder, "ab run --sounds-b clicks --a legacy --b classic");
    assert!(
        said.contains("A: legacy with builtin") && said.contains("B: classic with clicks"),
        "{said}"
    );
}

#[test]
fn each_fallback_is_named_once() {
    let folder = studio(48_000);
    let trace = "time,vx,vz,surface\n0,5,0,gravle\n0.5,5,0,wood\n1,5,0,gravle\n1.5,5,0,concrete\n";
    fs::write(folder.path().join("walk.csv"), trace).unwrap();
    assert_eq!(
        warnings(&folder, "ab walk.csv"),
        ["builtin has no gravle, so concrete plays; did you mean `gravel`?"]
    );
    assert_eq!(
        warnings(&folder, "render walk.csv -o x.wav --sounds clicks"),
        ["clicks has no gravle, so concrete plays", "clicks has no wood, so concrete plays"]
    );
    assert_eq!(
        warnings(
            &folder,
            "render walk.csv -o x.wav --character-sounds 0=clicks --character-sounds 7=clicks"
        ),
        [
            "walk.csv: there is no character 7 to give sounds to",
            "clicks has no gravle, so concrete plays",
            "clicks has no wood, so wood from builtin plays"
        ]
    );
}

#[test]
fn a_bad_role_is_refused_with_its_cause() {
    let folder = studio(48_000);
    for (options, cause) in [
        ("hooves", "such as 2=hooves"),
        ("0=hoofs", "the sounds of character 0: hoofs: no such folder or built-in set (builtin"),
        ("0=clicks --character-sounds 0=builtin", "character 0 twice"),
    ] {
        let output =
            footpace(&folder, &format!("render run -o x.wav --character-sounds {options}"));
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
        assert!(!folder.path().join("x.wav").exists());
    }
}
