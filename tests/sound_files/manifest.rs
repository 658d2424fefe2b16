use footpace::Surface;
use footpace::bank::{Bank, LoadOptions, Variation};

use super::support::*;

const VERSION_1: &str = include_str!("fixtures/bank-v1.toml");
const FILES: [&str; 6] = [
    "boss/door_slam.wav",
    "concrete1.wav",
    "old/wood1.wav",
    "stone1.wav",
    "WaterV2_1.wav",
    "wood_run_1_left.wav",
];

fn first_samples(bank: &Bank) -> Vec<f32> {
    bank.takes().map(|(_, samples, _)| samples[0]).collect()
}

#[test]
fn version_1_keeps_opening_and_overrides_everything() {
    let (bank, report) = load_names(&FILES, VERSION_1, &LoadOptions::default()).unwrap();
    assert_eq!(
        FILES.map(|name| outcome(&report, name)),
        [
            "metal impact sprint left",
            "concrete step",
            "skipped",
            "stone step",
            "wade step",
            "wood step"
        ]
    );
    assert!(largest_difference(&first_samples(&bank), &[5.0, 0.5, 0.5, 0.05, 0.5]) < 1e-6);
    assert_eq!(bank.default_surface(), Surface::WOOD);
    let variation = Variation::NONE.with_pitch_semitones(-2.0, 1.0).unwrap();
    assert_eq!(bank.variation(), variation.with_gain_db(-1.0, 0.5).unwrap());
    assert!(report.warnings().is_empty(), "{:?}", report.warnings());
}

#[test]
fn raw_overrides_the_processing_gains_and_variation_but_keeps_the_grouping() {
    let manifest = VERSION_1.replace("false", "true");
    let (bank, report) = load_names(&FILES, &manifest, &LoadOptions::raw()).unwrap();
    assert_eq!((first_samples(&bank), bank.variation()), (vec![0.5; 5], Variation::NONE));
    assert_eq!(outcome(&report, "WaterV2_1.wav"), "wade step");
}

#[test]
fn an_option_set_in_code_overrides_the_file() {
    let options = LoadOptions::default().match_loudness(true);
    let (bank, _) = load_names(&FILES, VERSION_1, &options).unwrap();
    assert!(first_samples(&bank)[1] > 0.85);
}

#[test]
fn a_mistake_is_refused_with_its_line_and_setting() {
    let cases = [
        ("version = 2\nnovelty = 1", "line 1: format version 2"),
        ("[variation]\ngain_db = [nan, 0]", "line 2: variation.gain_db is NaN"),
        ("[variation]\ngain_db = [-2, 2]", "line 2: variation.gain_db is [-2, 2]"),
        ("[variation]\npitch_semitones = [1, -1]", "line 2: variation.pitch_semitones is [1, -1]"),
        (
            "[variation]\npitch_semitones = [0, 1, 2]",
            "line 2: variation.pitch_semitones must be two",
        ),
        ("[variation]\npitch_semitones = -1", "pitch_semitones = -1"),
        ("[processing]\ntrim_silense = false", "did you mean `trim_silence`"),
        ("[surfaces.wood]\n\ngain_db = inf", "line 3: surfaces.wood.gain_db is inf"),
        ("[surfaces.wood]\n[surfaces.Wood]", "surfaces.wood is there twice"),
        (
            "[[takes]]\nfiles = []\n[[takes]]\nfiles = []\ngain_db = 99",
            "line 5: takes.gain_db is 99",
        ),
        ("[[takes]]\nfiles = []\ngait = 'jog'", "line 3: unknown value `jog`"),
        ("\ndefault_surface = 'mud'", "line 2: the default surface, mud, has no takes"),
        ("[surfaces]\nmud.parent = 'tar'\ntar.parent = 'mud'", "line 2: mud is its own parent"),
    ];
    for (manifest, cause) in cases {
        let error = load_names(&["wood1.wav"], manifest, &LoadOptions::default()).unwrap_err();
        let error = error.to_string();
        assert!(error.starts_with("bank.toml: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn entries_with_no_effect_are_warned_of() {
    let manifest = "skip = ['wod*']\n[surfaces.mud]\nparent = 'drit'";
    let (_, report) = load_names(&["wood1.wav"], manifest, &LoadOptions::default()).unwrap();
    assert_eq!(
        report.warnings(),
        ["bank.toml: no sound file matches \"wod*\"", "bank.toml: surfaces.mud: drit has no takes"]
    );
}

#[test]
fn a_synonym_names_its_surface_without_closing_a_loop() {
    let load = |manifest| load_names(&["rock1.wav"], manifest, &LoadOptions::default());
    assert!(load("default_surface = 'stone'").is_ok());
    assert!(load("surfaces.concrete.parent = 'stone'").is_ok());
}

#[test]
fn a_gain_alone_neither_regroups_nor_lets_other_sounds_in() {
    let manifest = "surfaces.wood.gain_db = 1\n[[takes]]\nfiles = ['*']\ngain_db = 1";
    let names = ["ladder_wood1.wav", "door.wav"];
    let (_, report) = load_names(&names, manifest, &LoadOptions::default()).unwrap();
    assert_eq!(names.map(|name| outcome(&report, name)), ["ladder step", "skipped"]);
}

#[test]
fn it_is_read_in_utf_16_and_under_a_folder_that_holds_all_the_sounds() {
    let text = "\u{feff}[variation]\r\nshuffle = false\r\n";
    let manifest: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (sound, is_read) in [("sfx/wood/1.wav", true), ("other/wood1.wav", false)] {
        let files = [("sfx/Bank.toml", &manifest), (sound, &click(0))];
        let (bank, report) = Bank::load_files(files, &LoadOptions::default()).unwrap();
        assert_eq!((!bank.variation().shuffle(), report.skipped().is_empty()), (is_read, is_read));
    }
}

#[test]
fn effort_has_a_switch() {
    for (manifest, effort) in [("version = 1", true), ("variation.effort = false", false)] {
        let (bank, _) = load_names(&["wood1.wav"], manifest, &LoadOptions::default()).unwrap();
        assert_eq!(bank.variation().effort(), effort);
    }
}
