//! The switch and the budget for occlusion.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

/// Insert it to have each [`FootstepOcclusion`](crate::FootstepOcclusion) set by a ray, from the nearest listener to the character's hip.
///
/// Characters that have just stepped come first, and the rest take turns. Sensors, characters and
/// the body that carries the listener hide nothing. It is off while the game has a [level](crate::FootstepLevel).
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Resource)]
#[reflect(Resource, Default, Clone, Debug, PartialEq)]
#[type_path = "bevy_footpace::avian::occlusion"] // As scenes have it.
#[non_exhaustive]
pub struct OcclusionRays {
    /// The most rays that are cast in a frame. Default: 16.
    pub per_frame: usize,
    /// How muffled a hidden character is, from 0 to 1. Default: 0.8.
    pub amount: f32,
    /// avian3d's layers that hide. Default: all.
    #[cfg(feature = "avian3d")]
    pub walls: avian3d::prelude::LayerMask,
}

impl OcclusionRays {
    /// With this budget of rays for each frame.
    pub const fn per_frame(per_frame: usize) -> Self {
        Self {
            per_frame,
            amount: 0.8,
            #[cfg(feature = "avian3d")]
            walls: avian3d::prelude::LayerMask::ALL,
        }
    }
}

impl Default for OcclusionRays {
    fn default() -> Self {
        Self::per_frame(16)
    }
}
