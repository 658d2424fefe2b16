//! `footpace sounds`.

use std::fs;
use std::path::Path;
use std::process::Command;

const STEP: &[u8] = include_bytes!("../../sounds/wood/step_1.wav");
const OTHER_STEP: &[u8] = include_bytes!("../../sounds/wood/step_2.wav");

fn folder_of(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

/// The exit status, standard output and standard error.
fn run_in(folder: &Path, args: &[&str]) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_footpace"));
    let output = command.current_dir(folder).arg("sounds").args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn sounds(files: &[(&str, &[u8])], flags: &[&str]) -> (Option<i32>, String, String) {
    run_in(folder_of(files).path(), &[&["."], flags].concat())
}

/// Tones of 100 ms, 500 ms apart.
fn tones(hz: f32, count: usize) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Float;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 48_000, bits_per_sample: 32, sample_format };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut wav = hound::WavWriter::new(&mut file, spec).unwrap();
    for frame in (0..count * 24_000).map(|frame| frame % 24_000) {
        let sine = (std::f32::consts::TAU * hz * frame as f32 / 48_000.0).sin();
        wav.write_sample(if frame < 4_800 { 0.5 * sine } else { 0.0 }).unwrap();
    }
    wav.finalize().unwrap();
    file.into_inner()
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

#[test]
fn it_reports_cuts_stand_ins_layers_and_what_never_plays() {
    let files: [(&str, &[u8]); 5] = [
        ("metalbar_walk.wav", &tones(500.0, 4)),
        ("stone1.wav", &tones(1_000.0, 1)),
        ("lava_swim1.wav", STEP),
        ("drip1.wav", STEP),
        ("bank.toml", b"layers.rain = { files = ['drip*'], when = 'wet', gain_db = -6 }"),
    ];
    let (short, long) = (sounds(&files, &[]).1, sounds(&files, &["--all"]).1);
    for text in [
        "\n  metal plays metalbar\n",
        "\n  metalbar_walk.wav: 4 takes, from 0.00 to 1.50 s\n",
        "\n  rain: -6 dB, after 0 ms, when wet and for 6 steps after water, with every kind\n",
        "\n  layer rain, default step: drip1.wav\n",
        "never plays (every event finds other takes first):\n  lava stroke: lava_swim1.wav\n",
    ] {
        assert!(short.contains(text) && long.contains(text), "{text}\n{short}");
    }
    // A quarter of 400 ms at −9 LUFS is −15, and the fade takes a little off.
    assert!(long.contains(" ms   -14.9 dB  concrete step: stone1.wav\n"), "{long}");
    assert!(long.contains("metalbar_walk.wav at 1.50 s") && !short.contains("-14.9"), "{long}");
}

#[test]
fn an_audition_plays_every_take_where_its_cue_says() {
    let names = [
        "wood_walk1",
        "wood_walk2",
        "wood_run_l",
        "wood_run_r",
        "wood1",
        "wood_land_sprint",
        "wood_land_walk",
        "mud_fore_l",
        "mud_hind_r",
        "swim1",
        "bush1",
    ];
    let hz = |index: usize| 300.0 * 1.3_f32.powi(index as i32);
    let manifest = "variation = { pitch_semitones = [0, 0], effort = false }\n\
        layers.bush = { files = ['bush*'], when = 'foliage', delay_ms = 150 }";
    let folder = folder_of(&[("bank.toml", manifest.as_bytes())]);
    for (index, name) in names.iter().enumerate() {
        fs::write(folder.path().join(format!("{name}.wav")), tones(hz(index), 1)).unwrap();
    }
    let audition = || run_in(folder.path(), &[".", "--audition", "out.wav"]);
    let (status, out, errors) = audition();
    assert_eq!((status, errors.as_str()), (Some(0), ""));
    assert!(out.contains("   0:00.0  mud crouch: "), "{out}");

    let wav = hound::WavReader::open(folder.path().join("out.wav")).unwrap();
    let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    let name_at = |at_s: f32| {
        let stretch = &samples[(at_s * 48_000.0) as usize..][..2_400];
        let heard_hz = 20.0 * stretch.windows(2).filter(|s| s[0] < 0 && s[1] >= 0).count() as f32;
        (0..names.len()).find(|&i| (heard_hz / hz(i) - 1.0).abs() < 0.12).map_or("", |i| names[i])
    };
    let cues = fs::read_to_string(folder.path().join("out.cues.txt")).unwrap();
    for cue in cues.lines() {
        let [start_s, end_s, text] = cue.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{cue}")
        };
        let start_s: f32 = start_s.parse().unwrap();
        assert!(start_s < end_s.parse().unwrap());
        assert!(text.ends_with(&format!(": {}.wav", name_at(start_s + 0.01))), "{cue}");
        assert_eq!(name_at(start_s + 0.17) == "bush1", text.contains("with layer bush"), "{cue}");
    }
    let kinds = ["crouch", "walk", "run", "sprint", "late", "landing", "impact", "jump", "scuff"];
    let titles =
        ["mud", "wade", "wood"].map(|surface| kinds.map(|kind| format!("\t{surface} {kind}")));
    let others = ["wade stroke: swim1", "wood step (never plays): wood1", "with layer bush"];
    for text in titles.as_flattened().iter().map(|title| &**title).chain(names).chain(others) {
        assert!(cues.contains(text), "{text}\n{cues}");
    }
    // It now lies in the pack's folder, and is no part of the pack.
    assert!(audition().1.contains("out.wav: an audition"));
    assert_eq!(fs::read_to_string(folder.path().join("out.cues.txt")).unwrap(), cues);
}

#[test]
fn an_audition_never_replaces_one_of_the_sounds() {
    let folder = folder_of(&[("wood1.wav", STEP)]);
    let (status, _, errors) = run_in(folder.path(), &[".", "--audition", "wood1.wav"]);
    assert!(status == Some(1) && errors.contains("it is also an input"), "{errors}");
    assert_eq!(fs::read(folder.path().join("wood1.wav")).unwrap(), STEP);
}

#[test]
fn a_built_in_set_goes_by_its_name() {
    let (status, out, _) = run_in(folder_of(&[]).path(), &["builtin"]);
    assert!(
        status == Some(0) && out.contains("  gravel step: step 1, step 2, step 3, ..."),
        "{out}"
    );
}

#[test]
fn the_manifest_is_all_that_is_printed_and_changes_nothing() {
    let folder = folder_of(&[("Rock_Run_1.wav", STEP), ("goo1.wav", OTHER_STEP)]);
    let before = run_in(folder.path(), &[".", "--all"]);
    let (status, manifest, warnings) = run_in(folder.path(), &[".", "--manifest"]);
    assert!(status == Some(0) && warnings.is_empty() && manifest.contains("\"=goo1.wav\""));
    fs::write(folder.path().join("bank.toml"), manifest).unwrap();
    assert_eq!(run_in(folder.path(), &[".", "--all"]), before);
    assert!(run_in(folder.path(), &["hooves", "--manifest"]).2.contains("needs a folder"));
}

#[test]
fn nothing_that_the_command_writes_is_a_take_or_sways_a_guess() {
    let folder = folder_of(&[("goo.wav", STEP), ("wood1.wav", OTHER_STEP)]);
    let takes = || run_in(folder.path(), &[".", "--manifest"]).1;
    let before = takes();
    for line in [
        "ab stroll --sounds-b .",
        "ab stroll --sounds-b . -o .",
        "render stroll -o wood_walk.wav",
        "sounds . --audition a.wav",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_footpace"));
        assert!(
            command
                .current_dir(folder.path())
                .args(line.split(' '))
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    fs::remove_file(folder.path().join("a.cues.txt")).unwrap();
    assert!(before.contains("=goo.wav"));
    assert_eq!(takes(), before);
}
