//! `footpace sounds`.
#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

const STEP: &[u8] = include_bytes!("../sounds/wood/step_1.wav");
const OTHER_STEP: &[u8] = include_bytes!("../sounds/wood/step_2.wav");

/// The exit status, standard output and standard error.
fn sounds(files: &[(&str, &[u8])], flags: &[&str]) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_footpace"));
    let output = command.arg("sounds").arg(folder.path()).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn it_prints_a_row_for_each_surface_what_went_where_and_what_was_skipped() {
    let files: [(&str, &[u8]); 6] = [
        ("Rock_Run_1.wav", STEP),
        ("Rock_Run_2.wav", OTHER_STEP),
        ("Rock_Land_1.wav", STEP),
        ("goo1.wav", STEP),
        ("goo2.wav", b"version https://git-lfs.github.com/spec/v1\n"),
        ("License.txt", b"CC0"),
    ];
    let (status, out, errors) = sounds(&files, &[]);
    assert_eq!((status, errors.as_str()), (Some(0), ""));
    for line in [
        "concrete      3  2 run, 1 landing",
        "goo           1  1 step",
        "  concrete run: Rock_Run_1.wav, Rock_Run_2.wav",
        "  goo2.wav: it is a Git LFS pointer, not the sound; run `git lfs pull`",
        "  License.txt: not a sound file",
    ] {
        assert!(out.lines().any(|printed| printed == line), "{line}\n{out}");
    }
}

#[test]
fn files_skipped_alike_are_counted_unless_all_are_asked_for() {
    let names: Vec<_> = (1..=12).map(|number| format!("{number}.meta")).collect();
    let mut files: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &[][..])).collect();
    files.push(("wood1.wav", STEP));
    let (short, long) = (sounds(&files, &[]).1, sounds(&files, &["--all"]).1);
    assert!(short.contains("and 2 more") && !short.contains("12.meta"), "{short}");
    assert!(long.contains("12.meta") && !long.contains("more"), "{long}");
}

#[test]
fn nothing_usable_fails_in_one_line_and_still_lists_the_causes() {
    let (status, out, errors) = sounds(&[("wood1.wav", b"")], &[]);
    assert_eq!((status, errors.lines().count()), (Some(1), 1));
    assert!(errors.contains("no usable footstep sounds"), "{errors}");
    assert!(out.contains("wood1.wav: the file is empty"), "{out}");
}

#[test]
fn a_bad_manifest_fails_with_its_line_and_an_idle_entry_warns() {
    let run = |manifest: &[u8]| sounds(&[("wood1.wav", STEP), ("bank.toml", manifest)], &[]);
    let (status, out, errors) = run(b"\nskipp = []");
    assert_eq!((status, out.as_str()), (Some(1), ""));
    assert!(errors.contains("bank.toml: line 2: unknown key `skipp`"), "{errors}");
    let (status, _, errors) = run(b"skip = ['mud*']");
    assert_eq!(status, Some(0));
    assert!(errors.contains("warning: bank.toml: no sound file matches"), "{errors}");
}
