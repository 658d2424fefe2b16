//! avian3d.

#[path = "adapter.rs"]
mod adapter;
#[path = "../outline/solid.rs"]
mod outline;
#[path = "walls.rs"]
mod walls;

pub(super) use adapter::Avian;
use avian::math::{AdjustPrecision, AsF32, Quaternion, Vector};
use avian::parry;
use avian::prelude::*;
use avian3d as avian;
use bevy_math::{Dir3, Quat, Vec3};
pub(super) use walls::add_walls;

use crate::physics::rays::OcclusionRays;

fn vector(it: Vec3) -> Vector {
    it.adjust_precision()
}

fn in_3d(it: Vector) -> Vec3 {
    it.f32()
}

fn direction(it: Dir3) -> Option<Dir3> {
    Some(it)
}

fn angle(it: Quat) -> Quaternion {
    it.adjust_precision()
}

fn disc(radius: f32, thickness: f32) -> Collider {
    Collider::cylinder(radius.adjust_precision(), thickness.adjust_precision())
}

fn spin(angular: &AngularVelocity, arm: Vector) -> Vector {
    angular.cross(arm)
}

fn hiding_layers(rays: &OcclusionRays) -> LayerMask {
    rays.walls
}
