//! The level's triangles, and the rays that are cast at them.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::absorption::absorption;
use super::bounds::Bounds;
use super::error::LevelError;
use super::geometry::{Geometry, MOST_TRIANGLES};
use super::ray::{Ray, Vectors, WIDTH, lanes};
use super::space::{FURTHEST_M, Space};
use super::tree::{Node, Tree, bounds_of};
use crate::movement::{Surface, Vector};

/// Each triangle grows by this on all sides, which closes the cracks between them.
const CAULK_M: f32 = 0.01;
/// A sharp corner would grow into a long spike.
const LONGEST_SPIKE_M: f32 = 0.06;

pub(super) type Triangle = [Vector; 3];

pub(super) fn normal([a, b, c]: Triangle) -> Vector {
    (b - a).cross(c - a).with_length(1.0)
}

/// All parts, under a tree of their own, so that one can change alone.
#[derive(Default)]
pub(super) struct Solids {
    pub by_key: BTreeMap<u64, Arc<Part>>,
    in_tree: Vec<Arc<Part>>,
    tree: Tree,
}

pub(super) struct Part {
    pub bounds: Bounds,
    pub triangle_count: usize,
    tree: Tree,
    packets: Vec<Packet>,
    /// Each surface, and the share of sound that it absorbs.
    surfaces: Vec<(Option<Surface>, f32)>,
}

/// A leaf's triangles, side by side: a corner and the two edges from it, by axis.
#[derive(Default)]
#[repr(align(16))]
struct Packet {
    vectors: [Vectors; 3],
    surfaces: [u32; WIDTH],
}

#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    /// Of the ray's length.
    pub share: f32,
    part: &'a Part,
    packet: &'a Packet,
    lane: usize,
}

impl Hit<'_> {
    pub fn triangle(&self) -> Triangle {
        self.packet.triangle(self.lane)
    }

    pub fn surface(&self) -> Option<Surface> {
        self.part.surfaces[self.packet.surfaces[self.lane] as usize].0
    }

    pub fn absorption(&self) -> f32 {
        self.part.surfaces[self.packet.surfaces[self.lane] as usize].1
    }
}

impl Part {
    pub fn new(geometry: &Geometry, space: Space) -> Result<Self, LevelError> {
        if geometry.triangles.len() > MOST_TRIANGLES {
            return Err(LevelError::TooManyTriangles);
        }
        let mut items = Vec::with_capacity(geometry.triangles.len());
        for (index, &(corners, surface)) in geometry.triangles.iter().enumerate() {
            let mut corners_m = corners.map(|corner| space.metres(corner.0));
            if !corners.iter().flat_map(|it| it.0).all(f32::is_finite) {
                return Err(LevelError::NotFinite(index));
            } else if corners_m.iter().flat_map(|it| it.0).any(|it| it.abs() > FURTHEST_M) {
                return Err(LevelError::TooFar(index));
            }
            // A 2D level's depth has no unit.
            (0..3).filter(|_| space.is_2d()).for_each(|it| corners_m[it].0[2] = corners[it].0[2]);
            items.extend(
                caulked(corners_m).map(|it| (Bounds::around(it).grown(1e-3), (it, surface))),
            );
        }
        let mut packets = Vec::new();
        let tree = Tree::new(&mut items, WIDTH, |leaf| packets.push(Packet::new(leaf)));
        packets.shrink_to_fit();
        let surfaces = geometry.surfaces.iter().map(|&it| (it, absorption(it))).collect();
        let (bounds, triangle_count) = (bounds_of(&items), geometry.triangles.len());
        Ok(Self { bounds, triangle_count, tree, packets, surfaces })
    }
}

/// Grown about the centre of its inscribed circle. `None` if it has no area.
fn caulked(triangle @ [a, b, c]: Triangle) -> Option<Triangle> {
    let sides_m = [(c - b).length(), (a - c).length(), (b - a).length()];
    let perimeter_m = sides_m[0] + sides_m[1] + sides_m[2];
    let radius_m = Some((b - a).cross(c - a).length() / perimeter_m).filter(|&it| it > 1e-6)?;
    let centre = a + ((b - a) * sides_m[1] + (c - a) * sides_m[2]) * perimeter_m.recip();
    let growth = (CAULK_M / radius_m).min(2.0 * LONGEST_SPIKE_M / perimeter_m);
    Some(triangle.map(|corner| corner + (corner - centre) * growth))
}

impl Packet {
    fn new(leaf: &[(Bounds, (Triangle, u32))]) -> Self {
        let mut packet = Self::default();
        for (lane, &(_, ([a, b, c], surface))) in leaf.iter().enumerate() {
            packet.surfaces[lane] = surface;
            for (lanes, vector) in packet.vectors.iter_mut().zip([a, b - a, c - a]) {
                (0..3).for_each(|axis| lanes[axis][lane] = vector.0[axis]);
            }
        }
        packet
    }

    fn triangle(&self, lane: usize) -> Triangle {
        let vector = |[x, y, z]: &Vectors| Vector([x[lane], y[lane], z[lane]]);
        let [corner, first, second] = &self.vectors;
        [vector(corner), vector(corner) + vector(first), vector(corner) + vector(second)]
    }
}

impl Solids {
    pub fn new(by_key: BTreeMap<u64, Arc<Part>>) -> Self {
        let mut parts: Vec<_> = by_key.values().map(|part| (part.bounds, part)).collect();
        let mut in_tree = Vec::new();
        let tree = Tree::new(&mut parts, 1, |leaf| in_tree.push(leaf[0].1.clone()));
        Self { by_key, in_tree, tree }
    }

    #[inline(always)]
    fn walk<'a, B>(
        &'a self,
        wanted: impl Fn(&Node) -> u64 + Copy,
        mut visit: impl FnMut(&'a Part, &'a Packet) -> ControlFlow<B>,
    ) -> Option<B> {
        let walked = self.tree.walk(wanted, |index| {
            let part = &*self.in_tree[index];
            part.tree.walk(wanted, |index| visit(part, &part.packets[index]))
        });
        walked.break_value()
    }

    /// Visits the hits within a share of the line, which may shrink meanwhile, in no order.
    #[inline(always)]
    fn cast<'a, B>(
        &'a self,
        (from, to): (Vector, Vector),
        within: &Cell<f32>,
        mut visit: impl FnMut(Hit<'a>) -> ControlFlow<B>,
    ) -> Option<B> {
        let ray = Ray::new(from, to);
        self.walk(
            #[inline(always)]
            |node| ray.meets_boxes(&node.corners, within.get()),
            #[inline(always)]
            |part, packet| {
                let (met, shares) = ray.meets_triangles(&packet.vectors, within.get());
                for lane in lanes(met) {
                    if shares[lane] <= within.get() {
                        visit(Hit { share: shares[lane], part, packet, lane })?;
                    }
                }
                Continue(())
            },
        )
    }

    pub fn any_hit(&self, from: Vector, to: Vector) -> Option<Hit<'_>> {
        self.cast((from, to), &Cell::new(1.0), Break)
    }

    pub fn is_clear(&self, from: Vector, to: Vector) -> bool {
        self.any_hit(from, to).is_none()
    }

    pub fn first_hit(&self, from: Vector, to: Vector) -> Option<Hit<'_>> {
        let (within, mut first) = (Cell::new(1.0), None);
        self.cast::<()>((from, to), &within, |hit| {
            within.set(first.insert(hit).share);
            Continue(())
        });
        first
    }

    pub fn each_hit(&self, from: Vector, to: Vector, mut visit: impl FnMut(Hit)) {
        self.cast::<()>((from, to), &Cell::new(1.0), |hit| {
            visit(hit);
            Continue(())
        });
    }

    /// Whether one passes this test, among the triangles whose box and plane both reach into `bounds`.
    pub fn any_in(&self, bounds: Bounds, test: impl Fn(Triangle) -> bool) -> bool {
        let (centre, half) = (bounds.centre(), bounds.size() * 0.5);
        let reaches = |triangle: Triangle| {
            let normal = normal(triangle);
            let reach_m = Vector(normal.0.map(f32::abs)).dot(half);
            normal != Vector::ZERO
                && normal.dot(triangle[0] - centre).abs() <= reach_m
                && Bounds::around(triangle).touches(bounds)
        };
        let passes = |packet: &Packet| {
            (0..WIDTH).map(|lane| packet.triangle(lane)).any(|it| reaches(it) && test(it))
        };
        let visit = |_, packet| if passes(packet) { Break(()) } else { Continue(()) };
        self.walk(|node| node.touched_by(bounds), visit).is_some()
    }
}
