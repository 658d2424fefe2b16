//! Where a point joins the map of the air.

use arrayvec::ArrayVec;

use super::air::Air;
use super::bounds::Bounds;
use super::cube::Cube;
use super::solids::Solids;
use super::space::Space;
use crate::movement::Vector;

/// From a nook, the map is looked for this far to each side, and up to four times as far up.
const OUT_OF_A_NOOK_M: f32 = 0.8;

/// A region that a point can reach, by way of another point that is in sight of the hub.
#[derive(Clone, Copy)]
pub(super) struct Entrance {
    pub region: u32,
    pub by: Vector,
}

pub(super) struct Entrances<'a> {
    pub point: Vector,
    pub found: ArrayVec<Entrance, 12>,
    air: &'a Air,
    solids: &'a Solids,
    space: Space,
}

impl<'a> Entrances<'a> {
    pub fn of(point: Vector, air: &'a Air, solids: &'a Solids, space: Space) -> Self {
        let mut entrances = Self { point, found: ArrayVec::new(), air, solids, space };
        let own = air.cell_around(point, space);
        let near = Bounds::around([point]).grown(own.0.margin_m());
        let mut cells = ArrayVec::<_, 9>::from_iter([own]);
        for corner in (0..1 << space.axes).filter(|_| Cube::at(near.low) != Cube::at(near.high)) {
            let corner = [0, 1, 2].map(|axis| [near.low, near.high][corner >> axis & 1].0[axis]);
            let other = air.cell_around(Vector(corner), space);
            cells.extend(cells.iter().all(|it| !std::ptr::eq(*it, other)).then_some(other));
        }
        for (cell, first) in cells {
            entrances.try_each(cell.near(point, space), *first, |region| region);
        }
        entrances
    }

    /// Adds each that is in sight, unless one of its kind is known.
    fn try_each(
        &mut self,
        near: impl Iterator<Item = (u16, Vector)>,
        first: u32,
        kind: impl Fn(u32) -> u32,
    ) {
        for (region, by) in near.map(|(region, by)| (first + u32::from(region), by)) {
            if self.found.iter().all(|known| kind(known.region) != kind(region))
                && self.solids.is_clear(self.point, by)
            {
                let _ = self.found.try_push(Entrance { region, by });
            }
        }
    }

    /// For a point in a nook that is too narrow to be mapped, as between two crates.
    pub fn look_further(&mut self) {
        let Self { point, air, space, .. } = *self;
        let sides = (0..2 * space.axes).map(|side| {
            let mut way = Vector::ZERO;
            way.0[side / 2] = if side % 2 == 0 { 1.0 } else { -1.0 };
            way
        });
        for way in sides.chain([2.0, 3.0, 4.0].map(|times| space.flattened(space.up) * times)) {
            let further = point + way * OUT_OF_A_NOOK_M;
            let (cell, first) = air.cell_around(further, space);
            let hubs = (0..).zip(cell.hubs.iter().copied()).take(4);
            self.try_each(cell.near(further, space).chain(hubs), *first, |region| {
                air.islands[region as usize]
            });
        }
    }

    /// Whether any way leads from the one point to the other.
    pub fn are_joined_to(&self, others: &Self) -> bool {
        let island = |entrance: &Entrance| self.air.islands[entrance.region as usize];
        self.found.iter().any(|own| others.found.iter().any(|other| island(own) == island(other)))
    }
}
