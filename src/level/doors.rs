//! Doors: leaves that are not in the map, so that they can move at any time.

use arrayvec::ArrayVec;

use super::block::{Block, rectangle};
use super::bounds::Bounds;
use super::error::LevelError;
use super::solids::{Solids, Triangle};
use super::space::Space;
use crate::movement::Vector;

/// A leaf with no wider gap than the first at its edges is shut, and one with the second is open.
const GAPS_M: [f32; 2] = [0.12, 0.6];
/// A way that passes a leaf's edge this near goes through the door: it is only the frame's play.
const PLAY_M: f32 = 0.08;
/// The two leaves of a double door are one door.
const SAME_DOOR_WITHIN_M: f32 = 0.3;
const RAYS_ROUND_AN_EDGE: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Doors(Vec<Door>);

#[derive(Clone, Copy)]
pub(super) struct Door {
    key: u64,
    centre: Vector,
    /// Its normal, and the directions of its sides.
    axes: [Vector; 3],
    half_size_m: [f32; 2],
    /// With the gaps, up to the frame.
    half_span_m: [f32; 2],
    /// From 0 for open to 1 for shut.
    seal: f32,
}

/// The doors that a search avoids, one for each bit of a byte.
#[derive(Clone, Default)]
pub(super) struct Shut<'a>(pub ArrayVec<&'a Door, 8>);

impl Door {
    fn new(key: u64, leaf: Block, space: Space) -> Result<Self, LevelError> {
        let (centre, axes) = (space.point_m(leaf.centre, "the door's centre")?, leaf.axes());
        let mut half_m = (space.metres(leaf.size) * 0.5).0;
        half_m[2] = if space.is_2d() { 1.0 } else { half_m[2] };
        let thinnest =
            (0..space.axes).min_by(|&a, &b| half_m[a].total_cmp(&half_m[b])).unwrap_or(0);
        let order = [0, 1, 2].map(|it| (thinnest + it) % 3);
        let half_size_m = [half_m[order[1]], half_m[order[2]]];
        if !(axes[0].length().is_finite() && half_m.iter().all(|&it| it <= 500.0))
            || half_size_m.contains(&0.0)
        {
            return Err(LevelError::OutOfRange("the door's size or rotation"));
        }
        let axes = order.map(|axis| axes[axis]);
        Ok(Self { key, centre, axes, half_size_m, half_span_m: half_size_m, seal: 0.0 })
    }

    /// All that can bear on its seal.
    fn surroundings(&self) -> Bounds {
        Bounds::around(self.corners(self.half_size_m)).grown(GAPS_M[1])
    }

    fn corners(&self, [across_m, along_m]: [f32; 2]) -> [Vector; 4] {
        rectangle(self.centre, self.axes[1] * across_m, self.axes[2] * along_m)
    }

    /// The share of a line at which it goes through the door.
    #[inline]
    fn crossing(&self, [from, to]: [Vector; 2], half_m: [f32; 2]) -> Option<f32> {
        let [before, after] = [from, to].map(|end| (end - self.centre).dot(self.axes[0]));
        let share = ((before > 0.0) != (after > 0.0)).then(|| before / (before - after))?;
        let offset = from + (to - from) * share - self.centre;
        (0..2).all(|side| offset.dot(self.axes[side + 1]).abs() <= half_m[side]).then_some(share)
    }

    /// Measures how well it fills its opening, among the level's triangles and the other leaves.
    fn fitted(mut self, others: &[Door], solids: &Solids, space: Space) -> Self {
        let surroundings = self.surroundings();
        let near = others
            .iter()
            .filter(|it| it.key != self.key && it.surroundings().touches(surroundings));
        let near: Vec<_> = near.collect();
        let free_share = |from, to| {
            let leaves = near
                .iter()
                .filter_map(|it| it.crossing([from, to], it.half_size_m.map(|it| it + PLAY_M)));
            leaves.chain(solids.first_hit(from, to).map(|hit| hit.share)).fold(1.0, f32::min)
        };
        let mut widest_m = 0.0_f32;
        for side in 0..2 {
            let mut gap_m = 0.0_f32;
            for out in [self.axes[side + 1], self.axes[side + 1] * -1.0] {
                let edge = self.centre + out * self.half_size_m[side];
                // A doorway with no lintel is still shut by its door.
                let is_top = space.axes == 3 && out.dot(space.up) > 0.7;
                let is_depth = space.is_2d() && out.0[2].abs() > 0.7;
                if is_top || is_depth || free_share(self.centre, edge) < 1.0 {
                    continue;
                }
                let fan = (0..RAYS_ROUND_AN_EDGE).map(|ray| {
                    let turn = std::f32::consts::TAU * ray as f32 / RAYS_ROUND_AN_EDGE as f32;
                    let (sine, cosine) = libm::sincosf(turn);
                    free_share(edge, edge + (out * cosine + self.axes[0] * sine) * GAPS_M[1])
                });
                gap_m = gap_m.max(GAPS_M[1] * fan.fold(1.0, f32::min));
            }
            self.half_span_m[side] = self.half_size_m[side] + gap_m + PLAY_M;
            widest_m = widest_m.max(gap_m);
        }
        Self { seal: ((GAPS_M[1] - widest_m) / (GAPS_M[1] - GAPS_M[0])).min(1.0), ..self }
    }
}

impl Doors {
    /// Gives the places where something has changed.
    pub fn set(
        &mut self,
        key: u64,
        leaf: Option<Block>,
        space: Space,
    ) -> Result<Vec<Bounds>, LevelError> {
        let new = leaf.map(|leaf| Door::new(key, leaf, space)).transpose()?;
        let place = self.0.partition_point(|door| door.key < key);
        let count = usize::from(self.0.get(place).is_some_and(|door| door.key == key));
        let old = self.0.splice(place..place + count, new);
        Ok(old.chain(new).map(|door| door.surroundings()).collect())
    }

    /// Measures again the seals of the doors near these places.
    pub fn refit(&mut self, changed: &[Bounds], solids: &Solids, space: Space) {
        for index in 0..self.0.len() {
            let surroundings = self.0[index].surroundings();
            if changed.iter().any(|it| it.touches(surroundings)) {
                self.0[index] = self.0[index].fitted(&self.0, solids, space);
            }
        }
    }

    pub fn seal(&self, key: u64) -> Option<f32> {
        Some(self.0[self.0.binary_search_by_key(&key, |door| door.key).ok()?].seal)
    }

    /// How many shut doors these legs go through. Adds them to `shut`, as far as it has room.
    pub fn crossed<'a>(
        &'a self,
        legs: impl Iterator<Item = [Vector; 2]>,
        shut: &mut Shut<'a>,
    ) -> f32 {
        let mut passages = ArrayVec::<(Vector, f32), 16>::new();
        for leg @ [from, to] in legs {
            for door in self.0.iter().filter(|door| door.seal > 0.0) {
                let Some(share) = door.crossing(leg, door.half_span_m) else { continue };
                let point = from + (to - from) * share;
                match passages.iter_mut().find(|it| (it.0 - point).length() < SAME_DOOR_WITHIN_M) {
                    Some((_, seal)) => *seal = seal.max(door.seal),
                    None => _ = passages.try_push((point, door.seal)),
                }
                if shut.0.iter().all(|known| known.key != door.key) {
                    let _ = shut.0.try_push(door);
                }
            }
        }
        passages.iter().map(|(_, seal)| seal).sum()
    }
}

impl Shut<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A bit for each door that a line through these points crosses an odd number of times.
    #[inline]
    pub fn along(&self, points: impl IntoIterator<Item = Vector> + Clone) -> u8 {
        let mut bits = 0;
        for (bit, door) in self.0.iter().enumerate() {
            for (from, to) in points.clone().into_iter().zip(points.clone().into_iter().skip(1)) {
                bits ^= u8::from(door.crossing([from, to], door.half_span_m).is_some()) << bit;
            }
        }
        bits
    }

    pub fn without(&self, bits: u8) -> Self {
        Self(
            self.0
                .iter()
                .zip(0..)
                .filter(|(_, bit)| bits >> bit & 1 == 0)
                .map(|(&it, _)| it)
                .collect(),
        )
    }

    /// The half of a door that the line goes through.
    #[inline]
    pub fn any_hit(&self, from: Vector, to: Vector) -> Option<Triangle> {
        self.0.iter().find_map(|door| {
            let point = from + (to - from) * door.crossing([from, to], door.half_span_m)?;
            let [a, b, c, d] = door.corners(door.half_span_m);
            let side = |it: Vector| (c - a).cross(it - a).dot(door.axes[0]) > 0.0;
            Some([a, c, if side(point) == side(b) { b } else { d }])
        })
    }
}
