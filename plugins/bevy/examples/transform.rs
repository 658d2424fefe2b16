//! A character that has only a transform jogs past the listener, from left to right.
//!
//! footpace takes 4 lines, which are marked.

mod windowless;

use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace

#[derive(Component)]
struct Jogger;

fn main() -> AppExit {
    App::new()
        .add_plugins(windowless::plugins(6.0))
        .add_plugins(FootpacePlugin::default()) // footpace
        .add_systems(Startup, spawn)
        .add_systems(Update, jog)
        .run()
}

fn spawn(mut commands: Commands) {
    commands.spawn((Transform::from_xyz(0.0, 1.7, 2.0), FootstepListener)); // footpace
    commands.spawn((Jogger, Transform::from_xyz(-5.0, 0.0, 0.0), Footsteps)); // footpace
}

fn jog(time: Res<Time>, mut jogger: Single<&mut Transform, With<Jogger>>) {
    if (1.0..5.0).contains(&time.elapsed_secs()) {
        jogger.translation.x += 2.5 * time.delta_secs();
    }
}
