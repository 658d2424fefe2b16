//! The columns of a trace, and their names.

macro_rules! columns {
    ($($variant:ident $name:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Column { $($variant),* }

        impl Column {
            /// In the order in which they are written.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

columns! {
    Time "time", Character "character",
    X "x", Y "y", Z "z", Vx "vx", Vy "vy", Vz "vz", Gvx "gvx", Gvy "gvy", Gvz "gvz",
    Yaw "yaw", Support "support", Water "water", Surface "surface",
    Crouch "crouch", Crouched "crouched", Walk "walk", Aim "aim", Sprint "sprint",
    Jump "jump", Teleport "teleport", Plant "plant",
    RunSpeed "run_speed", BaseSpeed "base_speed",
}

impl Column {
    pub const POSITION: [Self; 3] = [Self::X, Self::Y, Self::Z];
    pub const VELOCITY: [Self; 3] = [Self::Vx, Self::Vy, Self::Vz];
    pub const GROUND_VELOCITY: [Self; 3] = [Self::Gvx, Self::Gvy, Self::Gvz];

    /// The column that a heading names, whatever its letter case, spaces and punctuation.
    pub fn named(heading: &str) -> Option<Self> {
        let heading = letters_of(heading);
        Self::ALL.iter().copied().find(|column| letters_of(column.name()) == heading)
    }
}

/// `Run Speed`, `runSpeed` and `run_speed` all give `runspeed`.
pub(super) fn letters_of(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
