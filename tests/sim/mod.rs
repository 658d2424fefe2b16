//! The simulator: its mover, its file format and its built-in scenarios.

mod format;
mod mover;
mod scenarios;

use footpace::sim::Scenario;
use footpace::{Decision, Frame, Rules, Walker};

fn frames(scenario: &Scenario) -> Vec<Frame> {
    scenario.frames().map(|(_, frame)| frame).collect()
}

fn ground_speed(frame: &Frame) -> f32 {
    let [x, y, _] = frame.get_velocity().unwrap();
    x.hypot(y)
}

/// Each decision, with its character's number.
fn decisions(scenario: &Scenario, rules: &Rules) -> Vec<(u64, Decision)> {
    let mut walkers = std::collections::BTreeMap::new();
    let mut decisions = Vec::new();
    for (number, frame) in scenario.frames() {
        let walker = walkers.entry(number).or_insert_with(|| Walker::new(scenario.world()));
        decisions
            .extend(walker.advance(rules, &frame).decisions().map(|decision| (number, decision)));
    }
    decisions
}
