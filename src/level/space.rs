//! The model's coordinates: the game's own axes, in metres.

use super::error::LevelError;
use crate::movement::{Basis, Vector, World};

/// A level lies within this of the origin, where an `f32` still tells millimetres apart.
pub(super) const FURTHEST_M: f32 = 16_000.0;
/// A sound or an ear may lie outside it, as far as squares do not overflow.
const FURTHEST_POINT_M: f32 = 1e9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    pub world: World,
    pub up: Vector,
    /// 3, or 2 for a level that is the plane z = 0.
    pub axes: usize,
}

impl Space {
    pub fn new(world: World, is_2d: bool) -> Self {
        Self { world, up: Basis::of(world, None).axes()[2], axes: if is_2d { 2 } else { 3 } }
    }

    pub fn is_2d(&self) -> bool {
        self.axes == 2
    }

    pub fn metres(&self, vector: [f32; 3]) -> Vector {
        Vector(vector) * self.world.units_per_metre().recip()
    }

    pub fn units(&self, vector_m: Vector) -> [f32; 3] {
        (vector_m * self.world.units_per_metre()).0
    }

    pub fn flattened(&self, Vector([x, y, z]): Vector) -> Vector {
        Vector([x, y, if self.is_2d() { 0.0 } else { z }])
    }

    /// A point that a caller asks about.
    pub fn point_m(&self, point: [f32; 3], name: &'static str) -> Result<Vector, LevelError> {
        let point_m = self.metres(point);
        let is_sound = point_m.0.iter().all(|it| it.abs() <= FURTHEST_POINT_M);
        if is_sound { Ok(self.flattened(point_m)) } else { Err(LevelError::OutOfRange(name)) }
    }
}
