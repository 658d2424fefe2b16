//! A house of two floors. A guard downstairs hears the player only once a door opens, and one upstairs never does.
//!
//! footpace takes 9 lines, which are marked. The walls are the game's own colliders.

mod windowless;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace

const OPENS_AT_S: f32 = 3.0;
const DOORWAY: Vec3 = Vec3::new(0.0, 1.05, 2.5);

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Door;

/// Where a guard last heard something.
#[derive(Component)]
struct Suspicion(Vec3);

fn main() -> AppExit {
    App::new()
        .add_plugins((windowless::plugins(6.0), PhysicsPlugins::default()))
        .add_plugins(FootpacePlugin::default().walls_from_colliders()) // footpace
        .add_systems(Startup, (build_house, spawn_people))
        .add_systems(Update, (pace, open_door, shout))
        .add_observer(alert)
        .run()
}

fn build_house(mut commands: Commands) {
    let floors = [-0.2, 2.8, 5.8].map(|y| ([-9.0, y, -4.0], [9.0, y + 0.2, 4.0]));
    let walls = [
        ([-9.2, 0.0, -4.0], [-9.0, 6.0, 4.0]),
        ([9.0, 0.0, -4.0], [9.2, 6.0, 4.0]),
        ([-9.0, 0.0, -4.2], [9.0, 6.0, -4.0]),
        ([-9.0, 0.0, 4.0], [9.0, 6.0, 4.2]),
        // Between the two rooms downstairs, around a doorway.
        ([-0.1, 0.0, -4.0], [0.1, 2.8, 2.0]),
        ([-0.1, 2.1, 2.0], [0.1, 2.8, 3.0]),
        ([-0.1, 0.0, 3.0], [0.1, 2.8, 4.0]),
    ];
    for (low, high) in floors.into_iter().chain(walls) {
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        let (size, place) = (high - low, Transform::from_translation(low.midpoint(high)));
        commands.spawn((RigidBody::Static, Collider::cuboid(size.x, size.y, size.z), place));
    }
    let leaf = (RigidBody::Kinematic, Collider::cuboid(0.05, 2.1, 1.0));
    commands.spawn((Door, leaf, Transform::from_translation(DOORWAY), FootstepDoor)); // footpace
}

fn spawn_people(mut commands: Commands) {
    let mut player = commands.spawn((Player, Transform::from_xyz(-2.0, 0.0, 0.0)));
    player.insert((Footsteps, LocalFootsteps)); // footpace
    player.with_child((Transform::from_xyz(0.0, 1.6, 0.0), FootstepListener)); // footpace
    for (name, ear) in [("Downstairs", [2.0, 1.6, 1.0]), ("Upstairs", [-2.0, 4.6, 0.0])] {
        commands.spawn((Name::new(name), Transform::from_translation(ear.into()), HearsFootsteps)); // footpace
    }
}

/// Round and round the western room.
fn pace(time: Res<Time>, mut player: Single<&mut Transform, With<Player>>) {
    let (sine, cosine) = (1.5 * time.elapsed_secs()).sin_cos();
    player.translation = Vec3::new(2.0 * cosine - 4.0, 0.0, 2.0 * sine);
}

fn open_door(time: Res<Time>, mut door: Single<&mut Transform, With<Door>>) {
    let slid = (2.0 * (time.elapsed_secs() - OPENS_AT_S)).clamp(0.0, 1.0);
    if slid > 0.0 && door.translation == DOORWAY {
        println!("Slowly, the door opens.");
    }
    door.translation = DOORWAY - Vec3::Z * slid;
}

#[rustfmt::skip]
fn alert(heard: On<HeardFootstep>, mut commands: Commands) { // footpace
    commands.entity(heard.entity).insert(Suspicion(heard.seems_from())); // footpace
} // footpace

fn shout(alerted: Query<(&Name, &Suspicion), Added<Suspicion>>) {
    for (name, Suspicion(place)) in alerted {
        let what = if place.distance(DOORWAY) < 1.0 { "by the door" } else { "through the wall" };
        println!("{name}: I heard something {what}.");
    }
}
