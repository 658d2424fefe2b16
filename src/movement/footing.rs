//! The choices that a frame makes.

use crate::enumeration::{enumeration, predicates};

enumeration! {
    /// What holds a character up.
    #[derive(Default)]
    pub enum Support {
        /// A floor.
        #[default]
        Ground "ground",
        /// Nothing: jumping, falling or swimming.
        Air "air",
        /// A ladder.
        Ladder "ladder",
        /// The character makes no steps at all: dead, frozen, noclip or spectating.
        Off "off",
    }
}

predicates!(Support {
    /// Walking on a floor, as opposed to climbing.
    is_grounded: Ground, not Air | Ladder | Off;
    is_climbing: Ladder, not Ground | Air | Off;
    /// The feet carry the character along.
    is_on_foot: Ground | Ladder, not Air | Off;
    is_unsupported: Air, not Ground | Ladder | Off;
    is_off: Off, not Ground | Air | Ladder;
});

enumeration! {
    /// How deep a character is in water.
    #[derive(Default)]
    pub enum Water {
        /// Not at all.
        #[default]
        Dry "dry",
        /// The feet: steps splash.
        Feet "feet",
        /// The waist or deeper: the character wades.
        Waist "waist",
    }
}

predicates!(Water {
    is_dry: Dry, not Feet | Waist;
    is_deep: Waist, not Dry | Feet;
});

enumeration! {
    /// Left or right.
    #[derive(PartialOrd, Ord)]
    pub enum Foot {
        /// The left foot.
        Left "left",
        /// The right foot, with which every character starts.
        Right "right",
    }
}

impl Foot {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
