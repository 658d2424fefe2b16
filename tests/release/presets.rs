//! A stored rules file is a preset plus overrides, so it means what its preset's values do.

use footpace::{Preset, Rules};
use serde_json::Value;

use super::fixture_text;

#[test]
fn every_released_setting_keeps_its_value_in_each_preset() {
    for &preset in Preset::ALL {
        for release in ["v1", "634066d"] {
            let released = fixture_text(&format!("{preset}.{release}.json"));
            let rules = Rules::preset(preset);
            let now: Value = serde_json::from_str(&serde_json::to_string(&rules).unwrap()).unwrap();
            let Ok(Value::Object(settings)) = serde_json::from_str(&released) else { panic!() };
            assert!(settings.len() > 50);
            for (name, value) in &settings {
                assert_eq!(now.get(name), Some(value), "{name} in {preset}");
            }
            assert_eq!(serde_json::from_str::<Rules>(&released).unwrap(), rules);
            let printed = fixture_text(&format!("{preset}.{release}.toml"));
            assert_eq!(Rules::from_toml(&printed).unwrap(), rules);
        }
    }
}

#[test]
fn only_a_stored_consistent_gains_the_pace_and_the_trials_after_running() {
    for &preset in Preset::ALL {
        let rules = Rules::from_toml(&fixture_text(&format!("{preset}.v1.toml"))).unwrap();
        let gains = preset == Preset::Consistent;
        assert_eq!([rules.pace_limit(), rules.trials_after_running()], [gains; 2], "{preset}");
    }
}
