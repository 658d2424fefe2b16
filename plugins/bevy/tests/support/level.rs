//! Pieces of a level, and a plain dynamic body to cross them. The floor's top is at Y = 0.

use std::ops::Range;

use bevy::prelude::*;
use bevy_footpace::prelude::*;

use super::engine::*;
use super::game::Game;

/// The velocity that a body keeps, but for its fall.
#[derive(Component)]
pub struct Drive(pub Vec3);

fn drive(world: &mut World, bodies: &mut QueryState<(Entity, &Drive)>) {
    let engine = *world.resource::<Engine>();
    let drives: Vec<_> = bodies.iter(world).map(|(body, drive)| (body, drive.0)).collect();
    for (body, drive) in drives {
        let fall = (engine.velocity)(world, body).y;
        (engine.set_velocity)(world, body, if drive.y == 0.0 { drive.with_y(fall) } else { drive });
    }
}

impl Game {
    pub fn on(engine: Engine) -> Self {
        Self::on_with(
            engine,
            FootpacePlugin::default().rules(super::game::without_drift()).silent(),
        )
    }

    pub fn on_with<M>(engine: Engine, plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut game = Self::with((TransformPlugin, engine.add_plugins, plugins));
        game.insert_resource(engine).add_systems(PreUpdate, drive).add_systems(FixedUpdate, drive);
        game.update();
        game.set_gravity(9.81);
        game
    }

    pub fn engine(&self) -> Engine {
        *self.world().resource()
    }

    pub fn piece(&mut self, piece: Piece, at: Vec3, more: impl Bundle) -> Entity {
        let build = self.engine().build;
        let mut entity = self.world_mut().spawn(Transform::from_translation(at));
        build(&mut entity, piece);
        entity.insert(more).id()
    }

    /// A capsule with its feet here.
    pub fn capsule(&mut self, body: Body, layers: [u32; 2], feet: Vec3) -> Entity {
        let piece = Piece { friction: 0.0, layers, ..Piece::new(Shape::Person, body) };
        self.piece(piece, feet + Vec3::Y * 0.9, Footsteps)
    }

    /// A dynamic one, which has stood for a moment.
    pub fn person(&mut self, feet: Vec3) -> Entity {
        let person = self.capsule(Body::Dynamic, [1, !0], feet);
        self.insert(person, Drive(Vec3::ZERO));
        assert_eq!(self.run(0.5), []);
        person
    }

    /// A slab 1 m thick and 20 m wide, with its top at this height.
    pub fn slab(&mut self, x: Range<f32>, top: f32, more: impl Bundle) -> Entity {
        self.slab_as(|it| it, x, top, more)
    }

    pub fn slab_as(
        &mut self,
        change: fn(Piece) -> Piece,
        x: Range<f32>,
        top: f32,
        more: impl Bundle,
    ) -> Entity {
        let piece = Piece::new(Shape::Block(Vec3::new(x.end - x.start, 1.0, 20.0)), Body::Static);
        self.piece(change(piece), Vec3::new(x.start.midpoint(x.end), top - 0.5, 0.0), more)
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
        self.get::<Transform>(entity).translation
    }

    pub fn set_velocity(&mut self, entity: Entity, velocity: Vec3) {
        (self.engine().set_velocity)(self.world_mut(), entity, velocity);
    }

    pub fn push_up(&mut self, entity: Entity, m_per_s: f32) {
        let velocity = (self.engine().velocity)(self.world(), entity);
        self.set_velocity(entity, velocity.with_y(m_per_s));
    }

    /// Moves a transform through a jump of one second, frame by frame.
    pub fn throw(&mut self, entity: Entity) -> Vec<Footstep> {
        let (start_s, height) = (self.now_s(), self.place(entity).y);
        while self.now_s() < start_s + 1.15 {
            let time_s = (self.now_s() - start_s) as f32;
            self.get::<Transform>(entity).translation.y =
                height + (4.9 * time_s * (1.0 - time_s)).max(0.0);
            self.update();
        }
        self.run(0.0)
    }

    pub fn set_gravity(&mut self, m_per_s2: f32) {
        (self.engine().set_gravity)(self.world_mut(), Vec3::NEG_Y * m_per_s2);
    }

    pub fn set_physics_speed(&mut self, speed: f32) {
        (self.engine().set_speed)(self.world_mut(), speed);
    }
}

pub fn made_of(surface: Surface) -> FootstepSurface {
    surface.into()
}

pub fn sensor(piece: Piece) -> Piece {
    Piece { is_sensor: true, ..piece }
}

pub fn platform(piece: Piece) -> Piece {
    Piece { body: Body::ByVelocity, ..piece }
}
