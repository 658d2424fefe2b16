//! A platformer's hero runs over a level of tiles, off a ledge and onto snow.
//!
//! footpace takes 5 lines, which are marked, and the feature `avian2d`.

mod windowless;

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace

const TILE: f32 = 32.0;
const LEVEL: [&str; 3] = ["ggggwwww", "", "        ssssssssssssssssssss"];

fn main() -> AppExit {
    App::new()
        .add_plugins((windowless::plugins(6.0), PhysicsPlugins::default().with_length_unit(TILE)))
        .insert_resource(Gravity(Vec2::NEG_Y * 9.81 * TILE))
        .add_plugins(FootpacePlugin::side_on_2d(TILE)) // footpace
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, run)
        .run()
}

fn tiles() -> impl Iterator<Item = (IVec2, &'static str)> {
    let materials = [('g', "grass"), ('w', "wood"), ('s', "snow")];
    let letters = (1..)
        .zip(LEVEL)
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, it)| (x, -y, it)));
    letters.filter_map(move |(x, y, letter)| {
        Some((IVec2::new(x, y), materials.iter().find(|it| it.0 == letter)?.1))
    })
}

fn spawn(mut commands: Commands) {
    for (x, y, width) in [(4.0, -0.5, 8.0), (18.0, -2.5, 20.0)] {
        let place = Transform::from_xyz(x * TILE, y * TILE, 0.0);
        commands.spawn((RigidBody::Static, Collider::rectangle(width * TILE, TILE), place));
    }
    let map = SurfaceMap::tiles(Rect::new(0.0, 0.0, TILE, TILE), tiles()); // footpace
    commands.spawn((Transform::default(), map)); // footpace
    commands.spawn((
        (RigidBody::Dynamic, Collider::capsule(0.4 * TILE, TILE), LockedAxes::ROTATION_LOCKED),
        Transform::from_xyz(0.5 * TILE, 0.9 * TILE, 1.0),
        (Footsteps, LocalFootsteps), // footpace
    ));
}

fn run(time: Res<Time>, mut hero: Single<&mut LinearVelocity, With<LockedAxes>>) {
    hero.x = if (1.0..5.0).contains(&time.elapsed_secs()) { 4.0 * TILE } else { 0.0 };
}
