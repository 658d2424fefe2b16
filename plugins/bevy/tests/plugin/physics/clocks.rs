use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

fn a_kinematic_body_that_is_moved_in_update_steps_evenly(engine: Engine) {
    for (fps, m_per_s) in [(30.0, 5.0), (60.0, 5.0), (144.0, 1.4), (24.0, 3.0)] {
        let mut game = Game::on(engine).at_fps(fps);
        game.slab(-5.0..60.0, 0.0, made_of(Surface::WOOD));
        let hero = game.capsule(Body::ByTransform, [1, !0], Vec3::ZERO);
        assert_eq!(game.run(0.5), []);
        game.insert(hero, Glide(Vec3::X * m_per_s));
        let steps = game.run(10.0);
        assert_strides(&steps, cadence_s(m_per_s), 0.003);
        assert!((steps.len() as f64 - 10.0 / cadence_s(m_per_s)).abs() <= 1.0);
        assert_eq!(surfaces(&steps), [Surface::WOOD]);
        game.assert_mistakes(&[]);
    }
}

fn a_kinematic_body_that_is_thrown_in_update_jumps_and_lands_once(engine: Engine) {
    for (fps, along) in [(30.0, 0.0), (60.0, 4.0), (144.0, 0.0), (144.0, 4.0)] {
        let mut game = Game::on(engine).at_fps(fps);
        game.slab(-5.0..60.0, 0.0, ());
        let hero = game.capsule(Body::ByTransform, [1, !0], Vec3::ZERO);
        game.insert(hero, Glide(Vec3::X * along));
        game.run(1.1);
        assert_eq!(kinds(&game.throw(hero)), [EventKind::Jump, EventKind::Landing], "{fps}");
    }
}

fn a_dynamic_body_that_is_moved_in_update_steps_evenly(engine: Engine) {
    let mut game = Game::on(engine).at_fps(30.0);
    game.slab(-5.0..60.0, 0.0, ());
    let hero = game.person(Vec3::ZERO);
    game.set_physics_speed(1.0);
    game.insert(hero, Glide(Vec3::X * 5.0));
    assert_strides(&game.run(5.0), cadence_s(5.0), 0.02);
}

fn slow_or_fast_physics_gives_the_same_steps_in_its_own_time(engine: Engine) {
    let [plain, others @ ..] = [1.0, 0.25, 4.0].map(|speed| {
        let mut game = Game::on(engine);
        game.slab(-5.0..60.0, 0.0, ());
        let hero = game.person(Vec3::ZERO);
        game.set_physics_speed(speed);
        game.insert(hero, Drive(Vec3::X * 5.0));
        let (start_s, steps) = (game.now_s(), game.run(4.4 / f64::from(speed)));
        assert_strides(&steps, cadence_s(5.0) / f64::from(speed), 0.003);
        assert!(steps.iter().all(|step| (start_s - 0.02..=game.now_s()).contains(&step.time_s())));
        game.assert_mistakes(&[]);
        (steps.len(), (steps[5].volume() * 1000.0).round())
    });
    assert_eq!(others, [plain; 2]);
}

fn a_body_that_the_game_moves_keeps_the_games_time(engine: Engine) {
    let mut game = Game::on(engine);
    game.slab(-5.0..60.0, 0.0, ());
    let hero = game.capsule(Body::ByTransform, [1, !0], Vec3::ZERO);
    game.set_physics_speed(0.25);
    game.insert(hero, Glide(Vec3::X * 5.0));
    assert_strides(&game.run(3.0), cadence_s(5.0), 0.003);
}

fn paused_physics_makes_no_steps_and_holds_a_jump(engine: Engine) {
    let mut game = Game::on(engine);
    game.slab(-5.0..40.0, 0.0, ());
    let hero = game.person(Vec3::ZERO);
    game.insert(hero, Drive(Vec3::X * 5.0));
    let pause = |game: &mut Game| {
        game.set_physics_speed(0.0);
        assert_eq!(game.run(2.0), []);
        game.set_physics_speed(1.0);
    };
    game.run(1.0);
    pause(&mut game);
    assert_strides(&game.run(2.0), cadence_s(5.0), 0.003);
    game.push_up(hero, 4.9);
    game.run(0.6);
    pause(&mut game);
    assert_eq!(kinds(&game.run(0.5)), [EventKind::Landing]);
}

on_each_engine!(
    a_kinematic_body_that_is_moved_in_update_steps_evenly,
    a_kinematic_body_that_is_thrown_in_update_jumps_and_lands_once,
    a_dynamic_body_that_is_moved_in_update_steps_evenly,
    slow_or_fast_physics_gives_the_same_steps_in_its_own_time,
    a_body_that_the_game_moves_keeps_the_games_time,
    paused_physics_makes_no_steps_and_holds_a_jump
);
