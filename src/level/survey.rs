//! Measures the room around a point, by the rays that bounce through it.

use super::room::Room;
use super::solids::{Solids, normal};
use super::space::Space;
use crate::movement::Vector;

/// Of each ray. The first starts in mid-air, and so is not a free path.
pub(super) const LEGS: usize = 5;
/// A ray that goes this far has left for the sky.
const SKY_M: f32 = 150.0;
/// A 2D room is taken to be this high.
const HEIGHT_IN_2D_M: f32 = 3.0;

/// The points of a sequence that fills the unit square evenly.
fn spread(index: usize) -> [f32; 2] {
    // The inverse of the plastic number and its square, in 32 bits.
    [3_242_174_889_u32, 2_447_445_414]
        .map(|step| (step.wrapping_mul(index as u32 + 1) >> 8) as f32 / (1 << 24) as f32)
}

/// Evenly over the sphere, or the circle.
fn any_direction(index: usize, space: Space) -> Vector {
    let [turn, height] = spread(index);
    let z = if space.is_2d() { 0.0 } else { 2.0 * height - 1.0 };
    let (sine, cosine) = libm::sincosf(std::f32::consts::TAU * turn);
    Vector([cosine, sine, 0.0]) * (1.0 - z * z).sqrt() + Vector([0.0, 0.0, z])
}

/// By Lambert's law, under which the mean free path is four times the volume over the surface.
fn scattered(normal: Vector, index: usize, space: Space) -> Vector {
    if !space.is_2d() {
        return (normal + any_direction(index, space) * 0.999).with_length(1.0);
    }
    let sine = 1.999 * spread(index)[0] - 0.9995;
    normal * (1.0 - sine * sine).sqrt() + normal.cross(Vector([0.0, 0.0, sine]))
}

pub(super) fn survey(point: Vector, rays: usize, solids: &Solids, space: Space) -> Room {
    let (mut legs, mut hits, mut length_m, mut kept) = (0.0, 0.0, 0.0, 0.0);
    for ray in 0..rays {
        let (mut from, mut direction) = (point, any_direction(ray, space));
        for bounce in 0..LEGS {
            let counts = f32::from(bounce > 0);
            legs += counts;
            let Some(hit) = solids.first_hit(from, from + direction * SKY_M) else { break };
            hits += counts;
            length_m += counts * hit.share * SKY_M;
            kept += counts * (1.0 - hit.absorption());
            let normal = space.flattened(normal(hit.triangle()));
            let normal = normal.with_length(-normal.dot(direction).signum());
            from = from + direction * (hit.share * SKY_M) + normal * 0.005;
            // Unrelated to the ray's first direction and to its other bounces.
            direction = scattered(normal, ray * (7 + 6 * bounce) + 1000 * (bounce + 1), space);
        }
    }
    if hits == 0.0 || length_m == 0.0 {
        return Room::OPEN;
    }
    let free_path_m = match length_m / hits {
        flat_m if space.is_2d() => {
            (0.5 / HEIGHT_IN_2D_M + std::f32::consts::FRAC_PI_4 / flat_m).recip()
        }
        free_path_m => free_path_m,
    };
    Room::eyring(free_path_m, 1.0 - kept / legs)
}
