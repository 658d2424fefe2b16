use crate::enumeration::enumeration;

/// What a decision does to a step.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    Sound,
    /// Stealth kept it silent.
    Silence,
    /// It waits, changes hands or is let go, or the decision is about no step.
    Other,
}

macro_rules! reasons {
    ($($rule:literal { $($variant:ident $name:literal $effect:ident $explanation:literal,)* })*) => {
        enumeration! {
            /// Why the rules did what they did.
            pub enum Reason { $($(#[doc = $explanation] $variant $name,)*)* }
        }

        impl Reason {
            pub(crate) fn effect(self) -> Effect {
                match self { $($(Self::$variant => Effect::$effect,)*)* }
            }

            /// The rule that decided, such as `forgiveness`.
            pub fn rule(self) -> &'static str {
                match self { $($(Self::$variant => $rule,)*)* }
            }

            /// One sentence for people. The wording may change between releases.
            pub fn explanation(self) -> &'static str {
                match self { $($(Self::$variant => $explanation,)*)* }
            }
        }
    };
}

// New reasons go at the end: saved states in binary formats hold these by position.
reasons! {
    "time" {
        InvalidFrame "invalid-frame" Other "The frame was ignored: it has no motion or an unusable number.",
        NotLater "not-later" Other "The frame was ignored: it is not later than the last.",
        Restart "restart" Other "Time went far back or the game restarted it, so the character started afresh.",
        Off "off" Other "The character is switched off and makes no steps.",
    }
    "threshold" {
        Quiet "quiet" Silence "Silent: in a quiet mode and under the threshold.",
    }
    "forgiveness" {
        Forgiven "forgiven" Silence "Silent: one step in a short burst over the threshold is forgiven.",
    }
    "landing" {
        Impact "impact" Sound "The fall was fast enough for an impact.",
        LandingMarked "landing-marked" Other "The air time was long enough that the next step is a landing.",
        StairEdge "stair-edge" Other "The air time was too short for a landing.",
        Landing "landing" Sound "A landing is never silent and never held.",
        LandingInPlace "landing-in-place" Other "No landing: the character came down slower than the floor speed.",
        Jump "jump" Sound "The character jumped.",
    }
    "held-step" {
        Held "held" Other "Held: a quiet key was pressed and the character has not settled yet.",
        Dropped "dropped" Other "The character settled, so held steps were dropped.",
        Owed "owed" Silence "Silent for now, but owed until the quiet has lasted an interval.",
        Earned "earned" Other "The quiet lasted an interval, so owed steps were cancelled.",
        KeyReleased "key-released" Other "The key came up before the character settled, so held steps are late.",
        NeverSettled "never-settled" Other "The character stayed over the threshold, so held steps are late.",
        KeyRefused "key-refused" Other "The key was armed for too long, so held steps are late.",
        QuietBroken "quiet-broken" Other "The quiet ended before it was earned, so owed steps are late.",
        TooManyLate "too-many-late" Other "Too many steps were late, so the newest were let go.",
        Forgotten "forgotten" Other "The character left the ground, so held, owed and late steps were forgotten.",
        Late "late" Sound "A late step played, at least the minimum gap after the last event.",
        BehindLateStep "behind-late-step" Other "The step waits behind a late one.",
    }
    "cadence" {
        NoQuietMode "no-quiet-mode" Sound "Audible: the character is in no mode that could make it quiet.",
        OverThreshold "over-threshold" Sound "Audible: in a quiet mode, but over the threshold.",
        OnLadder "on-ladder" Sound "Audible: a ladder is never quiet.",
        ReleasedInTrial "released-in-trial" Sound "Audible: the quiet key came up before the quiet was earned.",
        UnderFloor "under-floor" Other "The step waits: the character is slower than the floor speed.",
        Airborne "airborne" Other "The step waits for the ground.",
        SkippedInAir "skipped-in-air" Other "Silent: the step fell due in the air and was skipped.",
        Staggered "staggered" Other "The first step from rest waits, so that a crowd does not march in step.",
        PlantTooSoon "plant-too-soon" Other "The plant came within the minimum gap and was dropped.",
        Sliding "sliding" Other "Silent: the character is sliding.",
    }
    "gait" {
        Stride "stride" Sound "A step, at the cadence and the volume of this speed.",
        Stroke "stroke" Sound "A stroke: the character is swimming.",
    }
    "flight" {
        Touchdown "touchdown" Sound "A landing, after a jump or a fall; it is louder from higher.",
        LongDrop "long-drop" Sound "An impact: the flight ended far below its take-off.",
        Kerb "kerb" Other "No landing: the fall was no more than a kerb's.",
        PushOff "push-off" Other "The jump is silent: the sound just before it serves as its push-off.",
        JumpInAir "jump-in-air" Other "The jump is silent: there was nothing under the feet.",
    }
    "ground-flag" {
        FalseGroundFlag "false-ground-flag" Other "The step waits: the flag says ground, but the body is in flight.",
        FalseAirFlag "false-air-flag" Sound "A step: the flag says air, but something is bearing the body up.",
        UnflaggedFall "unflagged-fall" Sound "A landing, after a flight that the flag never showed.",
    }
    "scuff" {
        HardStop "hard-stop" Sound "A scuff: the character stopped faster than feet can grip.",
        Reversal "reversal" Sound "A scuff: the character turned back faster than feet can grip.",
    }
    "surface" {
        SurfaceEdge "surface-edge" Other "Another surface was named too briefly to count.",
    }
    "plant" {
        Planted "planted" Sound "A step: the game put this foot down.",
        RepeatedPlant "repeated-plant" Other "The plant was dropped: the same foot has just come down.",
        PlantInAir "plant-in-air" Other "The plant was dropped: the foot found no ground.",
    }
    "pace" {
        Ahead "ahead" Sound "Audible: since its last sound the character has gained ground faster than a sneak can.",
    }
    "cadence" {
        Crawling "crawling" Other "Silent: the character is crawling.",
    }
    "scuff" {
        Crawl "crawl" Sound "A scuff: the character drags itself along the floor.",
    }
    "flight" {
        WallKick "wall-kick" Sound "A jump in the air that threw the character off its course, as a wall does.",
    }
    "feet" {
        FootDown "foot-down" Sound "A step: this foot came down.",
        FeetStill "feet-still" Other "The feet are not animated while the body moves on, so speed times the steps.",
        FeetMoving "feet-moving" Other "The feet are animated again, so they time the steps.",
        AlreadyStepped "already-stepped" Other "The foot is silent: the last step by speed stands for it.",
        PartOfLanding "part-of-landing" Other "The foot is silent: it came down as part of a landing.",
        NoFooting "no-footing" Other "The foot is silent: it came down in a roll or a fall, or far from the ground.",
    }
}
