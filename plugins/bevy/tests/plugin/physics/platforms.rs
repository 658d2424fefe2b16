use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

fn on_a_moving_platform_only_walking_is_heard(engine: Engine) {
    let mut game = Game::on(engine);
    let deck = game.slab_as(platform, -20.0..20.0, 0.0, made_of(Surface::METAL));
    let hero = game.person(Vec3::ZERO);
    game.set_velocity(deck, Vec3::X * 3.0);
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

fn a_lift_that_starts_or_stops_is_no_jump(engine: Engine) {
    for m_per_s in [2.0, -1.0, -3.0, -6.0, 3.0] {
        let mut game = Game::on(engine);
        let lift = game.slab_as(platform, -10.0..10.0, 0.0, ());
        let hero = game.person(Vec3::ZERO);
        game.set_velocity(lift, Vec3::Y * m_per_s);
        let mut heard = kinds(&game.run(2.0));
        assert_eq!(game.run(2.0), []);
        assert!((game.place(hero).y - 0.9 - 4.0 * m_per_s).abs() < 0.3);
        game.set_velocity(lift, Vec3::ZERO);
        heard.extend(kinds(&game.run(2.0)));
        // It does leave a lift that drops away, or that stops under it.
        let is_a_landing = |it: &EventKind| matches!(it, EventKind::Landing | EventKind::Impact);
        assert!(heard.len() <= 1 && heard.iter().all(is_a_landing), "{m_per_s}: {heard:?}");
    }
}

fn a_jump_in_a_lift_is_one(engine: Engine) {
    for m_per_s in [2.0, -2.0] {
        let mut game = Game::on(engine);
        let lift = game.slab_as(platform, -10.0..10.0, 0.0, ());
        let hero = game.person(Vec3::ZERO);
        game.set_velocity(lift, Vec3::Y * m_per_s);
        game.run(2.0);
        game.push_up(hero, m_per_s + 4.5);
        assert_eq!(kinds(&game.run(2.0)), [EventKind::Jump, EventKind::Landing]);
    }
}

fn a_bare_transform_rides_a_platform_in_silence(engine: Engine) {
    let mut game = Game::on(engine);
    let deck = game.slab_as(platform, -5.0..5.0, 0.0, ());
    game.spawn((Transform::from_xyz(0.0, 0.5, 0.0), Footsteps, ChildOf(deck)));
    game.run(0.5);
    game.set_velocity(deck, Vec3::X * 3.0);
    assert_eq!(game.run(3.0), []);
    game.assert_mistakes(&[]);
}

fn a_platform_and_its_passenger_may_both_go_by_their_transforms(engine: Engine) {
    for fps in [30.0, 144.0] {
        let mut game = Game::on(engine).at_fps(fps);
        let deck = game.slab_as(|it| Piece { body: Body::ByTransform, ..it }, -20.0..20.0, 0.0, ());
        let hero = game.capsule(Body::ByTransform, [1, !0], Vec3::ZERO);
        game.run(0.5);
        [deck, hero].into_iter().for_each(|it| game.insert(it, Glide(Vec3::X * 3.0)));
        assert_eq!(game.run(2.0), []);
        game.insert(hero, Glide(Vec3::X * 7.0));
        assert_strides(&game.run(3.0), cadence_s(4.0), 0.003);
    }
}

fn feet_that_are_a_bodys_child_step_with_it(engine: Engine) {
    let mut game = Game::on(engine);
    game.slab(-5.0..40.0, 0.0, made_of(Surface::WOOD));
    let body = game.person(Vec3::ZERO);
    game.world_mut().entity_mut(body).remove::<Footsteps>().insert(Drive(Vec3::X * 5.0));
    game.spawn((Transform::from_xyz(0.0, -0.9, 0.0), Footsteps, ChildOf(body)));
    let steps = game.run(3.0);
    assert_strides(&steps, cadence_s(5.0), 0.003);
    assert_eq!(surfaces(&steps[1..]), [Surface::WOOD]);
    game.assert_mistakes(&[]);
}

on_each_engine!(
    on_a_moving_platform_only_walking_is_heard,
    a_lift_that_starts_or_stops_is_no_jump,
    a_jump_in_a_lift_is_one,
    a_bare_transform_rides_a_platform_in_silence,
    a_platform_and_its_passenger_may_both_go_by_their_transforms,
    feet_that_are_a_bodys_child_step_with_it
);
