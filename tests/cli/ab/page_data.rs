//! What the page is told: the settings and decisions that differ, and its words and times.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use super::{ab, run_ab};

fn page_data(folder: &Path, args: &[&str]) -> Value {
    ab(folder, &[args, &["--rate", "4000"]].concat());
    let page = fs::read_to_string(folder.join("clips/index.html")).unwrap();
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

fn compare(folder: &Path, args: &[&str]) -> Value {
    page_data(folder, args)["comparisons"][0].take()
}

/// `consistent` as A, and as B with these settings changed.
fn with_changed(folder: &Path, input: &str, settings: &str) -> Value {
    fs::write(folder.join("b.toml"), settings).unwrap();
    page_data(folder, &[input, "--a", "consistent", "--b", "b.toml"])
}

fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

fn marks(character: &Value, side: usize) -> impl Iterator<Item = &Value> {
    items(&character["tracks"][side]["marks"]).iter()
}

fn differing_reasons(character: &Value, side: usize) -> Vec<&str> {
    let differing = marks(character, side).filter(|mark| mark["difference"].is_u64());
    differing.map(|mark| mark["reason"].as_str().unwrap()).collect()
}

#[test]
fn only_the_settings_that_differ_are_named() {
    let folder = tempdir().unwrap();
    let changed = "threshold_share = 0.7\njumps = true\n[volumes]\n\"a = b\" = { loud = 0.9 }";
    assert_eq!(
        with_changed(folder.path(), "run", changed)["settings"],
        json!([
            { "name": "threshold_share", "values": ["0.825", "0.7"] },
            { "name": "volumes.\"a = b\"", "values": ["not set", "quiet = 0.2, loud = 0.9"] },
        ])
    );
}

#[test]
#[ignore = "reads ../shared"]
fn in_a_real_crowd_those_who_differ_come_first_though_their_counts_are_the_same() {
    let folder = tempdir().unwrap();
    let ahoy = crate::support::shared("controllers/ahoy.csv");
    let ahoy = ahoy.to_str().unwrap();
    let changes = [("jump_volume = 0.4", "jump", 7), ("landings = false", "landing", 4)];
    for (setting, reason, count) in changes {
        let data = with_changed(folder.path(), ahoy, setting);
        let characters = items(&data["comparisons"][0]["characters"]);
        let marked =
            |character| differing_reasons(character, 0).into_iter().filter(|it| *it == reason);
        assert_eq!(characters.iter().flat_map(marked).count(), count, "{setting}");
        assert!(marked(&characters[0]).count() > 0, "{setting}");
    }
}

#[test]
fn the_page_of_a_long_crowd_stays_small_and_says_what_is_left_out() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let rows = (0..1700).flat_map(|tick| {
        let time_s = f64::from(tick) / 8.0;
        // Only the last character jumps. The first runs throughout, and the rest stand.
        (0..20).map(move |who| match who {
            0 => format!("{time_s},0,5,0,0,0\n"),
            19 => format!("{time_s},19,0,0,0,{}\n", u8::from(tick == 9)),
            _ => format!("{time_s},{who},0,0,0,0\n"),
        })
    });
    let trace = format!("time,character,vx,vy,vz,jump\n{}", rows.collect::<String>());
    fs::write(folder.join("crowd.csv"), trace).unwrap();
    let crowd = &with_changed(folder, "crowd.csv", "jump_volume = 0.4")["comparisons"][0];

    let characters = items(&crowd["characters"]);
    assert_eq!((characters.len(), &characters[0]["number"]), (16, &"19".into()));
    let length = |field: &str| items(&characters[1]["tracks"][1][field]).len();
    assert!((900..=1001).contains(&length("samples")), "{}", length("samples"));
    assert_eq!(length("marks"), 500);
    let left_out = crowd["left_out"].to_string();
    for words in ["Of 20 characters", "The curves keep", "Marks stop"] {
        assert!(left_out.contains(words), "{left_out}");
    }
}

#[test]
fn a_difference_is_marked_even_after_the_marks_have_stopped() {
    let folder = tempdir().unwrap();
    let runner = (0..1500)
        .map(|tick| format!("{},0,5,0,0,{}\n", f64::from(tick) / 4.0, u8::from(tick == 1490)));
    let bystanders = (1..16).map(|who| format!("0,{who},0,0,0,0\n"));
    let rows: String = bystanders.chain(runner).collect();
    fs::write(folder.path().join("late.csv"), format!("time,character,vx,vy,vz,jump\n{rows}"))
        .unwrap();
    let data = with_changed(folder.path(), "late.csv", "jump_volume = 0.4");
    let runner = &data["comparisons"][0]["characters"][0];
    assert_eq!((marks(runner, 1).count(), differing_reasons(runner, 1)), (501, vec!["jump"]));
}

#[test]
fn the_headline_names_what_differs_however_slight() {
    let folder = tempdir().unwrap();
    for (input, setting, headline) in [
        ("torso", "torso_fade_ms = 900", "Identical clips; the torso moves differently"),
        ("torso", "torso_pose_fade_ms = 900", "Identical clips; the torso's poses differ"),
        ("run", "threshold_share = 0.7", "Identical clips; the thresholds differ"),
        ("run", "hearing_radius_m = 10", "Identical clips; the hearing radii differ"),
        ("run", "jump_volume = 0.4", "No difference"),
        ("landing", "landings = false", "Same count; B has 0 landings where A has 2"),
    ] {
        let data = with_changed(folder.path(), input, setting);
        assert_eq!(data["comparisons"][0]["difference"], headline, "{setting}");
    }
}

#[test]
fn a_scenario_s_sentence_is_shown_only_for_the_rules_that_it_is_about() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("mine.toml"), "quiet_volume = 0.1").unwrap();
    for (name, sentence) in
        [("own.toml", "A consistent run."), ("old.toml", "Under legacy, a run.")]
    {
        let script =
            format!("listen_for = '{sentence}'\nscript = [{{ ms = 500, keys = 'forward' }}]");
        fs::write(folder.join(name), script).unwrap();
    }
    for (args, start) in [
        ("crouch-walk", "A crouch walk is loud"),
        ("crouch-walk --a consistent --b legacy", "A crouch walk is loud"),
        ("crouch-walk --a mine.toml", "The two clips are identical"),
        ("crouch-walk --from 1", "Listen for steps"),
        ("run --b mine.toml", "Listen for steps"),
        ("stroll", "Listen for steps"),
        ("stroll --a natural", "A guard walks"),
        ("own.toml --a mine.toml --b classic", "A consistent run."),
        ("old.toml --a mine.toml", "Listen for steps"),
        ("old.toml --b mine.toml", "Under legacy"),
    ] {
        let sentence = compare(folder, &args.split(' ').collect::<Vec<_>>())["listen_for"].take();
        assert!(sentence.as_str().unwrap().starts_with(start), "{args}: {sentence}");
    }
}

#[test]
fn a_step_held_before_the_clips_begin_still_has_its_wait() {
    let folder = tempdir().unwrap();
    let taps = compare(folder.path(), &["tap-crouch", "--from", "0.9"]);
    let late = marks(&taps["characters"][0], 1).find(|mark| mark["reason"] == "late").unwrap();
    let wait = json!({ "began_as": "held", "game_time_s": 0.845, "length_ms": 175.0, "cause": "key-released" });
    assert_eq!(
        (&late["wait"], &late["game_time_s"], &late["time_s"]),
        (&wait, &json!(1.02), &json!(0.12))
    );
}

#[test]
fn only_an_input_that_ends_before_from_gets_a_warning() {
    let folder = tempdir().unwrap();
    let output = run_ab(folder.path(), &["run", "torso", "--from", "4", "--rate", "4000"]);
    assert!(output.status.success());
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "footpace: warning: run: the input ends at 3 s, before --from 4, so its clips are empty\n"
    );
}

#[test]
fn between_two_packs_the_steps_that_sound_different_are_marked_and_no_others() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let sounds = Path::new(env!("CARGO_MANIFEST_DIR")).join("sounds");
    let takes = [("wood1", "wood/step_1"), ("metal1", "metal/step_1"), ("extra", "water/step_1")];
    for pack in ["a", "b"] {
        fs::create_dir(folder.join(pack)).unwrap();
        for (name, take) in takes {
            let (from, to) = (sounds.join(take), folder.join(pack).join(name));
            fs::copy(from.with_extension("wav"), to.with_extension("wav")).unwrap();
        }
    }
    let rows = ["0,5,0,0,metal,0", "0.4,5,0,0,wood,0", "0.8,5,0,0,metal,1", "1.2,5,0,0,snow,0"];
    fs::write(
        folder.join("t.csv"),
        format!("time,vx,vy,vz,surface,wet_layer\n{}", rows.join("\n")),
    )
    .unwrap();
    let plain = "default_surface = 'metal'\n[layers.wet]\nfiles = ['extra*']\nwhen = 'wet'\n";
    fs::write(folder.join("a/bank.toml"), plain).unwrap();
    for (manifest, more, expected_s) in [
        (plain.into(), "", &[][..]),
        (format!("{plain}[surfaces.wood]\ngain_db = -3"), "", &[0.4]),
        (format!("{plain}delay_ms = 40"), "", &[0.8]),
        (plain.replace("metal", "wood"), "", &[1.2]),
        (format!("{plain}[variation]\npitch_semitones = [2, 3]"), "", &[0.0, 0.4, 0.8, 1.2]),
        (format!("{plain}[surfaces.wood]\ngain_db = -3"), "--character-sounds=0=hooves", &[]),
    ] {
        fs::write(folder.join("b/bank.toml"), &manifest).unwrap();
        let args = ["t.csv", "--sounds-a", "a", "--sounds-b", "b", more];
        let data = compare(folder, &args[..args.len() - usize::from(more.is_empty())]);
        let marked = marks(&data["characters"][0], 1).filter(|mark| mark["other_takes"] == true);
        let marked_s: Vec<_> = marked.map(|mark| mark["time_s"].as_f64().unwrap()).collect();
        assert_eq!(marked_s, expected_s, "{manifest}");
        // The samples agree with the marks.
        let first_s = data["clips"]["first_difference_s"].as_f64();
        let to_a_tenth = first_s.map(|first_s| (first_s * 10.0).floor() / 10.0);
        assert_eq!(to_a_tenth, expected_s.first().copied(), "{manifest}");
    }
}

#[test]
fn an_experiment_s_id_follows_its_clips_and_names() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("same.toml"), "").unwrap();
    let id = |args: &[&str]| page_data(folder.path(), args)["experiment"].to_string();
    let first = id(&["run"]);
    assert_eq!(first, id(&["run", "--block", "64"]));
    for other in [&["run", "--seed", "1"][..], &["run", "--b", "same.toml"], &["run", "aim"]] {
        assert_ne!(first, id(other), "{other:?}");
    }
}
