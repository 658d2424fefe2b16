//! The columns of a trace, and their names.

use crate::enumeration::{enumeration, predicates};

enumeration! {
    /// In the order in which they are written.
    pub(super) enum Column {
        Time "time", Character "character",
        X "x", Y "y", Z "z", Vx "vx", Vy "vy", Vz "vz", Gvx "gvx", Gvy "gvy", Gvz "gvz",
        Yaw "yaw", Support "support", Water "water", Surface "surface",
        Crouch "crouch", Crouched "crouched", Walk "walk", Aim "aim", Sprint "sprint",
        Jump "jump", Teleport "teleport", Plant "plant",
        RunSpeed "run_speed", BaseSpeed "base_speed",
        UpX "upx", UpY "upy", UpZ "upz",
        // Not `wetness`, `foliage` and `restart`, which older traces may have as extras of their own.
        SecondSurface "second_surface", SecondWeight "second_weight",
        WetLayer "wet_layer", FoliageLayer "foliage_layer", FreshStart "fresh_start",
    }
}

predicates!(Column {
    /// A game fills it only now and then.
    is_sparse: Surface | Plant | UpX | UpY | UpZ | SecondSurface | SecondWeight | WetLayer | FoliageLayer | FreshStart,
        not Time | Character | X | Y | Z | Vx | Vy | Vz | Gvx | Gvy | Gvz
        | Yaw | Support | Water | Crouch | Crouched | Walk | Aim | Sprint | Jump | Teleport
        | RunSpeed | BaseSpeed;
});

impl Column {
    pub const POSITION: [Self; 3] = [Self::X, Self::Y, Self::Z];
    pub const VELOCITY: [Self; 3] = [Self::Vx, Self::Vy, Self::Vz];
    pub const GROUND_VELOCITY: [Self; 3] = [Self::Gvx, Self::Gvy, Self::Gvz];
    pub const UP: [Self; 3] = [Self::UpX, Self::UpY, Self::UpZ];
}
