//! Pieces of a level, and a plain dynamic body to cross them. The floor's top is at Y = 0.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use super::game::Game;

/// The level velocity that a body keeps.
#[derive(Component)]
pub struct Drive(pub Vec3);

impl Game {
    pub fn with_physics() -> Self {
        let plugins =
            (TransformPlugin, PhysicsPlugins::default(), FootpacePlugin::default().silent());
        let mut game = Self::with(plugins);
        game.add_systems(FixedUpdate, |bodies: Query<(&Drive, &mut LinearVelocity)>| {
            for (drive, mut velocity) in bodies {
                velocity.0 = drive.0.with_y(velocity.y);
            }
        });
        game
    }

    /// A capsule of 1.8 m with its feet here, which has stood for a moment.
    pub fn person(&mut self, feet: Vec3) -> Entity {
        let body = (RigidBody::Dynamic, Collider::capsule(0.4, 1.0), LockedAxes::ROTATION_LOCKED);
        let slippery = Friction::ZERO.with_combine_rule(CoefficientCombine::Min);
        let place = Transform::from_translation(feet + Vec3::Y * 0.9);
        let person = self.spawn((body, slippery, place, Drive(Vec3::ZERO), Footsteps));
        assert_eq!(self.run(0.5), []);
        person
    }

    /// A slab 1 m thick and 20 m wide, with its top at this height.
    pub fn slab(&mut self, x: std::ops::Range<f32>, top: f32, more: impl Bundle) -> Entity {
        let place = Transform::from_xyz(x.start.midpoint(x.end), top - 0.5, 0.0);
        let slab =
            self.spawn((RigidBody::Static, Collider::cuboid(x.end - x.start, 1.0, 20.0), place));
        self.insert(slab, more);
        slab
    }

    /// From X = 0: concrete, twenty wooden stairs of 18 cm up, a metal landing, the same down, and concrete from X = 20.
    pub fn stairs(&mut self) {
        self.slab(-5.0..60.0, 0.0, ());
        for stair in 0..20 {
            let inset = 0.3 * stair as f32;
            self.slab(
                3.0 + inset..20.0 - inset,
                0.18 * (stair + 1) as f32,
                made_of(match stair {
                    19 => Surface::METAL,
                    _ => Surface::WOOD,
                }),
            );
        }
    }

    pub fn place(&mut self, entity: Entity) -> Vec3 {
        self.get::<Position>(entity).0
    }
}

pub fn made_of(surface: Surface) -> FootstepSurface {
    surface.into()
}
