//! The air in one leaf of the octree: its regions, and the portals between them.

use std::collections::BTreeMap;

use super::bounds::Bounds;
use super::cube::Cube;
use super::lattice::Lattice;
use super::regions::{NO_REGION, Regions, divide};
use super::solids::Solids;
use super::space::Space;
use crate::movement::Vector;

/// The contacts of a portal that are tried for a clear view of both hubs.
const CONTACTS_TRIED: usize = 6;

pub(super) struct Cell {
    pub cube: Cube,
    /// Of one point, if the cube is empty.
    lattice: Lattice,
    labels: Vec<u16>,
    pub hubs: Vec<Vector>,
    pub portals: Vec<Portal>,
}

/// An opening between two regions.
#[derive(Clone, Copy)]
pub(super) struct Portal {
    pub regions: [u16; 2],
    pub bounds: Bounds,
    /// A point in each region, in sight of its hub and of the other. Two empty cells need none.
    pub posts: Option<[Vector; 2]>,
}

/// Pairs of points that are in sight of each other, by their two regions.
type Contacts = BTreeMap<[u16; 2], Vec<[Vector; 2]>>;

impl Cell {
    pub fn new(cube: Cube, resolution: usize, solids: &Solids, space: Space) -> Self {
        let lattice = Lattice::new(cube, resolution, space);
        if resolution == 1 {
            let hubs = vec![lattice.point(0)];
            return Self { cube, lattice, labels: vec![0], hubs, portals: Vec::new() };
        }
        let cuts = lattice.cuts(solids);
        let Regions { labels, hubs } = divide(lattice, &cuts, solids);
        let mut contacts = Contacts::new();
        for (index, &label) in labels.iter().enumerate() {
            for next in (0..space.axes).filter_map(|axis| lattice.linked(&cuts, index, 2 * axis)) {
                if labels[next] != label {
                    let pair = if label < labels[next] { [index, next] } else { [next, index] };
                    let regions = pair.map(|it| labels[it]);
                    contacts.entry(regions).or_default().push(pair.map(|it| lattice.point(it)));
                }
            }
        }
        let hubs = hubs.into_iter().map(|hub| lattice.point(hub)).collect();
        let mut cell = Self { cube, lattice, labels, hubs, portals: Vec::new() };
        cell.portals = portals(contacts, [&cell; 2], lattice.spacing_m, solids);
        cell
    }

    pub fn is_empty(&self) -> bool {
        self.resolution() == 1
    }

    pub fn resolution(&self) -> usize {
        self.lattice.across()
    }

    /// A point within this of a face has some of its nearest lattice points in the next cell.
    pub fn margin_m(&self) -> f32 {
        if self.is_empty() { 0.0 } else { self.lattice.spacing_m / 2.0 }
    }

    /// The mapped points nearest to one in or beside the cell, with their regions. Each is in sight of its hub.
    pub fn near(&self, point: Vector, space: Space) -> impl Iterator<Item = (u16, Vector)> {
        let mapped = self.lattice.around(point).take(self.labels.len()).map(move |index| {
            let within = || self.cube.bounds(space).nearest_to(point);
            (self.labels[index], if self.is_empty() { within() } else { self.lattice.point(index) })
        });
        mapped.filter(|&(region, _)| region != NO_REGION)
    }

    fn region_in_sight(&self, point: Vector, solids: &Solids) -> Option<u16> {
        let likeliest = self.lattice.around(point).take(1).map(|index| self.labels[index]);
        let sees = |hub: &Vector| self.is_empty() || solids.is_clear(point, *hub);
        let mut regions = likeliest.chain((0..self.hubs.len() as u16).take(16));
        regions.find(|&region| self.hubs.get(usize::from(region)).is_some_and(sees))
    }

    /// The portals to a cell that is no smaller, and lies a step along this axis.
    pub fn join(
        &self,
        other: &Self,
        (axis, step): (usize, i32),
        solids: &Solids,
        space: Space,
    ) -> Vec<Portal> {
        if self.is_empty() && other.is_empty() {
            let mut bounds = self.cube.bounds(space);
            let face = if step > 0 { bounds.high.0[axis] } else { bounds.low.0[axis] };
            (bounds.low.0[axis], bounds.high.0[axis]) = (face, face);
            return vec![Portal { regions: [0; 2], bounds, posts: None }];
        }
        let spacing_m = self.lattice.spacing_m.min(other.lattice.spacing_m);
        let across = ((self.cube.side_m() / spacing_m).round() as usize).max(4);
        let samples = Lattice::new(self.cube, across, space);
        let far_face = (across - 1) * samples.stride(axis);
        let region = |cell: &Self, index: usize, point| match cell.lattice.spacing_m
            == samples.spacing_m
            && cell.cube.side == self.cube.side
        {
            true => Some(cell.labels[index]).filter(|&region| region != NO_REGION),
            false => cell.region_in_sight(point, solids),
        };
        let mut contacts = Contacts::new();
        for first in samples.face(axis) {
            let [own, others] =
                if step > 0 { [first + far_face, first] } else { [first, first + far_face] };
            let (inside, mut outside) = (samples.point(own), samples.point(own));
            outside.0[axis] += step as f32 * samples.spacing_m;
            if let Some(own) = region(self, own, inside)
                && let Some(others) = region(other, others, outside)
                && solids.is_clear(inside, outside)
            {
                contacts.entry([own, others]).or_default().push([inside, outside]);
            }
        }
        portals(contacts, [self, other], samples.spacing_m, solids)
    }
}

/// One for each patch of contacts, since two regions can meet in two doorways.
fn portals(contacts: Contacts, cells: [&Cell; 2], spacing_m: f32, solids: &Solids) -> Vec<Portal> {
    let middle = |[a, b]: [Vector; 2]| (a + b) * 0.5;
    let mut portals = Vec::new();
    for (regions, mut left) in contacts {
        while let Some(&first) = left.first() {
            let (mut patch, mut bounds) = (Vec::new(), Bounds::around([middle(first)]));
            loop {
                let before = patch.len();
                patch.extend(left.extract_if(.., |&mut contact| {
                    let own = Bounds::around([middle(contact)]);
                    let is_near = own.grown(1.1 * spacing_m).touches(bounds);
                    bounds = if is_near { bounds.with(own) } else { bounds };
                    is_near
                }));
                if patch.len() == before {
                    break;
                }
            }
            // Never negative, so its bits sort as it does.
            let off_centre = |&it: &[Vector; 2]| (middle(it) - bounds.centre()).length().to_bits();
            patch.sort_by_cached_key(off_centre);
            let sees_hubs = |contact: &&[Vector; 2]| {
                let hub = |side: usize| cells[side].hubs[usize::from(regions[side])];
                (0..2)
                    .all(|side| cells[side].is_empty() || solids.is_clear(contact[side], hub(side)))
            };
            let posts =
                patch.iter().take(CONTACTS_TRIED).find(sees_hubs).or(patch.first()).copied();
            portals.push(Portal { regions, bounds, posts });
        }
    }
    portals
}
