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
}
