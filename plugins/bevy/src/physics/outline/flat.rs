//! A 2D parry shape as lines. Each engine brings a parry of its own.
#![allow(clippy::unnecessary_cast, reason = "a game may choose f64")]

use footpace::Surface;
use footpace::level::Geometry;

use super::parry::math::{Pose, Vector};
use super::parry::shape::{Shape, TypedShape};

const SEGMENTS_ROUND: u32 = 32;
/// A half-space is drawn this far from its origin, in pixels or metres.
const HORIZON: f32 = 10_000.0;

pub(super) fn trace(
    shape: &dyn Shape,
    pose: &Pose,
    geometry: &mut Geometry,
    surface: Option<Surface>,
) {
    let closed = |points: Vec<Vector>| {
        let count = points.len() as u32;
        (points, (0..count).map(|it| [it, (it + 1) % count]).collect())
    };
    let (vertices, lines): (Vec<Vector>, Vec<[u32; 2]>) = match shape.as_typed_shape() {
        TypedShape::Compound(it) => {
            let parts = it.shapes().iter();
            return parts
                .for_each(|(own, part)| trace(&**part, &(*pose * *own), geometry, surface));
        }
        TypedShape::TriMesh(it) => {
            return it.triangles().for_each(|part| trace(&part, pose, geometry, surface));
        }
        TypedShape::Polyline(it) => (it.vertices().to_vec(), it.indices().to_vec()),
        TypedShape::HalfSpace(it) => {
            let along = it.normal.perp() * Vector::splat(HORIZON as _);
            (vec![-along, along], vec![[0, 1]])
        }
        TypedShape::HeightField(it) => it.to_polyline(),
        TypedShape::Voxels(it) => it.to_polyline(),
        TypedShape::ConvexPolygon(it) => closed(it.points().to_vec()),
        // Any convex shape, by its furthest point in each direction.
        _ => {
            let Some(convex) = shape.as_support_map() else { return };
            let angles = (0..SEGMENTS_ROUND).map(|it| (it as f32 + 0.5) / SEGMENTS_ROUND as f32);
            let ways = angles.map(|turns| Vector::from_angle((std::f32::consts::TAU * turns) as _));
            let mut points: Vec<_> = ways.map(|way| convex.local_support_point(way)).collect();
            points.dedup();
            closed(points)
        }
    };
    let placed =
        |index: u32| pose.transform_point(vertices[index as usize]).to_array().map(|it| it as f32);
    lines.into_iter().for_each(|[from, to]| geometry.add_line(placed(from), placed(to), surface));
}
