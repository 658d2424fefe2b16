//! A bevy_rapier character controller crosses one mesh with two materials, and jumps.
//!
//! footpace takes 5 lines, which are marked, and the feature `rapier3d`.

mod windowless;

use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace
use bevy_rapier3d::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((windowless::plugins(7.0), RapierPhysicsPlugin::<NoUserData>::default()))
        .add_plugins(FootpacePlugin::default()) // footpace
        .insert_resource(SurfaceNames::new([("plank", Surface::WOOD), ("pebble", Surface::GRAVEL)])) // footpace
        .add_systems(Startup, spawn)
        .add_systems(Update, run)
        .run()
}

fn spawn(mut commands: Commands) {
    let corners =
        [(-9.0, 0.0), (5.0, -9.0), (5.0, 9.0), (30.0, 0.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
    let floor =
        Collider::trimesh(corners.into(), vec![[0, 2, 1], [1, 2, 3]]).expect("it has triangles");
    commands.spawn((floor, SurfaceMap::triangles(["M_OakPlanks", "M_Pebbles"]))); // footpace
    commands.spawn((
        (Collider::capsule_y(0.5, 0.4), KinematicCharacterController::default()),
        Transform::from_xyz(0.0, 0.92, 0.0),
        (Footsteps, LocalFootsteps), // footpace
    ));
}

fn run(time: Res<Time>, mut controller: Single<&mut KinematicCharacterController>) {
    let now = time.elapsed_secs();
    let along = if (1.0..4.5).contains(&now) { 3.0 } else { 0.0 };
    let rise = if (5.2..6.4).contains(&now) { 4.5 - 9.81 * (now - 5.2) } else { -0.1 };
    controller.translation = Some(Vec3::new(along, rise, 0.0) * time.delta_secs());
}
