//! A 3D parry shape as triangles. Each engine brings a parry of its own.
#![allow(clippy::unnecessary_cast, reason = "a game may choose f64")]

use footpace::Surface;
use footpace::level::Geometry;

use super::parry::math::{Pose, Vector};
use super::parry::shape::{Shape, TypedShape};

const SEGMENTS_ROUND: u32 = 12;
/// A half-space is drawn this far from its origin.
const HORIZON: f32 = 2000.0;

pub(super) fn trace(
    shape: &dyn Shape,
    pose: &Pose,
    geometry: &mut Geometry,
    surface: Option<Surface>,
) {
    let (vertices, triangles) = match shape.as_typed_shape() {
        TypedShape::Compound(it) => {
            let parts = it.shapes().iter();
            return parts
                .for_each(|(own, part)| trace(&**part, &(*pose * *own), geometry, surface));
        }
        TypedShape::Segment(_) | TypedShape::Polyline(_) => return,
        TypedShape::TriMesh(it) => (it.vertices().to_vec(), it.indices().to_vec()),
        TypedShape::Triangle(it) => (it.vertices().to_vec(), vec![[0, 1, 2]]),
        TypedShape::HalfSpace(it) => {
            let (a, b) = it.normal.any_orthonormal_pair();
            let corners = [a + b, b - a, -a - b, a - b].map(|it| it * Vector::splat(HORIZON as _));
            (corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])
        }
        TypedShape::HeightField(it) => it.to_trimesh(),
        TypedShape::Voxels(it) => it.to_trimesh(),
        TypedShape::ConvexPolyhedron(it) => it.to_trimesh(),
        TypedShape::RoundConvexPolyhedron(it) => it.inner_shape.to_trimesh(),
        TypedShape::Ball(it) => it.to_trimesh(SEGMENTS_ROUND, SEGMENTS_ROUND / 2),
        TypedShape::Capsule(it) => it.to_trimesh(SEGMENTS_ROUND, SEGMENTS_ROUND / 2),
        TypedShape::Cylinder(it) => it.to_trimesh(SEGMENTS_ROUND),
        TypedShape::RoundCylinder(it) => it.inner_shape.to_trimesh(SEGMENTS_ROUND),
        TypedShape::Cone(it) => it.to_trimesh(SEGMENTS_ROUND),
        // Boxes, rounded or not, and the rest as the box around them.
        _ => shape.compute_local_aabb().to_trimesh(),
    };
    let placed =
        |index: u32| pose.transform_point(vertices[index as usize]).to_array().map(|it| it as f32);
    triangles.into_iter().for_each(|triangle| geometry.add_triangle(triangle.map(placed), surface));
}
