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
        /// A floor that the character slides along, as in a slide or a knockback: it makes no steps.
        Sliding "sliding",
        /// A floor that the character crawls along: it makes no steps, and under `natural` slow scuffs.
        Crawling "crawling",
    }
}

predicates!(Support {
    /// Walking on a floor, as opposed to climbing.
    is_grounded: Ground, not Air | Ladder | Off | Sliding | Crawling;
    is_climbing: Ladder, not Ground | Air | Off | Sliding | Crawling;
    /// The feet carry the character along.
    is_on_foot: Ground | Ladder, not Air | Off | Sliding | Crawling;
    is_unsupported: Air, not Ground | Ladder | Off | Sliding | Crawling;
    is_off: Off, not Ground | Air | Ladder | Sliding | Crawling;
    is_sliding: Sliding, not Ground | Air | Ladder | Off | Crawling;
    is_crawling: Crawling, not Ground | Air | Ladder | Off | Sliding;
    /// The body is on the floor, and not just the feet.
    is_down: Sliding | Crawling, not Ground | Air | Ladder | Off;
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
    /// One of two feet, or one of four, six or eight.
    #[derive(PartialOrd, Ord)]
    pub enum Foot {
        /// The left foot.
        Left "left",
        /// The right foot, with which every character starts.
        Right "right",
        /// The left front foot of four or more.
        LeftFore "left_fore",
        /// The right front foot of four or more.
        RightFore "right_fore",
        /// The left back foot of four or more.
        LeftHind "left_hind",
        /// The right back foot of four or more.
        RightHind "right_hind",
        /// The second from the front on the left, of six or eight.
        LeftSecond "left_second",
        /// The second from the front on the right, of six or eight.
        RightSecond "right_second",
        /// The third from the front on the left, of eight.
        LeftThird "left_third",
        /// The third from the front on the right, of eight.
        RightThird "right_third",
    }
}

predicates!(Foot {
    is_left: Left | LeftFore | LeftHind | LeftSecond | LeftThird,
        not Right | RightFore | RightHind | RightSecond | RightThird;
    /// It is behind the middle of the body.
    is_hind: LeftHind | RightHind | LeftThird | RightThird,
        not Left | Right | LeftFore | RightFore | LeftSecond | RightSecond;
    is_one_of_many: LeftFore | RightFore | LeftHind | RightHind | LeftSecond | RightSecond | LeftThird | RightThird,
        not Left | Right;
});

impl Foot {
    /// `Left` or `Right`: the side that it is not on.
    pub(crate) fn other(self) -> Self {
        if self.is_left() { Self::Right } else { Self::Left }
    }

    /// The one of four feet that is on its side.
    pub(crate) fn of_pair(self, is_hind: bool) -> Self {
        let [left, right] = if is_hind {
            [Self::LeftHind, Self::RightHind]
        } else {
            [Self::LeftFore, Self::RightFore]
        };
        if self.is_left() { left } else { right }
    }
}
