//! The kinds of input that the search tries. Their timing is left to the search.

use clap::ValueEnum;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    /// Keys held down, in every combination
    Hold,
    /// Short taps of the movement key
    TapForward,
    /// Taps of crouch while running
    TapCrouch,
    /// Taps of walk while running
    TapWalk,
    /// Taps of aim while running
    TapAim,
    /// One quiet key, then another
    Alternate,
    /// Taps of two quiet keys at once
    Chord,
    /// Switching strafe keys in a quiet mode
    Wiggle,
    /// Swinging the view from side to side in a quiet mode
    Snake,
    /// Taps of sprint in a quiet mode
    TapSprint,
    /// Taps of a quiet key while sprinting
    SprintAndTap,
    /// Taps of two quiet keys at once while sprinting
    SprintAndChord,
    /// Taps of a quiet key or of sprint while switching strafe keys
    StrafeAndTap,
    /// The same while swinging the view
    TurnAndTap,
    /// Jumps in a quiet mode, straight or strafing and turning in the air
    Jump,
    /// Changes of weapon, in a quiet mode or with taps
    Swap,
    /// Any sequence of keys, turns and weapons, by a seeded random search
    Free,
}

/// Ends a part in which the character holds another weapon.
pub const SWAP: &str = " swap";

/// The keys of each part of a cycle. The first part is the quiet one.
pub type Shape = &'static [&'static str];

impl Family {
    pub fn shapes(self) -> &'static [Shape] {
        match self {
            Self::Hold => &[
                &["forward"],
                &["forward crouch"],
                &["forward walk"],
                &["forward aim"],
                &["forward crouch walk"],
                &["forward crouch aim"],
                &["forward walk aim"],
                &["forward crouch walk aim"],
                &["forward sprint"],
                &["forward crouch sprint"],
                &["forward walk sprint"],
                &["forward aim sprint"],
                &["forward crouch walk sprint"],
                &["forward crouch aim sprint"],
                &["forward walk aim sprint"],
                &["forward crouch walk aim sprint"],
            ],
            Self::TapForward => &[&["", "forward"]],
            Self::TapCrouch => &[&["forward crouch", "forward"]],
            Self::TapWalk => &[&["forward walk", "forward"]],
            Self::TapAim => &[&["forward aim", "forward"]],
            Self::Alternate => &[
                &["forward walk", "forward", "forward crouch"],
                &["forward aim", "forward", "forward crouch"],
                &["forward walk", "forward", "forward aim"],
                &["forward crouch", "forward", "forward walk"],
            ],
            Self::Chord => &[
                &["forward crouch walk", "forward"],
                &["forward crouch aim", "forward"],
                &["forward aim", "forward", "forward aim walk"],
            ],
            Self::Wiggle => &[&["forward left crouch"], &["forward left walk"]],
            Self::Snake => &[&["forward crouch"], &["forward left crouch"], &["forward left walk"]],
            Self::TapSprint => &[
                &["forward crouch", "forward crouch sprint"],
                &["forward walk", "forward walk sprint"],
            ],
            Self::SprintAndTap => &[
                &["forward crouch", "forward sprint", "forward crouch sprint"],
                &["forward walk", "forward sprint"],
                &["forward aim sprint", "forward sprint"],
            ],
            Self::SprintAndChord => &[&["forward crouch walk", "forward sprint"]],
            Self::StrafeAndTap | Self::TurnAndTap => &[
                &["forward left walk", "forward left"],
                &["forward left crouch", "forward left crouch sprint"],
            ],
            Self::Jump => &[
                &["forward crouch", "forward crouch jump"],
                &["forward walk", "forward sprint jump", "left walk"],
            ],
            Self::Swap => &[
                &["forward walk", "forward walk swap"],
                &["forward walk swap", "forward"],
                &["forward crouch", "forward crouch sprint swap"],
            ],
            Self::Free => &[],
        }
    }

    /// Whether each cycle is followed by its mirror image, which keeps the course straight.
    pub fn is_mirrored(self) -> bool {
        matches!(self, Self::Wiggle | Self::StrafeAndTap) || self.turns()
    }

    pub fn turns(self) -> bool {
        matches!(self, Self::Snake | Self::TurnAndTap | Self::Jump)
    }

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}
