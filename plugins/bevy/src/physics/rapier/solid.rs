//! bevy_rapier3d.

#[path = "adapter.rs"]
mod adapter;
#[path = "../outline/solid.rs"]
mod outline;
#[path = "walls.rs"]
mod walls;

pub(super) use adapter::Rapier;
use bevy_math::{Quat, Vec3};
use bevy_rapier::parry;
use bevy_rapier::rapier::prelude::{Cylinder, Pose};
use bevy_rapier3d as bevy_rapier;
pub(super) use walls::add_walls;

fn vector(it: Vec3) -> Vec3 {
    it
}

fn in_3d(it: Vec3) -> Vec3 {
    it
}

fn pose(at: Vec3, turned: Quat) -> Pose {
    Pose::from_parts(at, turned)
}

fn disc(radius: f32, thickness: f32) -> Cylinder {
    Cylinder::new(thickness / 2.0, radius)
}
