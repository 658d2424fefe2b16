//! A 2D game in pixels: a villager crosses the screen, over a map of tiles.
//!
//! footpace takes 8 lines, which are marked.

mod windowless;

use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace

const TILE_PX: f32 = 32.0;
const MAP: [&str; 10] =
    ["grass", "grass", "grass", "wood", "wood", "wood", "wood", "sand", "sand", "sand"];

#[derive(Component)]
struct Villager;

fn main() -> AppExit {
    App::new()
        .add_plugins(windowless::plugins(6.0))
        .add_plugins(FootpacePlugin::top_down_2d(20.0)) // footpace
        .add_systems(Startup, spawn)
        .add_systems(Update, walk)
        .add_systems(Update, read_tiles.after(walk)) // footpace
        .run()
}

fn spawn(mut commands: Commands) {
    let camera = Transform::from_xyz(160.0, 0.0, 0.0);
    commands.spawn((camera, FootstepScreen(Vec2::new(320.0, 180.0)))); // footpace
    commands.spawn((Villager, Transform::default(), Footsteps)); // footpace
}

fn walk(time: Res<Time>, mut villager: Single<&mut Transform, With<Villager>>) {
    villager.translation.x = (villager.translation.x + 60.0 * time.delta_secs()).min(310.0);
}

fn tile_at(place: &Transform) -> &'static str {
    MAP[(place.translation.x / TILE_PX) as usize]
}

#[rustfmt::skip]
fn read_tiles(mut walkers: Query<(&Transform, &mut Footing)>) { // footpace
    walkers.iter_mut().for_each(|(place, mut feet)| *feet = Footing::on(tile_at(place))); // footpace
} // footpace
