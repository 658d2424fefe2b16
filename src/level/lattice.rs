//! Points at even spaces through a cube, and which of them a wall parts.

use super::cube::Cube;
use super::solids::Solids;
use super::space::Space;
use crate::movement::Vector;

/// A point this near to a triangle is on neither side of it.
const ON_A_WALL_M: f32 = 0.003;

/// A point's index holds its place along each axis in `bits` bits.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    first: Vector,
    pub spacing_m: f32,
    bits: usize,
    pub axes: usize,
}

/// For each point, a bit for each direction in which a wall lies before the next point.
pub(super) struct Cuts(pub Vec<u8>);

pub(super) const ON_A_WALL: u8 = u8::MAX;

impl Lattice {
    /// `across` is a power of two.
    pub fn new(cube: Cube, across: usize, space: Space) -> Self {
        let spacing_m = cube.side_m() / across as f32;
        let first = space.flattened(cube.bounds(space).low + Vector([spacing_m / 2.0; 3]));
        Self { first, spacing_m, bits: across.ilog2() as usize, axes: space.axes }
    }

    pub fn across(&self) -> usize {
        1 << self.bits
    }

    pub fn count(&self) -> usize {
        1 << (self.bits * self.axes)
    }

    #[inline]
    pub fn stride(&self, axis: usize) -> usize {
        1 << (self.bits * axis)
    }

    #[inline]
    pub fn place(&self, index: usize, axis: usize) -> usize {
        index >> (self.bits * axis) & (self.across() - 1)
    }

    #[inline]
    pub fn point(&self, index: usize) -> Vector {
        self.first + Vector([0, 1, 2].map(|axis| self.place(index, axis) as f32)) * self.spacing_m
    }

    /// The points on its lowest face across this axis.
    pub fn face(&self, axis: usize) -> impl Iterator<Item = usize> + use<> {
        let (below, bits) = (self.stride(axis) - 1, self.bits);
        (0..self.count() >> bits).map(move |it| (it & below) | (it & !below) << bits)
    }

    /// The points of the lattice's own cube around this one. The nearest is the first.
    pub fn around(&self, point: Vector) -> impl Iterator<Item = usize> + use<> {
        let (mut nearest, mut other) = ([0; 3], [0; 3]);
        for axis in 0..self.axes {
            let place = (point - self.first).0[axis] / self.spacing_m;
            let clamped = |place: f32| (place as usize).min(self.across() - 1) * self.stride(axis);
            let (below, above) = (clamped(place), clamped(place + 1.0));
            nearest[axis] = clamped(place + 0.5);
            other[axis] = below + above - nearest[axis];
        }
        let pick = move |corner: usize, axis: usize| [nearest, other][corner >> axis & 1][axis];
        (0..1 << self.axes).map(move |corner| pick(corner, 0) + pick(corner, 1) + pick(corner, 2))
    }

    /// Casts one ray along each row, a little past both ends.
    pub fn cuts(&self, solids: &Solids) -> Cuts {
        let (mut cuts, across) = (vec![0; self.count()], self.across());
        for axis in 0..self.axes {
            let mut step = Vector::ZERO;
            step.0[axis] = self.spacing_m;
            for first in self.face(axis) {
                let from = self.point(first) - step * 0.5;
                solids.each_hit(from, from + step * across as f32, |hit| {
                    let place = hit.share * across as f32 + 0.5;
                    let mut mark = |place: usize, bits| {
                        if (1..=across).contains(&place) {
                            cuts[first + (place - 1) * self.stride(axis)] |= bits;
                        }
                    };
                    mark(place as usize, 1 << (2 * axis));
                    mark(place as usize + 1, 2 << (2 * axis));
                    let nearest = (place + 0.5) as usize;
                    if (place - nearest as f32).abs() * self.spacing_m < ON_A_WALL_M {
                        mark(nearest, ON_A_WALL);
                    }
                });
            }
        }
        Cuts(cuts)
    }

    /// The next point in a direction, unless a wall or the cube's face comes first. The directions
    /// go up and down each axis in turn.
    #[inline]
    pub fn linked(&self, cuts: &Cuts, index: usize, direction: usize) -> Option<usize> {
        let (axis, is_down) = (direction / 2, direction % 2 == 1);
        let last = if is_down { 0 } else { self.across() - 1 };
        let is_linked = cuts.0[index] >> direction & 1 == 0 && self.place(index, axis) != last;
        is_linked
            .then(|| if is_down { index - self.stride(axis) } else { index + self.stride(axis) })
            .filter(|&next| cuts.0[next] != ON_A_WALL)
    }
}
