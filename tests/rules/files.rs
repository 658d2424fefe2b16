//! Rules in TOML and other serde formats.

use footpace::{Preset, Rules, Surface, Trigger};

const VERSION_1: &str = include_str!("../fixtures/rules-v1.toml");

fn presets_and_an_edited_set() -> impl Iterator<Item = Rules> {
    let odd_name = Surface::named("a.b \"c\" é");
    let edited = Rules::from_toml(VERSION_1).unwrap().edit().surface_volumes(odd_name, 1e-9, 0.3);
    let edited = edited.interval_ms(1000.0 / 3.0).build().unwrap();
    Preset::ALL.iter().map(|&preset| Rules::preset(preset)).chain([edited])
}

#[track_caller]
fn assert_refused(text: &str, parts: &[&str]) {
    let message = Rules::from_toml(text).unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn a_version_1_file_keeps_its_meaning() {
    let fitted = Rules::preset(Preset::Legacy).fit_to_run_speed(2.5).unwrap();
    let expected = fitted
        .edit()
        .minimum_gap_ms(200.0)
        .threshold_share(0.8)
        .held_steps(true)
        .most_late_steps(1)
        .trigger(Trigger::Stride)
        .surface_volumes(Surface::DIRT, 0.25, 0.75)
        .surface_volumes(Surface::named("wet moss"), 0.1, 0.3);
    assert_eq!(Rules::from_toml(VERSION_1).unwrap(), expected.build().unwrap());
}

#[test]
fn the_commented_toml_reads_back() {
    for rules in presets_and_an_edited_set() {
        assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules);
    }
}

#[test]
fn json_and_postcard_read_back() {
    for rules in presets_and_an_edited_set() {
        let json = serde_json::to_string(&rules).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
        let bytes = postcard::to_stdvec(&rules).unwrap();
        assert_eq!(postcard::from_bytes::<Rules>(&bytes).unwrap(), rules);
    }
}

#[test]
fn other_formats_are_checked_too() {
    let error = serde_json::from_str::<Rules>(r#"{"minimum_gap_ms": -5}"#).unwrap_err();
    assert!(error.to_string().contains("minimum_gap_ms is -5"), "{error}");
}

#[test]
fn an_unknown_key_or_value_suggests_the_nearest() {
    assert_refused("\nminimum_gap = 1", &["line 2", "`minimum_gap`", "mean `minimum_gap_ms`?"]);
    assert_refused("Forgivness = false", &["did you mean `forgiveness`?"]);
    assert_refused("[volumes.ice]\nquite = 1", &["line 2", "did you mean `quiet`?"]);
    assert_refused("preset = 'legasy'", &["line 1", "did you mean `legacy`?"]);
}

#[test]
fn a_value_out_of_range_is_refused_by_name() {
    assert_refused("\nthreshold_share = nan", &["line 2: threshold_share is NaN"]);
    assert_refused("interval_ms = inf", &["line 1: interval_ms is inf"]);
    assert_refused("minimum_gap_ms = -5", &["line 1: minimum_gap_ms is -5"]);
    assert_refused("[volumes]\nice = { loud = -1 }", &["line 2: volumes.ice.loud is -1"]);
}

#[test]
fn an_inverted_range_is_refused_with_both_names() {
    assert_refused("quiet_volume = 0.6", &["line 1: quiet_volume is 0.6", "loud_volume"]);
    assert_refused("hard_impact_fall_m_per_s = 1", &["above hard_impact_fall_m_per_s"]);
    assert_refused("volumes.ice = { quiet = 1, loud = 0.5 }", &["ice.quiet", "ice.loud"]);
}

#[test]
fn a_newer_version_is_refused_before_its_keys() {
    assert_refused("new_key = 1\nversion = 2", &["line 2: format version 2 is not supported"]);
}

#[test]
fn a_slip_of_the_keyboard_is_named() {
    assert_refused("threshold_share = 0,8", &["line 1", "use a decimal point"]);
    assert_refused("preset = “legacy”", &["use straight quotes"]);
    assert_refused("jumps =\u{a0}true", &["no-break"]);
    assert_refused("jumps = 1", &["expected true or false, in `jumps = 1`"]);
    assert_refused("[volumes]\njumps = true", &["line 2", "plain settings go above it"]);
}

#[test]
fn a_file_reads_as_editors_save_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.toml");
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    for bytes in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"# caf\xe9\n", VERSION_1.as_bytes()].concat(),
    ] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Rules::from_file(&path), Rules::from_toml(VERSION_1));
        assert_eq!(Rules::from_bytes(&std::fs::read(&path).unwrap()), Rules::from_toml(VERSION_1));
    }
    std::fs::write(&path, "#".repeat((1 << 20) + 1)).unwrap();
    let error = Rules::from_file(&path).unwrap_err();
    assert_eq!(
        (error.path(), error.cause()),
        (Some(&*path), "the file is over the limit of 1 MiB")
    );
}
