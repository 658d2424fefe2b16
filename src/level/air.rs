//! The map of the air: an octree of cells, and a graph of all their regions.
//!
//! The air is divided into cubes of 6.4 m, or larger ones where it is empty or over open ground.
//! Points 0.4 m apart divide each cube into regions, which meet at portals.

use std::collections::HashMap;
use std::sync::Arc;

use super::bounds::Bounds;
use super::cell::{Cell, Portal};
use super::cube::Cube;
use super::error::LevelError;
use super::solids::Solids;
use super::space::Space;
use crate::movement::Vector;

const LEAF: u32 = 1 << 31;
const MOST_BYTES: usize = 512_000_000;
/// What a cell with its portals takes beside its lattice, about.
const CELL_BYTES: usize = 3000;

#[derive(Default)]
pub(super) struct Air {
    root: u32,
    branches: Vec<[u32; 8]>,
    /// Each with the number of its first region.
    cells: Vec<(Arc<Cell>, u32)>,
    /// The portals between two cells, which a rebuild keeps if it keeps both.
    joints: HashMap<[Cube; 2], Arc<[Portal]>>,
    /// Each region's hub, unless it is an empty cell.
    pub hubs: Vec<Option<Vector>>,
    /// For each region, a number that all share to which a way leads from it.
    pub islands: Vec<u32>,
    /// Where each region's links start, and where the last one's end.
    first_links: Vec<u32>,
    pub links: Vec<Link>,
    /// Apart from the links, which a search reads many more of.
    pub posts: Vec<Option<[Vector; 2]>>,
}

/// A portal, from one side.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub bounds: Bounds,
    pub to: u32,
}

/// What is to become of a leaf.
enum Plan {
    Keep(Arc<Cell>),
    Map(Cube, usize),
}

struct Planner<'a> {
    old: HashMap<Cube, &'a Arc<Cell>>,
    changed: &'a [Bounds],
    solids: &'a Solids,
    space: Space,
    branches: Vec<[u32; 8]>,
    leaves: Vec<Plan>,
    bytes: usize,
}

impl Planner<'_> {
    fn plan(&mut self, cube: Cube) -> Result<u32, LevelError> {
        let bounds = cube.bounds(self.space).grown(0.1);
        let is_changed = || self.changed.iter().any(|it| it.touches(bounds));
        let (plan, resolution) = if let Some(&cell) = self.old.get(&cube).filter(|_| !is_changed())
        {
            (Plan::Keep(cell.clone()), cell.resolution())
        } else if let Some(resolution) = cube.resolution(self.solids, self.space) {
            (Plan::Map(cube, resolution), resolution)
        } else {
            let index = self.branches.len();
            self.branches.push([0; 8]);
            for child in 0..1 << self.space.axes {
                self.branches[index][child] = self.plan(cube.child(child))?;
            }
            return Ok(index as u32);
        };
        self.leaves.push(plan);
        self.bytes += CELL_BYTES + 2 * resolution.pow(self.space.axes as u32);
        let index = self.leaves.len() as u32 - 1;
        if self.bytes > MOST_BYTES { Err(LevelError::TooLarge) } else { Ok(index | LEAF) }
    }
}

impl Air {
    /// Maps the cells that reach into what has changed, and shares the rest.
    pub fn rebuilt(
        &self,
        changed: &[Bounds],
        solids: &Solids,
        space: Space,
    ) -> Result<Self, LevelError> {
        let old = self.cells.iter().map(|(cell, _)| (cell.cube, cell)).collect();
        let (branches, leaves) = Default::default();
        let mut planner = Planner { old, changed, solids, space, branches, leaves, bytes: 0 };
        let root = planner.plan(Cube::ROOT)?;
        let mut air = Self { root, branches: planner.branches, ..Self::default() };
        let is_kept: Vec<_> = planner.leaves.iter().map(|it| matches!(it, Plan::Keep(_))).collect();
        for plan in planner.leaves {
            let cell = match plan {
                Plan::Keep(cell) => cell,
                Plan::Map(cube, resolution) => Arc::new(Cell::new(cube, resolution, solids, space)),
            };
            let first = air.hubs.len() as u32;
            air.hubs.extend(cell.hubs.iter().map(|&hub| (!cell.is_empty()).then_some(hub)));
            air.cells.push((cell, first));
        }
        let mut joined = Vec::new();
        for (index, (cell, first)) in air.cells.iter().enumerate() {
            for (axis, step) in (0..space.axes).flat_map(|axis| [(axis, 1), (axis, -1)]) {
                let Some(beside) = cell.cube.beside(axis, step) else { continue };
                let other_index = air.cell_at(beside, space);
                let (other, others_first) = &air.cells[other_index];
                // The smaller of two makes their joint, or else the lower.
                if (other.cube.side, step) < (cell.cube.side, 0) {
                    continue;
                }
                let key = [cell.cube, other.cube];
                let kept = self.joints.get(&key).filter(|_| is_kept[index] && is_kept[other_index]);
                let join = || cell.join(other, (axis, step), solids, space).into();
                joined.push((key, [*first, *others_first], kept.cloned().unwrap_or_else(join)));
            }
        }
        air.link(joined.iter().map(|(_, firsts, portals)| (*firsts, &**portals)));
        air.find_islands();
        air.joints = joined.into_iter().map(|(key, _, portals)| (key, portals)).collect();
        Ok(air)
    }

    /// Lays all portals out by region. Each joint comes with the first regions of its two cells.
    fn link<'a>(&mut self, joints: impl Iterator<Item = ([u32; 2], &'a [Portal])> + Clone) {
        let each = |visit: &mut dyn FnMut(usize, Link, Option<[Vector; 2]>)| {
            let mut visit_all = |firsts: [u32; 2], portals: &[Portal]| {
                for &Portal { regions, bounds, posts } in portals {
                    let [from, to] = [0, 1].map(|side| firsts[side] + u32::from(regions[side]));
                    visit(from as usize, Link { bounds, to }, posts);
                    visit(to as usize, Link { bounds, to: from }, posts.map(|[a, b]| [b, a]));
                }
            };
            self.cells.iter().for_each(|(cell, first)| visit_all([*first; 2], &cell.portals));
            joints.clone().for_each(|(firsts, portals)| visit_all(firsts, portals));
        };
        let mut ends = vec![0; self.hubs.len() + 1];
        each(&mut |from, _, _| ends[from] += 1);
        (1..ends.len()).for_each(|region| ends[region] += ends[region - 1]);
        let count = ends[self.hubs.len()] as usize;
        let mut links = vec![Link { bounds: Bounds::EMPTY, to: 0 }; count];
        let mut all_posts = vec![None; count];
        each(&mut |from, link, posts| {
            ends[from] -= 1;
            (links[ends[from] as usize], all_posts[ends[from] as usize]) = (link, posts);
        });
        (self.first_links, self.links, self.posts) = (ends, links, all_posts);
    }

    /// The cell that holds this cube's lowest corner.
    fn cell_at(&self, inner: Cube, space: Space) -> usize {
        let (mut cube, mut node) = (Cube::ROOT, self.root);
        while node & LEAF == 0 {
            let child = cube.child_towards(inner, space);
            (cube, node) = (cube.child(child), self.branches[node as usize][child]);
        }
        (node ^ LEAF) as usize
    }

    /// The cell that a point is in, and its first region.
    pub fn cell_around(&self, point: Vector, space: Space) -> &(Arc<Cell>, u32) {
        &self.cells[self.cell_at(Cube::at(point), space)]
    }

    /// Numbers each set of regions that are joined by one of its members.
    fn find_islands(&mut self) {
        self.islands = vec![u32::MAX; self.hubs.len()];
        for first in 0..self.hubs.len() as u32 {
            let mut waiting = Vec::new();
            let mut next = Some(first);
            while let Some(region) = next {
                if self.islands[region as usize] == u32::MAX {
                    self.islands[region as usize] = first;
                    waiting.extend(self.links[self.links_of(region)].iter().map(|link| link.to));
                }
                next = waiting.pop();
            }
        }
    }

    /// Their indices.
    pub fn links_of(&self, region: u32) -> std::ops::Range<usize> {
        self.first_links[region as usize] as usize..self.first_links[region as usize + 1] as usize
    }
}
