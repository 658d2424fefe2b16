//! Finds which portals a way goes through: A*, with all its memory on the stack.

use arrayvec::ArrayVec;

use super::air::Air;
use super::bounds::Bounds;
use super::doors::Shut;
use super::entrances::{Entrance, Entrances};
use crate::movement::{Vector, greater, lesser};

/// A search that meets more regions than this finds no way.
const MOST_VISITS: usize = 2048;
const SLOTS: usize = 2 * MOST_VISITS;
const MOST_STOPS: usize = 256;
const NONE: u16 = u16::MAX;

/// Points with a clear line from each to the next.
pub(super) type Route = ArrayVec<Stop, MOST_STOPS>;

#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub point: Vector,
    /// It is needed only if the stops that are not spare do not see each other.
    pub is_spare: bool,
}

/// The best way into a region so far.
#[derive(Clone, Copy)]
struct Visit {
    region: u32,
    /// The link that led here, or for a first region its entrance.
    by: u32,
    before: u16,
    is_done: bool,
    /// The shut doors between where it came in and the hub.
    doors: u8,
    point: Vector,
    length_m: f32,
}

pub(super) struct Search<'a> {
    pub air: &'a Air,
    pub ends: &'a [Entrances<'a>; 2],
    /// Routes zigzag, so this must be well over the longest way that is wanted.
    pub longest_m: f32,
    /// Doors to avoid, and how much further it is worth going for each.
    pub shut: (&'a Shut<'a>, f32),
}

impl Search<'_> {
    /// Gives it from the second end back to the first, and how many regions it met.
    pub fn run(&self, route: &mut Route) -> usize {
        let mut frontier =
            Frontier { visits: ArrayVec::new(), slots: [NONE; SLOTS], heap: ArrayVec::new() };
        if let Some((last, entrance)) = self.explore(&mut frontier)
            && self.trace(&frontier.visits, last, entrance, route).is_none()
        {
            route.clear();
        }
        frontier.visits.len()
    }

    fn explore(&self, frontier: &mut Frontier) -> Option<(u16, Vector)> {
        let ([start, goal], air, (shut, toll_m)) = (self.ends, self.air, self.shut);
        for (by, entrance) in (0..).zip(&start.found) {
            let &Entrance { region, by: post } = entrance;
            let doors = shut.along([start.point, post, self.hub(region, post)]);
            let visit = Visit {
                region,
                by,
                before: NONE,
                is_done: false,
                doors,
                point: start.point,
                length_m: 0.0,
            };
            frontier.offer(visit, goal.point);
        }
        let (mut best, mut least_m) = (None, self.longest_m);
        while let Some((index, visit)) = frontier.take_under(least_m) {
            let toll_m = |doors: u8| (visit.doors ^ doors).count_ones() as f32 * toll_m;
            let hub = self.hub(visit.region, visit.point);
            for &Entrance { by, .. } in goal.found.iter().filter(|it| it.region == visit.region) {
                let length_m = self.onwards_m(&frontier.visits, &visit, goal.point)
                    + toll_m(shut.along([hub, by, goal.point]));
                if length_m < least_m {
                    (best, least_m) = (Some((index, by)), length_m);
                }
            }
            for by in air.links_of(visit.region) {
                let link = &air.links[by];
                if frontier.is_done(link.to) {
                    continue;
                }
                let point = crossing(&link.bounds, visit.point, goal.point);
                let mut length_m = self.onwards_m(&frontier.visits, &visit, point);
                let mut doors = 0;
                if !shut.is_empty() {
                    let [near, far] = air.posts[by].unwrap_or([point; 2]);
                    length_m += toll_m(shut.along([hub, near, far]));
                    doors = shut.along([far, self.hub(link.to, far)]);
                }
                if length_m + (goal.point - point).length() < least_m {
                    let (region, by) = (link.to, by as u32);
                    frontier.offer(
                        Visit { region, by, before: index, is_done: false, doors, point, length_m },
                        goal.point,
                    );
                }
            }
        }
        best
    }

    fn hub(&self, region: u32, in_an_empty_cell: Vector) -> Vector {
        self.air.hubs[region as usize].unwrap_or(in_an_empty_cell)
    }

    /// The length up to a further point, for which the last portal is crossed at a better place.
    #[inline]
    fn onwards_m(&self, visits: &[Visit], visit: &Visit, point: Vector) -> f32 {
        let plain_m = visit.length_m + (point - visit.point).length();
        let Some(before) = visits.get(usize::from(visit.before)) else { return plain_m };
        let better = crossing(&self.air.links[visit.by as usize].bounds, before.point, point);
        let last_leg_m = (visit.point - before.point).length();
        let legs_m = (better - before.point).length() + (point - better).length();
        lesser(plain_m, visit.length_m - last_leg_m + legs_m)
    }

    fn trace(
        &self,
        visits: &[Visit],
        last: u16,
        entrance: Vector,
        route: &mut Route,
    ) -> Option<()> {
        let [start, goal] = self.ends;
        let mut add = |point, is_spare| route.try_push(Stop { point, is_spare }).ok();
        add(goal.point, false)?;
        add(entrance, true)?;
        let mut visit = &visits[usize::from(last)];
        loop {
            self.air.hubs[visit.region as usize].map_or(Some(()), |hub| add(hub, true))?;
            let Some(before) = visits.get(usize::from(visit.before)) else { break };
            match self.air.posts[visit.by as usize] {
                Some([near, far]) => add(far, false).and(add(near, true))?,
                None => add(visit.point, false)?,
            }
            visit = before;
        }
        add(start.found[visit.by as usize].by, true)?;
        add(start.point, false)
    }
}

/// About where the shortest way between two points touches a portal.
#[inline(always)]
fn crossing(portal: &Bounds, from: Vector, to: Vector) -> Vector {
    let (before_m, after_m) =
        ((portal.nearest_to(from) - from).length(), (portal.nearest_to(to) - to).length());
    portal.nearest_to(from + (to - from) * (before_m / greater(before_m + after_m, 1e-6)))
}

struct Frontier {
    visits: ArrayVec<Visit, MOST_VISITS>,
    /// A hash table from regions to visits.
    slots: [u16; SLOTS],
    /// The least first: the bits of a way's least whole length, over its visit.
    heap: ArrayVec<u64, MOST_VISITS>,
}

impl Frontier {
    #[inline]
    fn slot_of(&self, region: u32) -> usize {
        let mut slot = (region.wrapping_mul(0x9E37_79B9) >> 16) as usize % SLOTS;
        while self.visits.get(usize::from(self.slots[slot])).is_some_and(|it| it.region != region) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    #[inline]
    fn is_done(&self, region: u32) -> bool {
        self.visits.get(usize::from(self.slots[self.slot_of(region)])).is_some_and(|it| it.is_done)
    }

    fn offer(&mut self, visit: Visit, goal: Vector) {
        let whole_m = |visit: &Visit| visit.length_m + (goal - visit.point).length();
        let slot = self.slot_of(visit.region);
        if self.heap.is_full() {
            return;
        } else if let Some(known) = self.visits.get_mut(usize::from(self.slots[slot])) {
            if whole_m(known) <= whole_m(&visit) {
                return;
            }
            *known = visit;
        } else if self.visits.try_push(visit).is_ok() {
            self.slots[slot] = self.visits.len() as u16 - 1;
        } else {
            return;
        }
        let entry = u64::from(whole_m(&visit).to_bits()) << 32 | u64::from(self.slots[slot]);
        let mut place = self.heap.len();
        self.heap.push(entry);
        while place > 0 && self.heap[(place - 1) / 2] > entry {
            self.heap[place] = self.heap[(place - 1) / 2];
            place = (place - 1) / 2;
        }
        self.heap[place] = entry;
    }

    /// The most promising visit that is not done yet, if its way could be shorter than this.
    fn take_under(&mut self, limit_m: f32) -> Option<(u16, Visit)> {
        loop {
            let entry = self.heap.swap_pop(0)?;
            let mut place = 0;
            while let Some(&first) = self.heap.get(2 * place + 1) {
                let is_second = self.heap.get(2 * place + 2).is_some_and(|&second| second < first);
                let child = 2 * place + 1 + usize::from(is_second);
                if self.heap[place] <= self.heap[child] {
                    break;
                }
                self.heap.swap(place, child);
                place = child;
            }
            let visit = &mut self.visits[usize::from(entry as u16)];
            if f32::from_bits((entry >> 32) as u32) >= limit_m {
                return None;
            } else if !std::mem::replace(&mut visit.is_done, true) {
                return Some((entry as u16, *visit));
            }
        }
    }
}
