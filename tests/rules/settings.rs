//! Presets, overrides and fitting.

use footpace::{Preset, Rules, Surface};

#[test]
fn a_file_is_a_preset_plus_overrides() {
    let rules = Rules::from_toml("preset = 'classic'\ninterval_ms = 450\nvolumes.dirt.loud = 0.6");
    let expected = Rules::preset(Preset::Classic).edit().interval_ms(450.0);
    assert_eq!(rules.unwrap(), expected.surface_volumes(Surface::DIRT, 0.25, 0.6).build().unwrap());
    assert_eq!(Rules::from_toml("").unwrap(), Rules::default());
}

#[test]
fn a_setting_in_the_file_wins_over_the_fit() {
    let rules = Rules::from_toml("stride_m = 0.7\nfit_to_run_speed_m_per_s = 10").unwrap();
    assert_eq!(
        [rules.stride_m(), rules.fast_m_per_s(), rules.teleport_m_per_s()],
        [0.7, 11.0, 60.0]
    );
}

#[test]
fn a_fit_to_no_speed_is_refused() {
    for speed in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(Rules::default().fit_to_run_speed(speed).is_err());
    }
}

#[test]
fn the_manual_names_every_setting() {
    let manual = [
        include_str!("../../docs/rules.md"),
        include_str!("../../docs/motion.md"),
        include_str!("../../docs/natural.md"),
    ]
    .concat();
    let settings = serde_json::to_value(Rules::default()).unwrap();
    let names = settings.as_object().unwrap().keys().filter(|name| !name.starts_with("torso_"));
    let missing: Vec<_> = names.filter(|name| !manual.contains(&format!("`{name}`"))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
