//! The octree's cubes, and how finely the air in each needs to be mapped.

use super::bounds::Bounds;
use super::solids::{Solids, normal};
use super::space::Space;
use crate::movement::Vector;

/// The side of the smallest.
const UNIT_M: f32 = 6.4;
/// Where the grid starts, so that no lattice point lies on a wall at a round coordinate.
const OFFSET_M: f32 = -0.713;
/// Open ground is mapped in cubes of up to this many units.
const WIDEST_GROUND: i32 = 16;
/// The cosine of the steepest slope that is ground.
const GENTLE: f32 = 0.7;
/// Two layers of ground that are closer than this are the faces of one slab.
const THICKEST_SLAB_M: f32 = 1.2;
/// Lattice points along a side: 0.4 m apart among walls, and 0.2 m in 2D, whose tiles can be small.
const FINE: usize = 16;
const FINE_IN_2D: usize = 32;
const COARSE: usize = 8;

/// In units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cube {
    corner: [i32; 3],
    pub side: i32,
}

impl Cube {
    pub const ROOT: Self = Self { corner: [-4096; 3], side: 8192 };

    pub fn side_m(self) -> f32 {
        self.side as f32 * UNIT_M
    }

    pub fn bounds(self, space: Space) -> Bounds {
        let at = |side| Vector(self.corner.map(|it| (it + side) as f32 * UNIT_M + OFFSET_M));
        Bounds { low: space.flattened(at(0)), high: space.flattened(at(self.side)) }
    }

    /// Each bit of the index picks the upper half of an axis.
    pub fn child(self, index: usize) -> Self {
        let side = self.side / 2;
        let corner =
            std::array::from_fn(|axis| self.corner[axis] + (index >> axis & 1) as i32 * side);
        Self { corner, side }
    }

    /// The smallest cube that a point lies in.
    pub fn at(point: Vector) -> Self {
        Self { corner: point.0.map(|it| ((it - OFFSET_M) / UNIT_M).floor() as i32), side: 1 }
    }

    /// The one of its own size that lies a step along an axis, unless that is outside the root.
    pub fn beside(mut self, axis: usize, step: i32) -> Option<Self> {
        self.corner[axis] += step * self.side;
        let from_root = self.corner[axis] - Self::ROOT.corner[axis];
        (0..Self::ROOT.side).contains(&from_root).then_some(self)
    }

    pub fn child_towards(self, inner: Self, space: Space) -> usize {
        let is_upper = |axis: usize| inner.corner[axis] >= self.corner[axis] + self.side / 2;
        (0..space.axes).map(|axis| usize::from(is_upper(axis)) << axis).sum()
    }

    /// How many lattice points it needs along a side: 1 if it is empty, and `None` if it must be split.
    pub fn resolution(self, solids: &Solids, space: Space) -> Option<usize> {
        let bounds = self.bounds(space).grown(0.01);
        if !solids.any_in(bounds, |_| true) {
            Some(1)
        } else if self.side > WIDEST_GROUND {
            None
        } else if space.is_2d() {
            (self.side == 1).then_some(FINE_IN_2D)
        } else if solids.any_in(bounds, |triangle| normal(triangle).dot(space.up).abs() < GENTLE) {
            (self.side == 1).then_some(FINE)
        } else {
            (self.side == 1 || !has_storeys(bounds, solids, space.up)).then_some(COARSE)
        }
    }
}

/// Whether there is room to live between a floor and a ceiling, which a coarse lattice could miss.
fn has_storeys(bounds: Bounds, solids: &Solids, up: Vector) -> bool {
    let side_m = bounds.size().0[0];
    let east = Vector([side_m, 0.0, 0.0]);
    let (north, rise) = (up.cross(east), up * (side_m / 2.0));
    (0..COARSE * COARSE).any(|column| {
        let [x, y] = [column % COARSE, column / COARSE].map(|it| (it as f32 + 0.5) / COARSE as f32);
        let middle = bounds.centre() + east * (x - 0.5) + north * (y - 0.5);
        let (mut lowest, mut highest) = (1.0_f32, 0.0_f32);
        solids.each_hit(middle - rise, middle + rise, |hit| {
            (lowest, highest) = (lowest.min(hit.share), highest.max(hit.share));
        });
        (highest - lowest) * side_m > THICKEST_SLAB_M
    })
}
