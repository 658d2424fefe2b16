//! A bevy-tnua character runs from wood onto gravel, and jumps. A script stands in for the keys.
//!
//! footpace takes 5 lines, which are marked, and the feature `avian`.

mod windowless;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace
use bevy_tnua::builtins::{TnuaBuiltinJumpConfig, TnuaBuiltinWalkConfig};
use bevy_tnua::prelude::*;
use bevy_tnua_avian3d::prelude::*;

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
enum Moves {
    Jump(TnuaBuiltinJump),
}

fn main() -> AppExit {
    App::new()
        .add_plugins((windowless::plugins(7.0), PhysicsPlugins::default()))
        .add_plugins(TnuaControllerPlugin::<Moves>::new(FixedUpdate))
        .add_plugins(TnuaAvian3dPlugin::new(FixedUpdate))
        .add_plugins(FootpacePlugin::default()) // footpace
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, press_keys.in_set(TnuaUserControlsSystems))
        .run()
}

fn spawn(mut commands: Commands, mut configs: ResMut<Assets<MovesConfig>>) {
    let floor = |z| {
        (RigidBody::Static, Collider::cuboid(10.0, 1.0, 20.0), Transform::from_xyz(0.0, -0.5, z))
    };
    commands.spawn((floor(5.0), FootstepSurface::from(Surface::WOOD))); // footpace
    commands.spawn((floor(-15.0), FootstepSurface::from(Surface::GRAVEL))); // footpace
    let config = MovesConfig {
        basis: TnuaBuiltinWalkConfig { speed: 3.0, float_height: 1.2, ..default() },
        jump: TnuaBuiltinJumpConfig { height: 1.0, ..default() },
    };
    commands.spawn((
        (RigidBody::Dynamic, Collider::capsule(0.4, 0.6), LockedAxes::ROTATION_LOCKED),
        (TnuaController::<Moves>::default(), TnuaConfig::<Moves>(configs.add(config))),
        Transform::from_xyz(0.0, 1.2, 0.0),
        (Footsteps, LocalFootsteps), // footpace
    ));
}

fn press_keys(time: Res<Time>, mut controller: Single<&mut TnuaController<Moves>>) {
    let now = time.elapsed_secs();
    controller.initiate_action_feeding();
    controller.basis.desired_motion =
        if (1.0..6.0).contains(&now) { Vec3::NEG_Z } else { Vec3::ZERO };
    if (4.4..4.8).contains(&now) {
        controller.action(Moves::Jump(default()));
    }
}
