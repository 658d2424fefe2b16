use std::fs;
use std::path::Path;

use footpace::bank::{Bank, LoadOptions};

use super::support::*;

fn write_clicks(folder: &Path, names: &[&str]) {
    for (number, name) in names.iter().enumerate() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, click(number)).unwrap();
    }
}

#[test]
#[cfg(feature = "builtin-sounds")]
fn the_sounds_folder_loads_as_the_built_in_bank() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("sounds");
    let (loaded, _) = Bank::load_dir(folder, &LoadOptions::raw()).unwrap();
    let builtin = Bank::builtin();
    let [loaded, builtin] = [&loaded, &builtin].map(|bank| {
        let mut takes: Vec<_> = bank.takes().collect();
        takes.sort_by_key(|take| take.0);
        takes
    });
    assert!(loaded == builtin);
}

#[test]
fn a_flat_folder_loads_into_the_surfaces_that_it_names() {
    let surfaces = ["concrete", "dirt", "ladder", "vent", "wade", "water"];
    let folder = tempfile::tempdir().unwrap();
    for surface in surfaces {
        fs::write(folder.path().join(format!("{surface}1.wav")), wav(&[0.5; 4])).unwrap();
    }
    for options in [LoadOptions::default(), LoadOptions::raw()] {
        let (bank, _) = Bank::load_dir(folder.path(), &options).unwrap();
        assert_eq!(
            bank.takes().map(|take| take.0.surface().to_string()).collect::<Vec<_>>(),
            surfaces
        );
    }
}

#[test]
fn the_folders_own_name_is_the_last_clue() {
    let folder = tempfile::tempdir().unwrap();
    write_clicks(folder.path(), &["Gravel/0.wav", "Gravel/wood1.wav"]);
    let (_, report) = Bank::load_dir(folder.path().join("Gravel/"), &LoadOptions::raw()).unwrap();
    assert_eq!(
        [outcome(&report, "0.wav"), outcome(&report, "wood1.wav")],
        ["gravel step", "wood step"]
    );
    let packed = [("0.wav", click(0))];
    let (_, report) = Bank::load_named_files("Gravel", packed, &LoadOptions::raw()).unwrap();
    assert_eq!(outcome(&report, "0.wav"), "gravel step");
}

#[test]
fn leftovers_are_skipped_and_are_no_faults() {
    let names =
        ["wood1.wav", "._wood2.wav", "__MACOSX/wood3.wav", ".git/wood4.wav", "wood1.wav.meta"];
    let folder = tempfile::tempdir().unwrap();
    write_clicks(folder.path(), &names);
    let options = LoadOptions::default();
    for loaded in [Bank::load_dir(folder.path(), &options), load_names(&names, "", &options)] {
        let (_, report) = loaded.unwrap();
        assert_eq!(loaded_names(&report), ["wood1.wav"]);
        assert_eq!(report.skipped().iter().filter(|file| !file.is_fault()).count(), 4);
    }
}

#[test]
fn windows_paths_work_from_memory() {
    let (_, report) = load_names(&[r".\steps\Snow\1.wav"], "", &LoadOptions::raw()).unwrap();
    assert_eq!(outcome(&report, "steps/Snow/1.wav"), "snow step");
}

#[test]
fn what_is_missing_empty_or_no_folder_is_an_error_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    write_clicks(folder.path(), &["wood1.wav"]);
    fs::create_dir(folder.path().join("empty")).unwrap();
    for (name, cause) in
        [("gone", "os error"), ("empty", "no files"), ("wood1.wav", "not a folder")]
    {
        let path = folder.path().join(name);
        let error = Bank::load_dir(&path, &LoadOptions::default()).unwrap_err().to_string();
        assert!(error.starts_with(path.to_str().unwrap()) && error.contains(cause), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn links_are_followed_but_loops_and_pipes_do_not_hang() {
    let outside = tempfile::tempdir().unwrap();
    let folder = outside.path().join("pack");
    write_clicks(outside.path(), &["pack/wood/1.wav", "elsewhere/1.wav"]);
    for (target, link) in
        [("../elsewhere", "mud"), (".", "wood/again"), ("..", "up"), ("x", "2.wav")]
    {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    let made = std::process::Command::new("mkfifo").arg(folder.join("3.wav")).status().unwrap();
    assert!(made.success());
    let (_, report) = Bank::load_dir(&folder, &LoadOptions::default()).unwrap();
    assert_eq!(loaded_names(&report), ["mud/1.wav", "wood/1.wav"]);
    let skipped: Vec<_> =
        report.skipped().iter().map(|file| (file.name(), file.is_fault())).collect();
    assert_eq!(skipped, [("2.wav", true), ("3.wav", true), ("up", false), ("wood/again", false)]);
}

/// Links can make a few folders into millions of paths.
#[test]
#[cfg(unix)]
fn a_folder_past_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for level in 0..7 {
        let here = folder.path().join(level.to_string());
        fs::create_dir(&here).unwrap();
        for link in 0..10 {
            std::os::unix::fs::symlink(format!("../{}", level + 1), here.join(link.to_string()))
                .unwrap();
        }
    }
    let error = Bank::load_dir(folder.path(), &LoadOptions::default()).unwrap_err().to_string();
    assert!(error.contains("limit of 50000"), "{error}");
}
