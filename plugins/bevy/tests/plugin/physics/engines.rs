#![allow(unused_imports, unused_macros, reason = "by which engines are built")]

use bevy::prelude::*;

pub use crate::support::engine::*;

#[cfg(feature = "avian2d")]
pub const AVIAN_2D: Engine = crate::avian!(
    avian2d,
    true,
    Vec3::truncate,
    |it: Vec2| it.extend(0.0),
    |size: Vec3| Collider::rectangle(size.x, size.y),
    |points| Collider::polyline(points, None)
);

/// As bevy_rapier is by default: a step in every frame, of a sixtieth of a second at most.
macro_rules! rapier {
    ($rapier:ident, $is_2d:expr, $flatten:expr, $raise:expr, $block:expr, $strip:expr) => {{
        use $rapier::prelude::*;
        fn configuration(world: &mut World) -> Mut<'_, RapierConfiguration> {
            world.query::<&mut RapierConfiguration>().single_mut(world).unwrap()
        }
        Engine {
            is_2d: $is_2d,
            add_plugins: |app| _ = app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default()),
            build: |entity, piece| {
                let collider = match piece.shape {
                    Shape::Block(size) => $block(size / 2.0),
                    Shape::Person => Collider::capsule_y(0.5, 0.4),
                    Shape::Strip(points) => $strip(points),
                };
                let body = match piece.body {
                    Body::Static => RigidBody::Fixed,
                    Body::ByVelocity => RigidBody::KinematicVelocityBased,
                    Body::ByTransform => RigidBody::KinematicPositionBased,
                    Body::Dynamic => RigidBody::Dynamic,
                };
                let friction = Friction {
                    coefficient: piece.friction,
                    combine_rule: CoefficientCombineRule::Min,
                };
                let [is_in, meets] = piece.layers.map(Group::from_bits_retain);
                entity.insert((
                    collider,
                    body,
                    friction,
                    CollisionGroups::new(is_in, meets),
                    Velocity::zero(),
                ));
                if piece.body == Body::Dynamic {
                    entity.insert((LockedAxes::ROTATION_LOCKED, Sleeping::disabled()));
                }
                if piece.is_sensor {
                    entity.insert(Sensor);
                }
            },
            velocity: |world, it| $raise(world.get::<Velocity>(it).unwrap().linear),
            set_velocity: |world, it, to| {
                world.get_mut::<Velocity>(it).unwrap().linear = $flatten(to)
            },
            set_gravity: |world, to| configuration(world).gravity = $flatten(to),
            set_speed: |world, speed| {
                configuration(world).physics_pipeline_active = speed > 0.0;
                world.insert_resource(TimestepMode::Variable {
                    max_dt: 1.0,
                    time_scale: speed,
                    substeps: 1,
                });
            },
        }
    }};
}

#[cfg(feature = "rapier2d")]
pub const RAPIER_2D: Engine = rapier!(
    bevy_rapier2d,
    true,
    Vec3::truncate,
    |it: Vec2| it.extend(0.0),
    |half: Vec3| Collider::cuboid(half.x, half.y),
    |points| Collider::polyline(points, None)
);

#[cfg(feature = "rapier3d")]
pub const RAPIER_3D: Engine = rapier!(
    bevy_rapier3d,
    false,
    std::convert::identity,
    std::convert::identity,
    |half: Vec3| Collider::cuboid(half.x, half.y, half.z),
    |points: Vec<Vec2>| Collider::trimesh(strip_mesh(&points).0, strip_mesh(&points).1).unwrap()
);
