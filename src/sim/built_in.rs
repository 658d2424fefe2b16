//! The built-in scenarios, in the order in which they are listed.

macro_rules! scenario_files {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("scenarios/", $name, ".toml")))),*]
    };
}

/// Each name, with its script.
pub(super) const BUILT_IN: &[(&str, &str)] = scenario_files![
    "run",
    "sprint",
    "sprint-heavy-weapon",
    "crouch-walk",
    "crouch-sprint",
    "crouch-pushed",
    "walk-light-weapon",
    "aim",
    "slow-character",
    "turn",
    "turn-snap",
    "snake",
    "wiggle-once",
    "wiggle-repeated",
    "run-into-crouch",
    "run-into-walk",
    "run-into-slide",
    "tap-crouch",
    "tap-walk",
    "crouch-refused",
    "landing",
    "landing-crouched",
    "jump-in-place",
    "stair-edges",
    "hard-falls",
    "surfaces",
    "ladder",
    "water",
    "frozen",
    "restart",
    "crowd",
    "torso",
    "stroll",
    "creep-to-sprint",
    "jumps-and-drops",
    "stop-and-turn",
    "wade-and-swim",
    "house",
];
