//! Settings that no rule reads.

use footpace::{Frame, Preset, Rules, TorsoBlend, Walker};
use serde_json::Value;

use crate::support::random_play::poses;

fn warnings(text: &str) -> Vec<String> {
    Rules::from_toml(text).unwrap().warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn one_that_is_changed_in_vain_is_named_with_what_to_use() {
    for (text, warning) in [
        (
            "preset = 'natural'\ninterval_ms = 900",
            "interval_ms has no effect with natural_rules; use walk_steps_per_minute",
        ),
        (
            "preset = 'natural'\npace_limit = true",
            "pace_limit has no effect with natural_rules; start from the `consistent` preset",
        ),
        (
            "impact_drop_m = 9",
            "impact_drop_m has no effect without natural_rules; use impact_fall_m_per_s",
        ),
        ("stride_m = 1", "stride_m has no effect without trigger = \"stride\""),
        (
            "preset = 'legacy'\nsnap_degrees = 9",
            "snap_degrees has no effect without quiet_rule = \"threshold\"",
        ),
    ] {
        assert_eq!(warnings(text), [warning]);
    }
}

const CHANGED_SIDES: &str =
    "natural_rules = true\nquiet_rule = 'never'\nforgiveness = false\nheld_steps = false";

#[test]
fn a_preset_a_fit_and_a_rule_turned_off_give_no_warning_and_print_whole() {
    let texts = Preset::ALL.iter().flat_map(|preset| {
        ["", "fit_to_run_speed_m_per_s = 1.7", "impacts = false"]
            .map(|more| format!("preset = '{preset}'\n{more}"))
    });
    for text in texts.chain([CHANGED_SIDES.into()]) {
        let rules = Rules::from_toml(&text).unwrap();
        assert_eq!(rules.warnings(), [], "{text}");
        assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules, "{text}");
    }
}

#[test]
fn only_what_counts_is_printed() {
    let natural = Rules::from_toml("preset = 'natural'\ninterval_ms = 900").unwrap().to_toml();
    assert!(natural.contains("\nlegs = 2\n") && natural.contains("\n# stride_m = 0.75\n"));
    assert!(
        !["\ninterval_ms", "pace_limit", "### Forgiveness"].iter().any(|it| natural.contains(it))
    );
    assert!(!Rules::default().to_toml().contains("leg_length_m"));
}

fn play(rules: &Rules, frames: &[Frame]) -> Vec<impl PartialEq + use<>> {
    let (mut walker, mut torso) =
        (Walker::default().numbered(1), TorsoBlend::new(Default::default()));
    let advance = |frame| {
        let outcome = walker.advance(rules, frame);
        (
            outcome.decisions().collect::<Vec<_>>(),
            outcome.speed(),
            outcome.threshold(),
            torso.advance(rules, frame),
        )
    };
    frames.iter().map(advance).collect()
}

/// The preset, with this setting changed in each way that is accepted.
fn changed(preset: Preset, name: &str, value: &Value) -> Vec<Rules> {
    let values: Vec<Value> = match value {
        Value::Bool(is_on) => vec![(!is_on).into()],
        Value::Number(number) if number.is_u64() => vec![0.into(), 4.into()],
        Value::Number(number) => [0.1, 0.6, 1.1, 3.0]
            .map(|factor| (factor * (number.as_f64().unwrap() + 0.01)).into())
            .into(),
        _ => "never walk_or_aim threshold stride skipped stays_due fast sprinting"
            .split(' ')
            .map(Value::from)
            .collect(),
    };
    let rules = values
        .into_iter()
        .filter(|it| it != value)
        .map(|it| serde_json::json!({ "preset": preset, name: it }));
    rules.filter_map(|it| serde_json::from_value(it).ok()).collect()
}

#[test]
fn a_setting_with_a_warning_changes_nothing_and_one_without_is_printed() {
    let frame = |(index, it): (usize, &crate::support::random_play::Pose)| {
        if index < 2000 { it.frame() } else { it.keys.position(it.position) }
    };
    let frames: Vec<_> = poses(3, 2500).iter().enumerate().map(frame).collect();
    let mut in_vain = 0;
    for &preset in Preset::ALL {
        let (usual, printed) = (play(&preset.into(), &frames), Rules::preset(preset).to_toml());
        let Ok(Value::Object(settings)) = serde_json::to_value(Rules::preset(preset)) else {
            panic!()
        };
        for (name, value) in &settings {
            for rules in changed(preset, name, value) {
                let is_named = rules.warnings().iter().any(|it| it.setting() == name);
                let counts = printed.contains(&format!("\n{name} = "));
                assert!(!(is_named && counts), "{name} in {preset}");
                assert!(counts || play(&rules, &frames) == usual, "{name} in {preset}");
                in_vain += usize::from(is_named);
            }
        }
    }
    assert!(in_vain > 400, "{in_vain}");
}
