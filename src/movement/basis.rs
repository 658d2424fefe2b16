//! The one place that decides which way is up.

use super::{Axis, World};

/// Turns the game's vectors into east, north and up, keeping their handedness.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Basis(World);

impl Basis {
    #[inline]
    pub fn of(world: World) -> Self {
        Self(world)
    }

    pub fn units_per_metre(self) -> f32 {
        self.0.units_per_metre()
    }

    /// Still in the world's own units.
    #[inline]
    pub fn upright(self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        match self.0.up() {
            Axis::Y => [x, -z, y],
            Axis::Z => [x, y, z],
            Axis::NegativeY => [x, z, -y],
        }
    }

    #[inline]
    pub fn upright_metres(self, vector: [f32; 3]) -> [f32; 3] {
        self.upright(vector).map(|component| component / self.units_per_metre())
    }
}
