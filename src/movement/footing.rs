//! The choices that a frame makes.

use serde::{Deserialize, Serialize};

/// What holds a character up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Support {
    /// A floor.
    #[default]
    Ground,
    /// Nothing: jumping, falling or swimming.
    Air,
    /// A ladder.
    Ladder,
    /// The character makes no steps at all: dead, frozen, noclip or spectating.
    Off,
}

/// How deep a character is in water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Water {
    /// Not at all.
    #[default]
    Dry,
    /// The feet: steps splash.
    Feet,
    /// The waist or deeper: the character wades.
    Waist,
}

/// Left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Foot {
    /// The left foot.
    Left,
    /// The right foot, with which every character starts.
    Right,
}

impl Foot {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// `left` or `right`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}
