use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

#[test]
fn a_body_steps_evenly_however_its_transform_is_kept() {
    let ways: [fn(&mut Game, Entity); _] = [
        |game, it| game.insert(it, TransformInterpolation),
        |game, it| game.insert(it, TransformExtrapolation),
        |game, _| {
            let config = game
                .world_mut()
                .resource_mut::<avian3d::physics_transform::PhysicsTransformConfig>()
                .into_inner();
            (config.position_to_transform, config.transform_to_position) = (false, false);
        },
    ];
    for (way, fps) in
        ways.into_iter().flat_map(|it| [30.0, 60.0, 144.0, 500.0].map(|fps| (it, fps)))
    {
        let mut game = Game::on(AVIAN_3D).at_fps(fps);
        game.slab(-5.0..40.0, 0.0, ());
        let hero = game.person(Vec3::ZERO);
        way(&mut game, hero);
        game.insert(hero, Drive(Vec3::X * 5.0));
        assert_strides(&game.run(2.5), cadence_s(5.0), 0.003);
        game.push_up(hero, 4.9);
        assert_eq!(kinds(&game.run(1.15)), [EventKind::Jump, EventKind::Landing], "{fps}");
    }
}

#[test]
fn a_body_whose_position_is_set_in_update_steps_evenly() {
    for fps in [30.0, 60.0, 144.0] {
        let mut game = Game::on(AVIAN_3D).at_fps(fps);
        game.slab(-5.0..40.0, 0.0, ());
        game.capsule(Body::ByTransform, [1, !0], Vec3::ZERO);
        assert_eq!(game.run(0.2), []);
        game.add_systems(
            Update,
            |time: Res<Time>, mut hero: Single<&mut Position, With<Footsteps>>| {
                hero.x += 5.0 * time.delta_secs();
            },
        );
        assert_strides(&game.run(2.5), cadence_s(5.0), 0.003);
    }
}

#[test]
fn a_turntable_carries_a_body_in_silence() {
    let mut game = Game::on(AVIAN_3D);
    let table = game.slab_as(platform, -10.0..10.0, 0.0, Friction::new(5.0));
    let hero = game.person(Vec3::X * 4.0);
    game.world_mut().entity_mut(hero).remove::<Drive>().insert(Friction::new(5.0));
    game.insert(table, AngularVelocity(Vec3::Y * 0.6));
    game.run(0.5);
    let start = game.place(hero);
    assert_eq!(game.run(3.0), []);
    assert!(game.place(hero).distance(start) > 5.0);
}

#[test]
fn only_the_chosen_layers_hide() {
    let mut game = Game::on(AVIAN_3D);
    game.spawn((Transform::default(), FootstepListener));
    game.slab(2.0..3.0, 1.0, ());
    let guard = game.runner(0.0, Transform::from_xyz(5.0, 0.0, 0.0));
    for (walls, amount) in [(1, 0.8), (2, 0.0)] {
        game.world_mut().get_resource_or_init::<OcclusionRays>().walls = LayerMask(walls);
        game.run(0.1);
        assert_eq!(game.get::<FootstepOcclusion>(guard).0, amount);
    }
}

#[cfg(feature = "mixer")]
#[test]
fn every_step_of_fast_or_slow_physics_sounds() {
    for speed in [0.25, 4.0] {
        let mut game =
            Game::clicking(FootpacePlugin::default(), (TransformPlugin, PhysicsPlugins::default()));
        game.insert_resource(AVIAN_3D);
        game.slab(-5.0..60.0, 0.0, ());
        let hero = game.person(Vec3::ZERO);
        game.set_physics_speed(speed);
        game.insert(hero, (LocalFootsteps, LinearVelocity(Vec3::X * 5.0)));
        let steps = game.run(4.0 / f64::from(speed));
        game.world_mut().despawn(hero);
        game.run(0.3);
        assert!(steps.len() > 10);
        assert_eq!(game.clicks().len(), steps.len());
    }
}
