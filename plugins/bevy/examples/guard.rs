//! A player sneaks past a guard unheard, then stands up and gives themselves away.
//!
//! footpace takes 10 lines, which are marked. It works the same with no audio device.

mod windowless;

use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Guard;

/// Where a guard last heard something.
#[derive(Component)]
struct Suspicion(Vec3);

fn main() -> AppExit {
    App::new()
        .add_plugins(windowless::plugins(6.0))
        .add_plugins(FootpacePlugin::default().rules(Preset::Consistent)) // footpace
        .add_systems(Startup, spawn)
        .add_systems(Update, (play, shout))
        .run()
}

fn spawn(mut commands: Commands) {
    commands.spawn((Guard, Transform::from_xyz(0.0, 0.0, 4.0)));
    let mut player = commands.spawn((Player, Transform::from_xyz(-6.0, 0.0, 0.0)));
    player.insert((Footsteps, LocalFootsteps)).observe(alert_guards); // footpace
}

#[rustfmt::skip]
fn play(time: Res<Time>, player: Single<(&mut Transform, &mut Stance), With<Player>>) { // footpace
    let (mut transform, mut stance) = player.into_inner();
    stance.crouch = time.elapsed_secs() < 4.0; // footpace
    transform.translation.x += if stance.crouch { 2.0 } else { 5.0 } * time.delta_secs();
}

type Guards<'w, 's> = Query<'w, 's, (Entity, &'static Transform), With<Guard>>;

#[rustfmt::skip]
fn alert_guards(step: On<Footstep>, guards: Guards, mut commands: Commands) { // footpace
    for (guard, _) in guards.iter().filter(|(_, at)| step.is_heard_at(at.translation)) { // footpace
        commands.entity(guard).insert(Suspicion(step.position())); // footpace
    } // footpace
} // footpace

fn shout(alerted: Query<&Suspicion, Added<Suspicion>>) {
    for Suspicion(place) in alerted {
        println!("Guard: who is that at {place:.1}?");
    }
}
