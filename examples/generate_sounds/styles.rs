//! The ways of putting a foot down. Each take of a surface uses another.

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Step,
    Landing,
    /// The end of a long fall.
    Impact,
    /// A foot dragged to a stop.
    Scuff,
}

pub struct Style {
    pub action: Action,
    /// The `(time_s, strength)` of each main contact.
    pub contacts: &'static [(f64, f64)],
    /// How much of the walker's weight arrives at once, against an average step.
    pub weight_db: f64,
    /// How much the sole slides, against an average step.
    pub slide_db: f64,
    /// The size of the stones or crumbs in this patch of ground, against the average.
    pub coarseness: f64,
}

const fn style(
    action: Action,
    contacts: &'static [(f64, f64)],
    [weight_db, slide_db, coarseness]: [f64; 3],
) -> Style {
    Style { action, contacts, weight_db, slide_db, coarseness }
}

pub const STEPS: &[Style] = &[
    // Heel, then toe.
    style(Action::Step, &[(0.0, 1.0), (0.084, 0.55)], [2.0, -1.0, 0.85]),
    // A slow roll along the outer edge.
    style(Action::Step, &[(0.0, 1.0), (0.043, 0.3), (0.108, 0.6)], [-3.0, 3.0, 1.1]),
    // A light heel, with the weight on the ball of the foot.
    style(Action::Step, &[(0.0, 0.7), (0.072, 1.0), (0.135, 0.22)], [-4.0, 1.0, 0.78]),
    // Nearly flat, then a shift of weight.
    style(Action::Step, &[(0.0, 1.0), (0.019, 0.45), (0.061, 0.5), (0.15, 0.12)], [3.5, -3.0, 1.2]),
    // A hard heel, and a toe that comes down in two parts.
    style(Action::Step, &[(0.0, 1.0), (0.096, 0.4), (0.121, 0.3)], [2.5, -2.5, 0.95]),
    // The heel skips before it bites.
    style(Action::Step, &[(0.0, 0.55), (0.014, 1.0), (0.092, 0.75)], [-1.0, 2.5, 1.3]),
];

/// Both forefeet, both heels, then a shuffle for balance.
pub const LANDINGS: &[Style] = &[
    style(
        Action::Landing,
        &[(0.0, 1.0), (0.017, 0.9), (0.052, 0.7), (0.081, 0.55), (0.19, 0.28)],
        [0.0, 0.0, 1.1],
    ),
    style(
        Action::Landing,
        &[(0.0, 0.9), (0.033, 1.0), (0.069, 0.6), (0.118, 0.5), (0.225, 0.25)],
        [1.0, -1.0, 1.2],
    ),
];

/// Both feet flat, then a knee and a hand.
pub const IMPACTS: &[Style] = &[style(
    Action::Impact,
    &[(0.0, 1.0), (0.009, 1.0), (0.03, 0.7), (0.105, 0.6), (0.16, 0.3), (0.24, 0.22)],
    [4.0, -1.5, 1.35],
)];

/// The sole skips along the ground, and either bites at the end or runs out.
pub const SCUFFS: &[Style] = &[
    style(
        Action::Scuff,
        &[(0.0, 0.5), (0.028, 0.6), (0.05, 0.7), (0.081, 0.7), (0.11, 1.0)],
        [-9.0, 0.0, 0.9],
    ),
    style(
        Action::Scuff,
        &[(0.0, 0.9), (0.02, 1.0), (0.052, 0.7), (0.09, 0.55), (0.135, 0.35)],
        [-11.0, 1.0, 0.75],
    ),
];

/// A hoof is rigid: its toe follows its heel at once, and only the limb settles later.
pub const HOOFBEATS: &[Style] = &[
    style(Action::Step, &[(0.0, 1.0), (0.021, 0.6)], [1.0, -1.0, 0.85]),
    style(Action::Step, &[(0.0, 0.55), (0.012, 1.0), (0.058, 0.15)], [-2.0, 2.0, 1.15]),
    style(Action::Step, &[(0.0, 1.0), (0.038, 0.45)], [3.0, -2.0, 1.3]),
    style(Action::Step, &[(0.0, 0.8), (0.029, 1.0), (0.075, 0.2)], [-2.0, 1.0, 0.95]),
];
