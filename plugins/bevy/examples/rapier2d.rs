//! Seen from above, a hero crosses a wooden floor with a rug on it. Both are sensors.
//!
//! footpace takes 5 lines, which are marked, and the feature `rapier2d`.

mod windowless;

use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace
use bevy_rapier2d::prelude::*;

const METRE: f32 = 32.0;

fn main() -> AppExit {
    App::new()
        .add_plugins(windowless::plugins(6.0))
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(METRE))
        .add_plugins(FootpacePlugin::top_down_2d(METRE)) // footpace
        .add_systems(Startup, spawn)
        .add_systems(Update, run)
        .run()
}

fn spawn(mut commands: Commands) {
    let area = |half_m: f32, z| {
        (Collider::cuboid(half_m * METRE, half_m * METRE), Sensor, Transform::from_xyz(0.0, 0.0, z))
    };
    commands.spawn((area(10.0, 0.0), FootstepSurface::from(Surface::WOOD))); // footpace
    commands.spawn((area(2.0, 1.0), FootstepSurface::from(Surface::CARPET))); // footpace
    commands.spawn((
        (RigidBody::Dynamic, Collider::ball(0.4 * METRE), GravityScale(0.0), Velocity::zero()),
        Transform::from_xyz(0.0, -6.0 * METRE, 2.0),
        (Footsteps, LocalFootsteps), // footpace
    ));
}

fn run(time: Res<Time>, mut hero: Single<&mut Velocity>) {
    hero.linear.y = if (1.0..5.0).contains(&time.elapsed_secs()) { 3.0 * METRE } else { 0.0 };
}
