//! `footpace ab`: the files that it writes. `tests/browser/ab_page` tests the page in a browser.

mod page_data;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::tempdir;

const RUN: &str = "time,vx,vy,vz\n0,5,0,0\n0.4,5,0,0\n";
const STAND: &str = "time,vx,vy,vz\n0,0,0,0\n0.4,0,0,0\n";

fn run_ab(folder: &Path, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_footpace"));
    command.current_dir(folder).arg("ab").args(args).output().unwrap()
}

fn ab(folder: &Path, args: &[&str]) -> String {
    let output = run_ab(folder, args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that the run fails with this cause, in one line, and changes nothing.
fn assert_refused(folder: &Path, args: &[&str], cause: &str) {
    let before = contents(folder);
    let output = run_ab(folder, args);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
    assert!(contents(folder) == before, "{:?}", contents(folder).keys());
}

/// Every file's bytes, and `None` for every directory.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(contents(&path));
        }
        all.insert(path.clone(), fs::read(path).ok());
    }
    all
}

fn samples<S: hound::Sample>(folder: &Path, name: &str) -> Vec<S> {
    let clip = hound::WavReader::open(folder.join("clips").join(name)).unwrap();
    clip.into_samples().map(Result::unwrap).collect()
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

#[test]
fn by_default_every_scenario_is_compared_and_the_crouch_walk_goes_silent() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let table = ab(folder, &["--rate", "8000"]);
    for scenario in footpace::sim::Scenario::all() {
        let [a, b] = ["a", "b"]
            .map(|side| samples::<i16>(folder, &format!("{}.{side}.wav", scenario.name())));
        assert_eq!(a.len(), b.len(), "{}", scenario.name());
    }
    assert!(peak(&samples(folder, "crouch-walk.a.wav")) > 1000);
    assert_eq!(peak(&samples(folder, "crouch-walk.b.wav")), 0);
    let row = table.lines().find(|line| line.starts_with("crouch-walk ")).unwrap();
    assert!(row.ends_with("B makes no steps"), "{row}");
}

#[test]
fn the_sides_share_their_seed_and_gain() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    assert!(ab(folder, &["run", "--a", "consistent"]).contains("No difference"));
    assert!(samples::<i16>(folder, "run.a.wav") == samples::<i16>(folder, "run.b.wav"));

    fs::write(folder.join("half.toml"), "quiet_volume = 0.1").unwrap();
    assert!(ab(folder, &["run", "--a", "consistent", "--b", "half.toml"]).contains("B is quieter"));
    let [a, b] = ["run.a.wav", "run.b.wav"].map(|name| f32::from(peak(&samples(folder, name))));
    assert!((b / a - 0.5).abs() < 0.01, "{a} and {b}");
}

#[test]
fn the_shorter_side_is_padded_whichever_it_is() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let ends_on_a_step = "time,vx,vy,vz,crouch,surface\n0,0,0,0,1,vent\n1,3.5,0,0,1,vent\n";
    fs::write(folder.join("end.csv"), ends_on_a_step).unwrap();
    let lengths = [["legacy", "consistent"], ["consistent", "legacy"]].map(|[a, b]| {
        ab(folder, &["end.csv", "--a", a, "--b", b]);
        ["end.a.wav", "end.b.wav"].map(|name| samples::<i16>(folder, name).len())
    });
    assert_eq!(lengths, [[lengths[0][0]; 2]; 2]);
}

#[test]
fn the_reel_has_a_then_b_for_each_input() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    ab(folder, &["sprint", "landing", "--rate", "8000", "--dry"]);
    let mut expected = Vec::new();
    let parts = [(0, "sprint.a"), (500, "sprint.b"), (1200, "landing.a"), (500, "landing.b")];
    for (pause_ms, name) in parts {
        expected.extend(vec![0.0; pause_ms * 8 * 2]);
        expected.extend(samples::<f32>(folder, &format!("{name}.wav")));
    }
    assert!(samples::<f32>(folder, "reel.wav") == expected);
}

#[test]
fn from_skips_the_start_of_a_trace_in_the_clips_and_the_counts() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("late.csv"), format!("{RUN}90000,5,0,0\n")).unwrap();
    let table = ab(folder, &["late.csv", "--from", "89999"]);
    assert!(table.contains("1 at 0.2"), "{table}");
    let onset = samples::<i16>(folder, "late.b.wav").iter().position(|&sample| sample != 0);
    assert_eq!(onset.map(|index| (index / 2 + 240) / 480), Some(100), "in hundredths of a second");
}

#[test]
fn inputs_of_the_same_name_keep_their_own_clips() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("other")).unwrap();
    fs::write(folder.join("match.csv"), RUN).unwrap();
    fs::write(folder.join("other/Match.csv"), STAND).unwrap();
    ab(folder, &["match.csv", "other/Match.csv"]);
    assert!(peak(&samples(folder, "match.a.wav")) > 0);
    assert_eq!(peak(&samples(folder, "Match-2.a.wav")), 0);
}

#[test]
fn a_second_run_replaces_its_own_files_and_no_others() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    ab(folder, &["crouch-walk", "run"]);
    fs::write(folder.join("clips/notes.txt"), "mine").unwrap();
    let names_before: Vec<_> = contents(folder).into_keys().collect();
    ab(folder, &["crouch-walk", "--b", "classic"]);
    assert!(peak(&samples(folder, "crouch-walk.b.wav")) > 0);
    assert_eq!(contents(folder).into_keys().collect::<Vec<_>>(), names_before);
}

#[test]
fn a_failed_run_changes_nothing() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("bad.csv"), format!("{RUN}0.8,fast,0,0\n")).unwrap();
    assert_refused(folder, &["run", "bad.csv", "-o", "new/deeper"], "line 4");
    assert_refused(folder, &["run", "-o", "bad.csv/clips"], "bad.csv is not a directory");

    ab(folder, &["run"]);
    fs::create_dir(folder.join("clips/sprint.b.wav")).unwrap();
    assert_refused(
        folder,
        &["run", "sprint", "--seed", "9"],
        "sprint.b.wav: it is not a plain file",
    );

    fs::write(folder.join("clips/index.html"), RUN).unwrap();
    assert_refused(folder, &["clips/index.html"], "it is also an input");
}

#[test]
fn files_already_moved_in_are_taken_back_when_a_later_one_cannot_be() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    ab(folder, &["run"]);
    fs::remove_dir_all(folder.join("clips/page-audio")).unwrap();
    fs::write(folder.join("clips/page-audio"), "in the way").unwrap();
    assert_refused(folder, &["run", "--seed", "9"], "page-audio");
}

#[test]
fn a_reel_over_the_size_limit_is_refused_before_rendering() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("hour.csv"), "time,vx,vy,vz\n0,5,0,0\n3000,5,0,0\n").unwrap();
    assert_refused(folder.path(), &["hour.csv"; 4], "reel.wav would last 240");
}

#[test]
fn steps_before_time_zero_get_a_warning() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("early.csv"), "time,vx,vy,vz\n-5,5,0,0\n").unwrap();
    let output = run_ab(folder.path(), &["early.csv"]);
    assert!(output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("early: steps lie before time 0"));
}

#[test]
fn a_pipe_is_refused() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("run.csv"), RUN).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_footpace"));
    let trace = fs::File::open(folder.path().join("run.csv")).unwrap();
    let output = command.current_dir(&folder).args(["ab", "-"]).stdin(trace).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("save the pipe to a file"));
}

#[test]
fn a_character_alone_sounds_as_if_the_others_were_not_there() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let header = "time,character,vx,vy,vz,plant\n";
    fs::write(folder.join("one.csv"), format!("{header}0,7,5,0,0,\n0.4,7,5,0,0,\n")).unwrap();
    let others = "0,1,6,0,0,\n0,7,5,0,0,\n0.2,2,,,,left\n0.4,1,6,0,0,\n0.4,7,5,0,0,\n";
    fs::write(folder.join("all.csv"), format!("{header}{others}")).unwrap();
    ab(folder, &["one.csv", "all.csv", "--alone", "7", "--rustle"]);
    let [one, all, alone] = ["one.b.wav", "all.b.wav", "page-audio/alone/all.7.b.wav"]
        .map(|name| samples::<i16>(folder, name));
    assert!(alone[..one.len()] == one && all[..one.len()] != one);
    assert!(!folder.join("clips/page-audio/alone/all.1.b.wav").exists());
    assert_refused(folder, &["all.csv", "--alone", "3"], "there is no character 3");
}

#[test]
fn surfaces_puts_each_input_on_each_floor() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for (name, surface) in [("any", "metal"), ("snow", "snow")] {
        let trace = format!("time,vx,vy,vz,surface\n0,5,0,0,{surface}\n0.4,5,0,0,\n");
        fs::write(folder.join(format!("{name}.csv")), trace).unwrap();
    }
    ab(folder, &["snow.csv"]);
    ab(folder, &["any.csv", "--surfaces", "wood, Snow"]);
    let [wood, snow, expected] = ["any-on-wood.b.wav", "any-on-snow.b.wav", "snow.b.wav"]
        .map(|name| samples::<i16>(folder, name));
    assert!(snow == expected && wood != expected);
}
