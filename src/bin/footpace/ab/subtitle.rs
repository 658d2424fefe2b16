//! The sentence under a scenario's name, which must be true of the two sides.

use std::sync::LazyLock;

use footpace::Preset;
use footpace::sim::Scenario;

pub const FOR_SOUNDS: &str = "Both sides take the same steps, so listen to the sounds themselves.";
pub const FOR_STEPS: &str =
    "Listen for steps that only one side plays, and for changes of volume or rhythm.";
pub const FOR_NOTHING: &str = "The two clips are identical, sample for sample.";

static BUILT_IN: LazyLock<Vec<Scenario>> = LazyLock::new(Scenario::all);

/// A scenario's own sentence, unless it is about other rules. A side is a preset only by that name.
pub fn scripted(scenario: &Scenario, sides: [Option<Preset>; 2]) -> Option<&str> {
    let sentence = scenario.listen_for();
    let is_a_side = |preset: Preset| sides.contains(&Some(preset));
    let lower_case = sentence.to_lowercase();
    let names = |preset: Preset| lower_case.contains(&format!("under {preset}"));
    let names_others = Preset::ALL.iter().any(|&preset| names(preset) && !is_a_side(preset));
    // The built-in sentences give times and volumes, which hold for one pair of presets.
    let is_built_in = BUILT_IN.iter().any(|known| known.listen_for() == sentence);
    let rival = if names(Preset::Natural) { Preset::Natural } else { Preset::Legacy };
    let holds = !is_built_in || is_a_side(Preset::Consistent) && is_a_side(rival);
    (holds && !names_others && !sentence.is_empty()).then_some(sentence)
}
