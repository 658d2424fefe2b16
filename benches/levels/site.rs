//! One level in both libraries, and places to stand in it.

use std::time::Instant;

use footpace::level::{Geometry, Level};
use parry3d::math::Vector;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;

use crate::house::built;

pub const EAR_M: f32 = 1.6;

pub struct Site {
    pub level: Level,
    pub mesh: TriMesh,
    pub random: fastrand::Rng,
    /// Each with the area of those up to it.
    floors: Vec<([Vector; 3], f64)>,
}

/// Also gives the seconds that parry3d took.
pub fn parry_mesh(geometry: &Geometry) -> (TriMesh, f64) {
    let vertices: Vec<_> = geometry.triangles().flat_map(|it| it.0).map(Vector::from).collect();
    let indices = (0..vertices.len() as u32).step_by(3).map(|it| [it, it + 1, it + 2]).collect();
    let start = Instant::now();
    (TriMesh::new(vertices, indices).expect("a level has triangles"), start.elapsed().as_secs_f64())
}

impl Site {
    pub fn new(geometry: &Geometry) -> Self {
        let mut area = 0.0;
        let floors = geometry.triangles().filter_map(|(corners, _)| {
            let corners @ [a, b, c] = corners.map(Vector::from);
            let normal = (b - a).cross(c - a);
            (normal.y > 0.8 * normal.length()).then(|| {
                area += f64::from(normal.length());
                (corners, area)
            })
        });
        let (level, mesh) = (built(geometry), parry_mesh(geometry).0);
        Self { level, mesh, random: fastrand::Rng::with_seed(1), floors: floors.collect() }
    }

    pub fn is_clear(&self, from: Vector, along: Vector) -> bool {
        self.mesh.cast_local_ray(&Ray::new(from, along), 1.0, false).is_none()
    }

    /// Evenly over the floors that have room to stand on.
    pub fn foot(&mut self) -> Vector {
        loop {
            let area = self.random.f64() * self.floors.last().expect("a level has floors").1;
            let [a, b, c] = self.floors[self.floors.partition_point(|floor| floor.1 < area)].0;
            let foot = a.lerp(b.lerp(c, self.random.f32()), self.random.f32().sqrt());
            let hip = foot + Vector::Y;
            let sides = [Vector::X, Vector::Z, -Vector::X, -Vector::Z];
            if self.is_clear(foot + Vector::Y * 0.01, Vector::Y * 1.9)
                && sides.iter().all(|&side| self.is_clear(hip, side * 0.3))
            {
                return foot;
            }
        }
    }

    pub fn foot_and_ear(&mut self, within_m: f32) -> (Vector, Vector) {
        let foot = self.foot();
        let mut ears = std::iter::repeat_with(|| self.foot() + Vector::Y * EAR_M);
        (foot, ears.find(|ear| ear.distance(foot) < within_m).expect("there is no last"))
    }
}
