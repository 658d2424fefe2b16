//! A puppet walks round a bend. Each step leaves a footprint that lasts, and dust that drifts away.
//!
//! footpace takes 9 lines, which are marked. A character from a glTF file needs no marks on its bones.
//! In a game with a window, give each print and each mote a mesh.

mod windowless;

use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace

/// Swings half a stride before or after the other.
#[derive(Component)]
struct Shoe(f32);

#[derive(Component)]
struct Puppet;

#[derive(Component)]
struct Fades(Timer);

#[derive(Component)]
struct Drifts(Vec3);

fn main() -> AppExit {
    App::new()
        .add_plugins(windowless::plugins(4.0))
        .add_plugins(FootpacePlugin::default()) // footpace
        .add_systems(Startup, spawn)
        .add_systems(Update, (walk, swing, drift, fade))
        .add_observer(leave_marks)
        .run()
}

fn spawn(mut commands: Commands) {
    commands.spawn((Transform::from_xyz(0.0, 1.7, 3.0), FootstepListener)); // footpace
    let puppet = commands.spawn((Puppet, Transform::default(), Footsteps)).id(); // footpace
    let shoe = |side: f32| (Shoe(side), Transform::default(), ChildOf(puppet));
    commands.spawn((shoe(-1.0), FootBone(Foot::Left))); // footpace
    commands.spawn((shoe(1.0), FootBone(Foot::Right))); // footpace
}

fn leave_marks(
    step: On<Footstep>, // footpace
    mut commands: Commands,
) {
    let (print, size) = (step.on_ground(), step.volume()); // footpace
    let foot = step.foot().name(); // footpace
    println!("a {foot} print at {:.2}, towards {:.2}", print.translation, *print.forward());
    commands.spawn((print, Fades(Timer::from_seconds(30.0, TimerMode::Once))));
    for way in [print.left(), print.right(), print.back()] {
        let puff = Drifts((*way + *print.up()) * size);
        commands.spawn((print, puff, Fades(Timer::from_seconds(0.5, TimerMode::Once))));
    }
}

fn walk(time: Res<Time>, mut puppet: Single<&mut Transform, With<Puppet>>) {
    puppet.rotate_y(0.4 * time.delta_secs());
    let forward = puppet.forward();
    puppet.translation += forward * 1.2 * time.delta_secs();
}

fn swing(time: Res<Time>, shoes: Query<(&mut Transform, &Shoe)>) {
    let (sin, cos) = (5.5 * time.elapsed_secs()).sin_cos();
    for (mut transform, &Shoe(side)) in shoes {
        transform.translation =
            Vec3::new(0.1 * side, (0.1 * side * cos).max(0.0), -0.3 * side * sin);
    }
}

fn drift(time: Res<Time>, motes: Query<(&mut Transform, &Drifts)>) {
    for (mut transform, drifts) in motes {
        transform.translation += drifts.0 * time.delta_secs();
    }
}

fn fade(time: Res<Time>, marks: Query<(Entity, &mut Fades)>, mut commands: Commands) {
    for (mark, mut fades) in marks {
        if fades.0.tick(time.delta()).is_finished() {
            commands.entity(mark).despawn();
        }
    }
}
