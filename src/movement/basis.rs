//! The one place that decides which way is up.

use super::{Axis, World, length};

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
        self.upright(vector).map(|component| component / self.units_per_metre())
    }

    /// Turned by the least that gives this up, so that a heading means what it did a frame ago.
    /// `None` for a zero vector.
    #[inline(never)]
    pub fn tilted_to(self, up: [f32; 3]) -> Option<Tilt> {
        let up = unit(up)?;
        let row = |row: usize| AXES.map(|axis| self.upright(axis)[row]);
        let (east, old_up) = (row(0), row(2));
        let less = |from: [f32; 3], share: f32, of: [f32; 3]| {
            std::array::from_fn(|i| from[i] - share * of[i])
        };
        let halfway = less(old_up, -1.0, up);
        // Turned right over, it keeps its east.
        let turned = match dot(halfway, up) {
            nearness if nearness > 1e-3 => less(east, dot(east, up) / nearness, halfway),
            _ => east,
        };
        let level = |vector| Some(less(vector, dot(vector, up), up)).filter(|&it| length(it) > 0.5);
        let east = [turned].into_iter().chain(AXES).find_map(|vector| unit(level(vector)?))?;
        Some(Tilt { east, up })
    }
}

const AXES: [[f32; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

impl Tilt {
    #[inline(never)]
    fn upright(&self, vector: [f32; 3]) -> [f32; 3] {
        let Self { east, up } = *self;
        let north = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| up[a] * east[b] - up[b] * east[a]);
        [east, north, up].map(|axis| dot(axis, vector))
    }
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn unit(vector: [f32; 3]) -> Option<[f32; 3]> {
    // The square of a tiny vector would be zero.
    let largest = vector.iter().fold(0.0, |largest: f32, component| largest.max(component.abs()));
    let vector = vector.map(|component| component / largest);
    let size = length(vector);
    size.is_finite().then(|| vector.map(|component| component / size))
}
