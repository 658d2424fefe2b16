use serde::{Deserialize, Serialize};

macro_rules! reasons {
    ($($rule:literal { $($variant:ident $name:literal $explanation:literal,)* })*) => {
        /// Why the rules did what they did.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Reason {
            $($(#[doc = $explanation] #[serde(rename = $name)] $variant,)*)*
        }

        impl Reason {
            /// A stable name for files and logs, such as `held`.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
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
        InvalidFrame "invalid-frame" "The frame was ignored: it has no motion or an unusable number.",
        NotLater "not-later" "The frame was ignored: it is not later than the last.",
        Restart "restart" "Time went far back, so the character started afresh.",
        Off "off" "The character is switched off and makes no steps.",
    }
    "threshold" {
        Quiet "quiet" "Silent: in a quiet mode and under the threshold.",
    }
    "forgiveness" {
        Forgiven "forgiven" "Silent: one step in a short burst over the threshold is forgiven.",
    }
    "landing" {
        Impact "impact" "The fall was fast enough for an impact.",
        LandingMarked "landing-marked" "The air time was long enough that the next step is a landing.",
        StairEdge "stair-edge" "The air time was too short for a landing.",
        Landing "landing" "A landing is never silent and never held.",
        LandingInPlace "landing-in-place" "No landing: the character came down slower than the floor speed.",
        Jump "jump" "The character jumped.",
    }
    "held-step" {
        Held "held" "Held: a quiet key was pressed and the character has not settled yet.",
        Dropped "dropped" "The character settled, so held steps were dropped.",
        Owed "owed" "Silent for now, but owed until the quiet has lasted an interval.",
        Earned "earned" "The quiet lasted an interval, so owed steps were cancelled.",
        KeyReleased "key-released" "The key came up before the character settled, so held steps are late.",
        NeverSettled "never-settled" "The character stayed over the threshold, so held steps are late.",
        KeyRefused "key-refused" "The key was armed for too long, so held steps are late.",
        QuietBroken "quiet-broken" "The quiet ended before it was earned, so owed steps are late.",
        TooManyLate "too-many-late" "Too many steps were late, so the newest were let go.",
        Forgotten "forgotten" "The character left the ground, so held, owed and late steps were forgotten.",
        Late "late" "A late step played, at least the minimum gap after the last event.",
        BehindLateStep "behind-late-step" "The step waits behind a late one.",
    }
    "cadence" {
        NoQuietMode "no-quiet-mode" "Audible: the character is in no mode that could make it quiet.",
        OverThreshold "over-threshold" "Audible: in a quiet mode, but over the threshold.",
        OnLadder "on-ladder" "Audible: a ladder is never quiet.",
        ReleasedInTrial "released-in-trial" "Audible: the quiet key came up before the quiet was earned.",
        UnderFloor "under-floor" "The step waits: the character is slower than the floor speed.",
        Airborne "airborne" "The step waits for the ground.",
        SkippedInAir "skipped-in-air" "Silent: the step fell due in the air and was skipped.",
        Staggered "staggered" "The first step from rest waits, so that a crowd does not march in step.",
        PlantTooSoon "plant-too-soon" "The plant came within the minimum gap and was dropped.",
    }
}
