use EventKind::{Jump, Landing, Step};
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;
use crate::support::level::*;

#[test]
fn a_body_runs_over_two_surfaces() {
    for fps in [60.0, 144.0] {
        let mut game = Game::with_physics().at_fps(fps);
        game.slab(-5.0..10.0, 0.0, made_of(Surface::WOOD));
        game.slab(10.0..40.0, 0.0, made_of(Surface::GRAVEL));
        let hero = game.person(Vec3::ZERO);
        game.insert(hero, (Drive(Vec3::X * 5.0), TransformInterpolation));
        let steps = game.run(4.0);
        assert_strides(&steps, cadence_s(5.0), 0.003);
        assert_eq!(surfaces(&steps), [Surface::WOOD, Surface::GRAVEL]);
        for step in steps {
            assert_eq!(
                (step.entity, step.surface() == Surface::WOOD),
                (hero, step.position().x < 10.0)
            );
            assert!(step.position().y.abs() < 0.1, "{step:?}");
        }
        game.assert_mistakes(&[]);
    }
}

#[test]
fn stairs_give_steps_and_no_jump_or_landing() {
    let mut game = Game::with_physics();
    game.stairs();
    game.insert_resource(Gravity(Vec3::NEG_Y * 25.0));
    let hero = game.person(Vec3::ZERO);
    game.insert(hero, Drive(Vec3::X * 2.0));
    let steps = game.run(18.0);
    assert!(game.place(hero).x > 21.0, "stuck at {}", game.place(hero));
    let (concrete, wood) = (Surface::CONCRETE, Surface::WOOD);
    assert_eq!(surfaces(&steps), [concrete, wood, Surface::METAL, wood, concrete]);
    assert_strides(&steps, cadence_s(2.0), 0.15);
}

#[test]
fn on_a_moving_platform_only_walking_is_heard() {
    let mut game = Game::with_physics();
    let platform = game.slab(-20.0..20.0, 0.0, (RigidBody::Kinematic, made_of(Surface::METAL)));
    let hero = game.person(Vec3::ZERO);
    game.insert(platform, LinearVelocity(Vec3::X * 3.0));
    game.insert(hero, Drive(Vec3::X * 3.0));
    assert_eq!(game.run(2.0), []);
    // Against it, the body stays where it is.
    for speed in [0.0, 6.0] {
        game.insert(hero, Drive(Vec3::X * speed));
        game.run(0.5);
        let steps = game.run(2.5);
        assert_strides(&steps, cadence_s(3.0), 0.003);
        assert_eq!(surfaces(&steps), [Surface::METAL]);
    }
}

#[test]
fn a_lift_and_a_turntable_carry_a_body_in_silence() {
    for (linear, angular) in [(Vec3::Y * 2.0, Vec3::ZERO), (Vec3::ZERO, Vec3::Y * 0.6)] {
        let mut game = Game::with_physics();
        let platform = game.slab(-10.0..10.0, 0.0, RigidBody::Kinematic);
        let hero = game.person(Vec3::X * 4.0);
        game.world_mut().entity_mut(hero).remove::<Drive>().insert(Friction::new(5.0));
        game.insert(platform, (LinearVelocity(linear), AngularVelocity(angular)));
        game.run(0.5);
        let start = game.place(hero);
        assert_eq!(game.run(3.0), []);
        assert!(game.place(hero).distance(start) > 5.0);
    }
}

#[test]
fn a_jump_pushes_off_and_lands_with_no_step_between() {
    for speed in [0.0, 5.0] {
        let mut game = Game::with_physics();
        game.slab(-5.0..40.0, 0.0, made_of(Surface::GRASS));
        let hero = game.person(Vec3::ZERO);
        game.insert(hero, Drive(Vec3::X * speed));
        game.run(1.0);
        game.get::<LinearVelocity>(hero).y = 4.9;
        let (start_s, steps) = (game.now_s(), game.run(1.15));
        assert_eq!((kinds(&steps), surfaces(&steps)), (vec![Jump, Landing], vec![Surface::GRASS]));
        assert!(steps[0].time_s() - start_s < 0.05, "{steps:?}");
        assert!((steps[1].time_s() - start_s - 1.0).abs() < 0.05, "{steps:?}");
    }
}

#[test]
fn a_ledge_gives_a_landing_and_no_jump() {
    let mut game = Game::with_physics();
    game.slab(-5.0..5.0, 0.0, ());
    game.slab(5.0..40.0, -1.5, made_of(Surface::SAND));
    let hero = game.person(Vec3::ZERO);
    game.insert(hero, Drive(Vec3::X * 5.0));
    let steps = game.run(3.0);
    let landing = steps.iter().position(|step| step.kind() != Step).unwrap();
    assert_eq!((steps[landing].kind(), steps[landing].surface()), (Landing, Surface::SAND));
    assert!(steps[landing - 1].position().x < 5.5);
    assert!(steps[landing + 1..].iter().all(|step| step.kind() == Step));
}

#[test]
fn a_body_that_pushes_at_a_wall_is_silent() {
    let mut game = Game::with_physics();
    game.slab(-5.0..40.0, 0.0, ());
    game.slab(3.0..4.0, 1.4, made_of(Surface::METAL));
    let hero = game.person(Vec3::ZERO);
    game.insert(hero, Drive(Vec3::X * 5.0));
    assert_eq!(surfaces(&game.run(1.0)), [Surface::CONCRETE]);
    assert_eq!(game.run(2.0), []);
}

#[test]
fn a_despawned_body_is_gone_and_a_despawned_floor_is_a_fall() {
    let mut game = Game::with_physics();
    let floor = game.slab(-5.0..40.0, 0.0, ());
    game.slab(-5.0..40.0, -1.5, made_of(Surface::MUD));
    let [gone, stays] = [0.0, 3.0].map(|z| game.person(Vec3::Z * z));
    game.insert(gone, Drive(Vec3::X * 5.0));
    assert_strides(&of(gone, &game.run(2.0)), cadence_s(5.0), 0.003);
    game.world_mut().despawn(gone);
    game.world_mut().despawn(floor);
    // A sleeping body would hang in the air.
    game.get::<LinearVelocity>(stays).y = -0.01;
    let [step] = game.run(2.0)[..] else { panic!("not one event") };
    assert_eq!((step.entity, step.kind(), step.surface()), (stays, Landing, Surface::MUD));
    game.assert_mistakes(&[]);
}

#[test]
fn paused_physics_makes_no_steps() {
    let mut game = Game::with_physics();
    game.slab(-5.0..40.0, 0.0, ());
    let hero = game.person(Vec3::ZERO);
    game.insert(hero, Drive(Vec3::X * 5.0));
    game.run(1.0);
    game.world_mut().resource_mut::<Time<Physics>>().pause();
    assert_eq!(game.run(2.0), []);
    game.world_mut().resource_mut::<Time<Physics>>().unpause();
    assert_strides(&game.run(2.0), cadence_s(5.0), 0.003);
}

#[test]
fn a_body_in_centimetres_is_named() {
    let mut game = Game::with_physics();
    game.spawn((RigidBody::Kinematic, Collider::capsule(40.0, 100.0), Footsteps));
    game.run(0.5);
    game.assert_mistakes(&["180.00 m tall"]);
}
