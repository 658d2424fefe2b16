use EventKind::{Jump, Landing, Step};
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

fn a_body_runs_over_two_surfaces(engine: Engine) {
    for fps in [60.0, 144.0] {
        let mut game = Game::on(engine).at_fps(fps);
        game.slab(-5.0..10.0, 0.0, made_of(Surface::WOOD));
        game.slab(10.0..40.0, 0.0, made_of(Surface::GRAVEL));
        let hero = game.person(Vec3::ZERO);
        game.insert(hero, Drive(Vec3::X * 5.0));
        let steps = game.run(4.0);
        assert_strides(&steps, cadence_s(5.0), 0.003);
        assert_eq!(surfaces(&steps), [Surface::WOOD, Surface::GRAVEL]);
        for step in steps {
            // A new surface takes 50 ms to count.
            let past_m = step.position().x - 10.0;
            assert!(
                (0.0..0.3).contains(&past_m) || (step.surface() == Surface::WOOD) == (past_m < 0.0),
                "{step:?}"
            );
            assert!(step.position().y.abs() < 0.1, "{step:?}");
        }
        game.assert_mistakes(&[]);
    }
}

fn stairs_give_steps_and_no_jump_or_landing(engine: Engine) {
    let mut game = Game::on(engine);
    game.stairs();
    game.set_gravity(25.0);
    let hero = game.person(Vec3::ZERO);
    game.insert(hero, Drive(Vec3::X * 2.0));
    let steps = game.run(18.0);
    assert!(game.place(hero).x > 21.0, "stuck at {}", game.place(hero));
    let (concrete, wood) = (Surface::CONCRETE, Surface::WOOD);
    assert_eq!(surfaces(&steps), [concrete, wood, Surface::METAL, wood, concrete]);
    assert_strides(&steps, cadence_s(2.0), 0.15);
}

fn a_jump_pushes_off_and_lands_with_no_step_between(engine: Engine) {
    for speed in [0.0, 5.0] {
        let mut game = Game::on(engine);
        game.slab(-5.0..40.0, 0.0, made_of(Surface::GRASS));
        let hero = game.person(Vec3::ZERO);
        game.insert(hero, Drive(Vec3::X * speed));
        game.run(1.0);
        game.push_up(hero, 4.9);
        let (start_s, steps) = (game.now_s(), game.run(1.15));
        assert_eq!((kinds(&steps), surfaces(&steps)), (vec![Jump, Landing], vec![Surface::GRASS]));
        assert!(steps[0].time_s() - start_s < 0.05, "{steps:?}");
        assert!((steps[1].time_s() - start_s - 1.0).abs() < 0.05, "{steps:?}");
    }
}

fn a_ledge_gives_a_landing_and_no_jump(engine: Engine) {
    let mut game = Game::on(engine);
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

fn a_body_that_pushes_at_a_wall_is_silent(engine: Engine) {
    let mut game = Game::on(engine);
    game.slab(-5.0..40.0, 0.0, ());
    game.slab(3.0..4.0, 1.4, made_of(Surface::METAL));
    let hero = game.person(Vec3::ZERO);
    game.insert(hero, Drive(Vec3::X * 5.0));
    assert_eq!(surfaces(&game.run(1.0)), [Surface::CONCRETE]);
    assert_eq!(game.run(2.0), []);
}

fn a_despawned_body_is_gone_and_a_despawned_floor_is_a_fall(engine: Engine) {
    let mut game = Game::on(engine);
    let floor = game.slab(-5.0..40.0, 0.0, ());
    game.slab(-5.0..40.0, -1.5, made_of(Surface::MUD));
    let [gone, stays] = [3.0, 0.0].map(|x| game.person(Vec3::X * x));
    game.insert(gone, Drive(Vec3::X * 5.0));
    assert_strides(&of(gone, &game.run(2.0)), cadence_s(5.0), 0.003);
    game.world_mut().despawn(gone);
    game.world_mut().despawn(floor);
    let [step] = game.run(2.0)[..] else { panic!("not one event") };
    assert_eq!((step.entity, step.kind(), step.surface()), (stays, Landing, Surface::MUD));
    game.assert_mistakes(&[]);
}

fn a_falling_body_that_is_put_back_on_the_floor_is_silent(engine: Engine) {
    for (fall_s, keeps_velocity, above) in [
        (0.6, true, 0.0),
        (1.5, true, 0.0),
        (1.5, false, 0.0),
        (2.5, true, 0.02),
        (1.5, false, 0.05),
    ] {
        let mut game = Game::on(engine);
        game.slab(-5.0..5.0, 0.0, ());
        let hero = game.person(Vec3::ZERO);
        game.get::<Transform>(hero).translation.x = 8.0;
        assert_eq!(game.run(fall_s), []);
        game.get::<Transform>(hero).translation = Vec3::Y * (0.9 + above);
        if !keeps_velocity {
            game.push_up(hero, 0.0);
        }
        assert_eq!(game.run(1.5), [], "{fall_s} s, {keeps_velocity}, {above} m");
        assert!((game.place(hero).y - 0.9).abs() < 0.1);
    }
}

fn a_body_in_centimetres_is_named(engine: Engine) {
    let mut game = Game::on(engine);
    game.piece(
        Piece::new(Shape::Block(Vec3::splat(180.0)), Body::ByTransform),
        Vec3::ZERO,
        Footsteps,
    );
    game.run(0.5);
    game.assert_mistakes(&["180.00 m tall"]);
}

on_each_engine!(
    a_body_runs_over_two_surfaces,
    stairs_give_steps_and_no_jump_or_landing,
    a_jump_pushes_off_and_lands_with_no_step_between,
    a_ledge_gives_a_landing_and_no_jump,
    a_body_that_pushes_at_a_wall_is_silent,
    a_despawned_body_is_gone_and_a_despawned_floor_is_a_fall,
    a_falling_body_that_is_put_back_on_the_floor_is_silent,
    a_body_in_centimetres_is_named
);
