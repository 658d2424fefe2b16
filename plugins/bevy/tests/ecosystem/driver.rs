//! The same keys for bevy_ahoy and bevy-tnua. Neither tells the plugin anything.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_ahoy::input::AccumulatedInput;
use bevy_ahoy::prelude::*;
use bevy_footpace::prelude::*;
use bevy_tnua::builtins::{TnuaBuiltinJumpConfig, TnuaBuiltinWalkConfig};
use bevy_tnua::prelude::*;
use bevy_tnua_avian3d::prelude::*;

use crate::support::engine::AVIAN_3D;
use crate::support::game::Game;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controller {
    Ahoy,
    Tnua,
}

#[derive(Component, Default)]
pub struct Keys {
    /// Along X, in metres a second.
    pub speed: f32,
    pub jump: bool,
}

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
enum Moves {
    Jump(TnuaBuiltinJump),
}

impl Game {
    pub fn with_controllers() -> Self {
        let mut game = Self::with((
            (
                TransformPlugin,
                AssetPlugin::default(),
                bevy::input::InputPlugin,
                PhysicsPlugins::default(),
            ),
            (bevy_enhanced_input::EnhancedInputPlugin, AhoyPlugins::default()),
            (TnuaControllerPlugin::<Moves>::new(FixedUpdate), TnuaAvian3dPlugin::new(FixedUpdate)),
            FootpacePlugin::default().silent(),
        ));
        game.add_systems(FixedUpdate, (drive_ahoy, drive_tnua.in_set(TnuaUserControlsSystems)));
        game.insert_resource(AVIAN_3D);
        game
    }

    /// With its feet here, after it has stood for a second in silence.
    pub fn player(&mut self, controller: Controller, feet: Vec3) -> Entity {
        let at = |height: f32| {
            (Transform::from_translation(feet + Vec3::Y * height), Keys::default(), Footsteps)
        };
        let player = match controller {
            Controller::Ahoy => {
                let controller = CharacterController { jump_height: 1.2, ..default() };
                self.spawn((controller, Collider::cylinder(0.4, 1.8), at(0.92)))
            }
            Controller::Tnua => {
                let config = self.world_mut().add_asset(MovesConfig {
                    basis: TnuaBuiltinWalkConfig { speed: 1.0, float_height: 1.2, ..default() },
                    jump: TnuaBuiltinJumpConfig { height: 1.2, ..default() },
                });
                self.spawn((
                    (RigidBody::Dynamic, Collider::capsule(0.4, 0.6), LockedAxes::ROTATION_LOCKED),
                    (TnuaController::<Moves>::default(), TnuaConfig::<Moves>(config)),
                    TnuaAvian3dSensorShape(Collider::cylinder(0.39, 0.0)),
                    at(1.2),
                ))
            }
        };
        assert_eq!(self.run(1.0), []);
        player
    }

    /// The events from the press of the key until `seconds` later.
    pub fn jump(&mut self, player: Entity, seconds: f64) -> Vec<Footstep> {
        self.get::<Keys>(player).jump = true;
        let mut steps = self.run(0.4);
        self.get::<Keys>(player).jump = false;
        steps.extend(self.run(seconds - 0.4));
        steps
    }
}

fn drive_ahoy(players: Query<(&mut Keys, &mut CharacterController, &mut AccumulatedInput)>) {
    for (mut keys, mut controller, mut input) in players {
        input.last_movement = (keys.speed != 0.0).then(|| Vec2::X * keys.speed.signum());
        controller.speed = keys.speed.abs();
        if std::mem::take(&mut keys.jump) {
            input.jumped = Some(default());
        }
    }
}

fn drive_tnua(players: Query<(&Keys, &mut TnuaController<Moves>)>) {
    for (keys, mut controller) in players {
        controller.initiate_action_feeding();
        controller.basis.desired_motion = Vec3::X * keys.speed;
        if keys.jump {
            controller.action(Moves::Jump(default()));
        }
    }
}
