//! Boxes along the axes, in metres.

use crate::movement::{Vector, greater, lesser};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub low: Vector,
    pub high: Vector,
}

#[inline(always)]
fn each(Vector(a): Vector, Vector(b): Vector, pick: impl Fn(f32, f32) -> f32) -> Vector {
    Vector([pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])])
}

impl Bounds {
    pub const EMPTY: Self = Self { low: Vector([f32::MAX; 3]), high: Vector([f32::MIN; 3]) };

    pub fn around(points: impl IntoIterator<Item = Vector>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, it| all.with(Self { low: it, high: it }))
    }

    pub fn with(self, other: Self) -> Self {
        Self { low: each(self.low, other.low, lesser), high: each(self.high, other.high, greater) }
    }

    pub fn grown(self, by_m: f32) -> Self {
        Self { low: self.low - Vector([by_m; 3]), high: self.high + Vector([by_m; 3]) }
    }

    pub fn centre(self) -> Vector {
        (self.low + self.high) * 0.5
    }

    pub fn size(self) -> Vector {
        self.high - self.low
    }

    pub fn half_area(self) -> f32 {
        let [x, y, z] = self.size().0.map(|side| greater(side, 0.0));
        x * y + y * z + z * x
    }

    pub fn touches(self, other: Self) -> bool {
        (0..3).all(|axis| {
            self.low.0[axis] <= other.high.0[axis] && other.low.0[axis] <= self.high.0[axis]
        })
    }

    #[inline(always)]
    pub fn nearest_to(&self, point: Vector) -> Vector {
        each(each(point, self.low, greater), self.high, lesser)
    }
}
