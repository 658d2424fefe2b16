//! The columns of a trace, and their names.

use crate::enumeration::enumeration;
use crate::movement::Foot;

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
        // In the order of `Foot::ALL`.
        LeftX "left_x", LeftY "left_y", LeftZ "left_z", LeftSurface "left_surface",
        RightX "right_x", RightY "right_y", RightZ "right_z", RightSurface "right_surface",
        LeftForeX "left_fore_x", LeftForeY "left_fore_y", LeftForeZ "left_fore_z", LeftForeSurface "left_fore_surface",
        RightForeX "right_fore_x", RightForeY "right_fore_y", RightForeZ "right_fore_z", RightForeSurface "right_fore_surface",
        LeftHindX "left_hind_x", LeftHindY "left_hind_y", LeftHindZ "left_hind_z", LeftHindSurface "left_hind_surface",
        RightHindX "right_hind_x", RightHindY "right_hind_y", RightHindZ "right_hind_z", RightHindSurface "right_hind_surface",
        LeftSecondX "left_second_x", LeftSecondY "left_second_y", LeftSecondZ "left_second_z", LeftSecondSurface "left_second_surface",
        RightSecondX "right_second_x", RightSecondY "right_second_y", RightSecondZ "right_second_z", RightSecondSurface "right_second_surface",
        LeftThirdX "left_third_x", LeftThirdY "left_third_y", LeftThirdZ "left_third_z", LeftThirdSurface "left_third_surface",
        RightThirdX "right_third_x", RightThirdY "right_third_y", RightThirdZ "right_third_z", RightThirdSurface "right_third_surface",
    }
}

impl Column {
    pub const POSITION: [Self; 3] = [Self::X, Self::Y, Self::Z];
    pub const VELOCITY: [Self; 3] = [Self::Vx, Self::Vy, Self::Vz];
    pub const GROUND_VELOCITY: [Self; 3] = [Self::Gvx, Self::Gvy, Self::Gvz];
    pub const UP: [Self; 3] = [Self::UpX, Self::UpY, Self::UpZ];

    /// Each foot, with the columns of its place and of its surface.
    pub fn feet() -> impl Iterator<Item = (Foot, [Self; 3], Self)> {
        let columns = Self::ALL[Self::LeftX as usize..].as_chunks().0;
        Foot::ALL.iter().zip(columns).map(|(&foot, &[x, y, z, surface])| (foot, [x, y, z], surface))
    }

    /// Its foot, and its axis unless it is the surface.
    pub fn of_foot(self) -> Option<(Foot, Option<usize>)> {
        let index = (self as usize).checked_sub(Self::LeftX as usize)?;
        Some((Foot::ALL[index / 4], Some(index % 4).filter(|&axis| axis < 3)))
    }

    /// A game fills it only now and then.
    pub fn is_sparse(self) -> bool {
        matches!(self, Self::Surface | Self::Plant) || self as usize >= Self::UpX as usize
    }
}
