//! The torso's weights.

use std::collections::HashMap;

use footpace::{Preset, TorsoBlend, TorsoWeights};

use super::cases::{self, Case};

const WEIGHT_TOLERANCE: f32 = 1e-3;

fn in_column_order(w: TorsoWeights) -> [f32; 6] {
    [w.moving(), w.idle(), w.crouch_idle(), w.walk(), w.run(), w.crouch_walk()]
}

#[test]
#[ignore = "reads ../shared"]
fn the_torso_weights_match() {
    for path in cases::csv_files("expected/blend") {
        let trace = cases::root().join("traces").join(path.file_name().unwrap());
        let case = Case::load(&trace, Preset::Consistent, path.clone());
        let mut expected = case.expected_rows::<(f64, u64, [f32; 6])>().into_iter();
        let mut torsos = HashMap::new();
        for &(character, frame) in &case.frames {
            let torso = torsos.entry(character).or_insert_with(|| TorsoBlend::new(case.world));
            let Some(got) = torso.advance(&case.rules, &frame).map(in_column_order) else {
                continue;
            };
            let row @ (time_s, expected_character, weights) = expected.next().expect("a row");
            assert!(
                (time_s - frame.get_time_s()).abs() < 1e-6
                    && expected_character == character
                    && weights.iter().zip(got).all(|(a, b)| (a - b).abs() <= WEIGHT_TOLERANCE),
                "{}: {row:?}, but got {got:?}",
                path.display()
            );
        }
        assert_eq!(expected.next(), None, "{} has more rows", path.display());
    }
}
