//! Divides a cube's air into regions, each of which is in sight of one point, its hub.
//!
//! Regions start where there is most room and all spread at once, so they meet in doorways.

use std::collections::VecDeque;

use super::lattice::{Cuts, Lattice, ON_A_WALL};
use super::solids::Solids;

pub(super) const NO_REGION: u16 = u16::MAX;
/// From this many points off the walls on, the air is open. A doorway is never that wide.
const OPEN: u8 = 3;
/// Beyond this, a hub is the better for being central.
const ROOMY: u8 = 4;

pub(super) struct Regions {
    /// Each point's region.
    pub labels: Vec<u16>,
    /// Each region's point.
    pub hubs: Vec<usize>,
}

struct Flood<'a> {
    lattice: Lattice,
    cuts: &'a Cuts,
    solids: &'a Solids,
    clearances: Vec<u8>,
    regions: Regions,
    /// The last region that was found not to see each point.
    refused: Vec<u16>,
    spreading: VecDeque<usize>,
    /// Points with a neighbour that is too near a wall for now.
    held: Vec<usize>,
}

pub(super) fn divide(lattice: Lattice, cuts: &Cuts, solids: &Solids) -> Regions {
    let (clearances, unset) = (clearances(lattice, cuts), vec![NO_REGION; lattice.count()]);
    let regions = Regions { labels: unset.clone(), hubs: Vec::new() };
    let (spreading, held) = Default::default();
    let mut flood =
        Flood { lattice, cuts, solids, clearances, regions, refused: unset, spreading, held };
    for least in (0..=OPEN).rev() {
        flood.spreading.extend(flood.held.drain(..));
        flood.spread(least);
        let mut seeds: Vec<usize> = (0..lattice.count()).collect();
        seeds.retain(|&it| flood.is_free(it) && flood.clearances[it] >= least);
        // The first takes most, so only the rest are sorted.
        if let Some(first) = seeds.iter().copied().min_by_key(|&it| flood.rank(it)) {
            flood.seed(first, least);
        }
        seeds.retain(|&it| flood.is_free(it));
        seeds.sort_by_cached_key(|&it| flood.rank(it));
        seeds.into_iter().for_each(|seed| flood.seed(seed, least));
    }
    flood.regions
}

/// How many points lie between each and a wall, up to [`ROOMY`].
fn clearances(lattice: Lattice, cuts: &Cuts) -> Vec<u8> {
    let mut clearances: Vec<u8> =
        cuts.0.iter().map(|&it| if it == 0 { ROOMY } else { 0 }).collect();
    for axis in 0..lattice.axes {
        let stride = lattice.stride(axis);
        for first in lattice.face(axis) {
            let row = (0..lattice.across()).map(|place| first + place * stride);
            let mut last = ROOMY;
            for index in row.clone().chain(row.rev()) {
                last = clearances[index].min(last + 1);
                clearances[index] = last;
            }
        }
    }
    clearances
}

impl Flood<'_> {
    fn is_free(&self, index: usize) -> bool {
        self.regions.labels[index] == NO_REGION && self.cuts.0[index] != ON_A_WALL
    }

    /// The least is the best hub: the furthest from walls, and then the most central.
    fn rank(&self, index: usize) -> (u8, usize) {
        let off = |axis| (2 * self.lattice.place(index, axis) + 1).abs_diff(self.lattice.across());
        (ROOMY - self.clearances[index], (0..self.lattice.axes).map(off).sum())
    }

    fn seed(&mut self, hub: usize, least: u8) {
        if self.is_free(hub) {
            self.regions.labels[hub] = self.regions.hubs.len() as u16;
            self.regions.hubs.push(hub);
            self.spreading.push_back(hub);
            self.spread(least);
        }
    }

    /// To the points with at least this clearance.
    fn spread(&mut self, least: u8) {
        while let Some(index) = self.spreading.pop_front() {
            let (region, mut is_held) = (self.regions.labels[index], false);
            for direction in 0..2 * self.lattice.axes {
                let Some(next) = self.lattice.linked(self.cuts, index, direction) else { continue };
                if self.regions.labels[next] != NO_REGION || self.refused[next] == region {
                } else if self.clearances[next] < least {
                    is_held = true;
                } else if self.is_in_sight(next, region) {
                    self.regions.labels[next] = region;
                    self.spreading.push_back(next);
                } else {
                    self.refused[next] = region;
                }
            }
            if is_held {
                self.held.push(index);
            }
        }
    }

    /// If all its neighbours towards the hub are in sight, so is it, and that spares a ray.
    fn is_in_sight(&self, index: usize, region: u16) -> bool {
        let (lattice, hub) = (&self.lattice, self.regions.hubs[usize::from(region)]);
        let follows = |axis| {
            let (own, hubs) = (lattice.place(index, axis), lattice.place(hub, axis));
            let before = || lattice.linked(self.cuts, index, 2 * axis + usize::from(own > hubs));
            own == hubs || before().is_some_and(|it| self.regions.labels[it] == region)
        };
        (0..lattice.axes).all(follows)
            || self.solids.is_clear(lattice.point(index), lattice.point(hub))
    }
}
