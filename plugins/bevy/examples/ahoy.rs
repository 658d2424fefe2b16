//! A bevy_ahoy character jogs from wood onto concrete, jumps, and crouches. A script stands in for the keys.
//!
//! footpace takes 9 lines, which are marked, and the feature `avian`.

mod windowless;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_ahoy::input::AccumulatedInput;
use bevy_ahoy::prelude::*;
use bevy_enhanced_input::EnhancedInputPlugin;
use bevy_footpace::prelude::*; // footpace

fn main() -> AppExit {
    App::new()
        .add_plugins((
            windowless::plugins(9.0),
            bevy::input::InputPlugin,
            PhysicsPlugins::default(),
        ))
        .add_plugins((EnhancedInputPlugin, AhoyPlugins::default()))
        .add_plugins(FootpacePlugin::default()) // footpace
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, press_keys)
        .add_systems(FixedUpdate, crouch) // footpace
        .run()
}

fn spawn(mut commands: Commands) {
    let floor = |z| {
        (RigidBody::Static, Collider::cuboid(10.0, 1.0, 20.0), Transform::from_xyz(0.0, -0.5, z))
    };
    commands.spawn((floor(5.0), FootstepSurface::from(Surface::WOOD))); // footpace
    commands.spawn((floor(-15.0), FootstepSurface::from(Surface::CONCRETE))); // footpace
    commands.spawn((
        CharacterController { speed: 3.0, jump_height: 1.0, crouch_speed_scale: 0.6, ..default() },
        Collider::cylinder(0.4, 1.8),
        Transform::from_xyz(0.0, 0.92, 0.0),
        (Footsteps, LocalFootsteps), // footpace
    ));
}

#[rustfmt::skip]
fn crouch(mut players: Query<(&CharacterControllerState, &mut Stance)>) { // footpace
    players.iter_mut().for_each(|(state, mut stance)| stance.crouch = state.crouching); // footpace
} // footpace

fn press_keys(time: Res<Time>, mut input: Single<&mut AccumulatedInput>) {
    let now = time.elapsed_secs();
    input.last_movement = (1.0..8.0).contains(&now).then_some(Vec2::Y);
    input.jumped = (4.68..4.73).contains(&now).then(default);
    input.crouched = now > 6.0;
}
