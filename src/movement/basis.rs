//! The one place that decides which way is up.

use super::cleanup::vector::Vector;
use super::{Axis, World};

/// Turns the game's vectors into east, north and up, keeping their handedness.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Basis<'a> {
    world: World,
    tilt: Option<&'a Tilt>,
}

/// The unit vectors of a character with an up of its own, in the game's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tilt {
    pub east: [f32; 3],
    pub up: [f32; 3],
}

impl<'a> Basis<'a> {
    #[inline]
    pub fn of(world: World, tilt: Option<&'a Tilt>) -> Self {
        Self { world, tilt }
    }

    pub fn units_per_metre(self) -> f32 {
        self.world.units_per_metre()
    }

    /// Still in the world's own units.
    #[inline]
    pub fn upright(self, vector @ [x, y, z]: [f32; 3]) -> [f32; 3] {
        match (self.tilt, self.world.up()) {
            (Some(tilt), _) => tilt.upright(vector),
            (None, Axis::Y) => [x, -z, y],
            (None, Axis::Z) => [x, y, z],
            (None, Axis::NegativeY) => [x, z, -y],
        }
    }

    #[inline]
    pub fn upright_metres(self, vector: [f32; 3]) -> [f32; 3] {
        let ([east, north, up], metre) = (self.upright(vector), self.units_per_metre());
        [east / metre, north / metre, up / metre]
    }

    /// East, north and up, for turning several vectors with no branch.
    #[inline(always)]
    pub fn axes(self) -> [Vector; 3] {
        let [x, y, z] = [Vector(AXES[0]), Vector(AXES[1]), Vector(AXES[2])];
        match (self.tilt, self.world.up()) {
            (Some(tilt), _) => tilt.axes(),
            (None, Axis::Y) => [x, z * -1.0, y],
            (None, Axis::Z) => [x, y, z],
            (None, Axis::NegativeY) => [x, z, y * -1.0],
        }
    }

    /// Turned by the least that gives this up, so that a heading means what it did a frame ago.
    /// `None` for a zero vector.
    #[inline(never)]
    pub fn tilted_to(self, up: [f32; 3]) -> Option<Tilt> {
        let up = Vector(up).unit()?;
        let [east, _, old_up] = self.axes();
        let halfway = old_up + up;
        // Turned right over, it keeps its east.
        let turned = match halfway.dot(up) {
            nearness if nearness > 1e-3 => east - halfway * (east.dot(up) / nearness),
            _ => east,
        };
        let level =
            |vector: Vector| Some(vector - up * vector.dot(up)).filter(|it| it.length() > 0.5);
        let mut candidates = [turned].into_iter().chain(AXES.map(Vector));
        let east = candidates.find_map(|vector| level(vector)?.unit())?;
        Some(Tilt { east: east.0, up: up.0 })
    }
}

const AXES: [[f32; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

impl Tilt {
    #[inline(always)]
    fn axes(&self) -> [Vector; 3] {
        let (east, up) = (Vector(self.east), Vector(self.up));
        [east, up.cross(east), up]
    }

    #[inline(never)]
    fn upright(&self, vector: [f32; 3]) -> [f32; 3] {
        self.axes().map(|axis| axis.dot(Vector(vector)))
    }
}
