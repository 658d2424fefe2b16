//! bevy_rapier2d.

#[path = "adapter.rs"]
mod adapter;
#[path = "../outline/flat.rs"]
mod outline;
#[path = "walls.rs"]
mod walls;

pub(super) use adapter::Rapier;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_rapier::parry;
use bevy_rapier::rapier::prelude::{Cuboid, Pose};
use bevy_rapier2d as bevy_rapier;
pub(super) use walls::add_walls;

fn vector(it: Vec3) -> Vec2 {
    it.truncate()
}

fn in_3d(it: Vec2) -> Vec3 {
    it.extend(0.0)
}

fn pose(at: Vec3, turned: Quat) -> Pose {
    Pose::new(vector(at), Vec2::Y.angle_to(vector(turned * Vec3::Y)))
}

fn disc(radius: f32, thickness: f32) -> Cuboid {
    Cuboid::new(Vec2::new(radius, thickness / 2.0))
}
