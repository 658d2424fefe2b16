//! avian2d.

#[path = "adapter.rs"]
mod adapter;
#[path = "../outline/flat.rs"]
mod outline;
#[path = "walls.rs"]
mod walls;

pub(super) use adapter::Avian;
use avian::math::{AdjustPrecision, AsF32, Scalar, Vector};
use avian::parry;
use avian::prelude::*;
use avian2d as avian;
use bevy_math::{Dir2, Dir3, Quat, Vec2, Vec3};
pub(super) use walls::add_walls;

use crate::physics::rays::OcclusionRays;

fn vector(it: Vec3) -> Vector {
    it.truncate().adjust_precision()
}

fn in_3d(it: Vector) -> Vec3 {
    it.f32().extend(0.0)
}

fn direction(it: Dir3) -> Option<Dir2> {
    Dir2::new(it.truncate()).ok()
}

fn angle(it: Quat) -> Scalar {
    Vec2::Y.angle_to((it * Vec3::Y).truncate()).adjust_precision()
}

fn disc(radius: f32, thickness: f32) -> Collider {
    Collider::rectangle(2.0 * radius.adjust_precision(), thickness.adjust_precision())
}

fn spin(angular: &AngularVelocity, arm: Vector) -> Vector {
    angular.0 * arm.perp()
}

fn hiding_layers(_: &OcclusionRays) -> LayerMask {
    LayerMask::ALL
}
