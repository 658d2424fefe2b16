//! A physics engine as the scenes use it, so that one scene runs on each.

use bevy::prelude::*;

#[derive(Clone, Copy, Resource)]
pub struct Engine {
    pub is_2d: bool,
    pub add_plugins: fn(&mut App),
    pub build: fn(&mut EntityWorldMut, Piece),
    pub velocity: fn(&World, Entity) -> Vec3,
    pub set_velocity: fn(&mut World, Entity, Vec3),
    pub set_gravity: fn(&mut World, Vec3),
    /// 0 is a pause.
    pub set_speed: fn(&mut World, f32),
}

#[derive(Clone)]
pub struct Piece {
    pub shape: Shape,
    pub body: Body,
    pub is_sensor: bool,
    /// The bits that it is in, and those that it meets.
    pub layers: [u32; 2],
    pub friction: f32,
}

#[derive(Clone)]
pub enum Shape {
    Block(Vec3),
    /// 1.8 m tall.
    Person,
    /// Points in X and Y, joined in order. In 3D each line is two triangles, 20 m wide.
    Strip(Vec<Vec2>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Body {
    Static,
    ByVelocity,
    ByTransform,
    Dynamic,
}

impl Piece {
    pub fn new(shape: Shape, body: Body) -> Self {
        Self { shape, body, is_sensor: false, layers: [1, !0], friction: 0.5 }
    }
}

pub fn strip_mesh(points: &[Vec2]) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let corners = points.iter().flat_map(|it| [it.extend(-10.0), it.extend(10.0)]);
    let quads = (0..points.len() as u32 - 1).map(|it| 2 * it);
    (
        corners.collect(),
        quads.flat_map(|it| [[it, it + 1, it + 2], [it + 1, it + 3, it + 2]]).collect(),
    )
}

/// It takes the crate, and what differs between 2D and 3D.
#[macro_export]
macro_rules! avian {
    ($avian:ident, $is_2d:expr, $flatten:expr, $raise:expr, $block:expr, $strip:expr) => {{
        use $avian::prelude::*;
        use $crate::support::engine::{Body, Engine, Shape};
        Engine {
            is_2d: $is_2d,
            add_plugins: |app| _ = app.add_plugins(PhysicsPlugins::default()),
            build: |entity, piece| {
                let collider = match piece.shape {
                    Shape::Block(size) => $block(size),
                    Shape::Person => Collider::capsule(0.4, 1.0),
                    Shape::Strip(points) => $strip(points),
                };
                let body = match piece.body {
                    Body::Static => RigidBody::Static,
                    Body::ByVelocity | Body::ByTransform => RigidBody::Kinematic,
                    Body::Dynamic => RigidBody::Dynamic,
                };
                let friction =
                    Friction::new(piece.friction).with_combine_rule(CoefficientCombine::Min);
                let layers = CollisionLayers::from_bits(piece.layers[0], piece.layers[1]);
                entity.insert((collider, body, friction, layers));
                if piece.body == Body::Dynamic {
                    entity.insert((LockedAxes::ROTATION_LOCKED, SleepingDisabled));
                }
                if piece.is_sensor {
                    entity.insert(Sensor);
                }
            },
            velocity: |world, it| $raise(world.get::<LinearVelocity>(it).unwrap().0),
            set_velocity: |world, it, to| {
                _ = world.entity_mut(it).insert(LinearVelocity($flatten(to)))
            },
            set_gravity: |world, to| world.insert_resource(Gravity($flatten(to))),
            set_speed: |world, speed| {
                let mut time = world.resource_mut::<Time<Physics>>();
                if speed == 0.0 {
                    return time.pause();
                }
                time.unpause();
                time.set_relative_speed(speed);
            },
        }
    }};
}

#[cfg(feature = "avian3d")]
pub const AVIAN_3D: Engine = avian!(
    avian3d,
    false,
    std::convert::identity,
    std::convert::identity,
    |size: Vec3| Collider::cuboid(size.x, size.y, size.z),
    |points: Vec<Vec2>| Collider::trimesh(strip_mesh(&points).0, strip_mesh(&points).1)
);
