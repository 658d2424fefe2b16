//! A hierarchy of bounding boxes, four to a node.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::bounds::Bounds;
use super::ray::{Vectors, WIDTH, lanes};
use crate::movement::{Vector, greater};

const LEAF: u32 = 1 << 31;
const BINS: usize = 16;
/// Below this depth every split is into halves, so no tree is over 32 deep.
const UNEVEN_DEPTH: usize = 18;
const MOST_WAITING: usize = 32 * (WIDTH - 1) + 1;

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

#[repr(align(16))]
pub(super) struct Node {
    /// The low corners and the high ones, by axis.
    pub corners: [Vectors; 2],
    children: [u32; WIDTH],
}

impl Node {
    /// A bit for each child.
    pub fn touched_by(&self, bounds: Bounds) -> u64 {
        let bits = (0..WIDTH).map(|lane| {
            let [low, high] = self.corners.map(|corner| Vector(corner.map(|axis| axis[lane])));
            u64::from(bounds.touches(Bounds { low, high })) << lane
        });
        bits.sum()
    }
}

impl Tree {
    /// Calls `leaf` with each group of up to `group` items. The groups count from 0 in that order.
    pub fn new<T>(
        items: &mut [(Bounds, T)],
        group: usize,
        mut leaf: impl FnMut(&[(Bounds, T)]),
    ) -> Self {
        let (mut tree, mut leaves) = (Self::default(), 0);
        tree.grow(items, group, 0, &mut |items| {
            leaf(items);
            leaves += 1;
            leaves - 1
        });
        tree.nodes.shrink_to_fit();
        tree
    }

    fn grow<T>(
        &mut self,
        items: &mut [(Bounds, T)],
        group: usize,
        depth: usize,
        leaf: &mut impl FnMut(&[(Bounds, T)]) -> u32,
    ) -> u32 {
        let index = self.nodes.len();
        let corners = [[[f32::MAX; WIDTH]; 3], [[f32::MIN; WIDTH]; 3]];
        self.nodes.push(Node { corners, children: [0; WIDTH] });
        let halves = split(items, group, depth);
        let quarters = halves.into_iter().flat_map(|half| split(half, group, depth));
        for (lane, items) in quarters.filter(|items| !items.is_empty()).enumerate() {
            let Bounds { low, high } = bounds_of(items);
            let child = match items.len() <= group {
                true => leaf(items) | LEAF,
                false => self.grow(items, group, depth + 1, leaf),
            };
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            for axis in 0..3 {
                node.corners[0][axis][lane] = low.0[axis];
                node.corners[1][axis][lane] = high.0[axis];
            }
        }
        index as u32
    }

    /// Visits each group whose boxes are wanted all the way down.
    #[inline(always)]
    pub fn walk<B>(
        &self,
        wanted: impl Fn(&Node) -> u64,
        mut visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut waiting = ArrayVec::<u32, MOST_WAITING>::new();
        let mut next = 0;
        loop {
            if next & LEAF != 0 {
                visit((next ^ LEAF) as usize)?;
            } else if let Some(node) = self.nodes.get(next as usize) {
                let mut lanes = lanes(wanted(node));
                if let Some(first) = lanes.next() {
                    next = node.children[first];
                    lanes.for_each(|lane| _ = waiting.try_push(node.children[lane]));
                    continue;
                }
            }
            let Some(child) = waiting.pop() else { return ControlFlow::Continue(()) };
            next = child;
        }
    }
}

pub(super) fn bounds_of<T>(items: &[(Bounds, T)]) -> Bounds {
    items.iter().fold(Bounds::EMPTY, |all, (bounds, _)| all.with(*bounds))
}

/// In two, so that a ray meets the fewest items: the surface area heuristic.
fn split<T>(items: &mut [(Bounds, T)], group: usize, depth: usize) -> [&mut [(Bounds, T)]; 2] {
    if items.len() <= group {
        return [items, &mut []];
    }
    let centres = Bounds::around(items.iter().map(|(bounds, _)| bounds.centre()));
    let per_m = centres.size().0.map(|size| BINS as f32 / greater(size, 1e-6));
    let bin_of = |bounds: &Bounds, axis: usize| {
        (((bounds.centre() - centres.low).0[axis] * per_m[axis]) as usize).min(BINS - 1)
    };
    let mut best: Option<(f32, usize, usize)> = None;
    for axis in (0..3).filter(|_| depth < UNEVEN_DEPTH) {
        let mut bins = [(Bounds::EMPTY, 0_usize); BINS];
        for (bounds, _) in &*items {
            let bin = &mut bins[bin_of(bounds, axis)];
            *bin = (bin.0.with(*bounds), bin.1 + 1);
        }
        let join = |a: (Bounds, usize), b: (Bounds, usize)| (a.0.with(b.0), a.1 + b.1);
        let cost =
            |(bounds, count): (Bounds, usize)| bounds.half_area() * count.div_ceil(group) as f32;
        let (mut before, mut after) = (bins[0], bins);
        (0..BINS - 1).rev().for_each(|bin| after[bin] = join(after[bin], after[bin + 1]));
        for bin in 1..BINS {
            let cost = cost(before) + cost(after[bin]);
            if before.1.min(after[bin].1) > 0 && best.is_none_or(|(least, ..)| cost < least) {
                best = Some((cost, axis, bin));
            }
            before = join(before, bins[bin]);
        }
    }
    let Some((_, axis, bin)) = best else { return items.split_at_mut(items.len() / 2).into() };
    let mut first_after = 0;
    for index in 0..items.len() {
        if bin_of(&items[index].0, axis) < bin {
            items.swap(first_after, index);
            first_after += 1;
        }
    }
    items.split_at_mut(first_after).into()
}
