use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

fn a_collider_whose_layers_do_not_meet_the_bodys_is_ignored(engine: Engine) {
    let ghosts: [fn(Piece) -> Piece; _] =
        [|it| Piece { layers: [2, 4], ..it }, |it| Piece { layers: [4, !0], ..it }];
    for (ghost, top) in ghosts.into_iter().flat_map(|it| [(it, 0.3), (it, 1.0)]) {
        let mut game = Game::on(engine);
        game.slab(-5.0..40.0, 0.0, made_of(Surface::SAND));
        game.slab_as(ghost, 2.0..40.0, top, made_of(Surface::METAL));
        let hero = game.capsule(Body::Dynamic, [1, 3], Vec3::ZERO);
        game.run(0.5);
        game.insert(hero, Drive(Vec3::X * 5.0));
        let mut steps = game.run(2.0);
        assert_strides(&steps, cadence_s(5.0), 0.003);
        game.push_up(hero, 4.9);
        let jump = game.run(1.15);
        assert_eq!(kinds(&jump), [EventKind::Jump, EventKind::Landing]);
        steps.extend(jump);
        assert_eq!(surfaces(&steps), [Surface::SAND]);
    }
}

fn feet_that_are_a_bodys_child_go_by_its_layers(engine: Engine) {
    let mut game = Game::on(engine);
    game.slab(-5.0..40.0, 0.0, made_of(Surface::SAND));
    game.slab_as(|it| Piece { layers: [4, !0], ..it }, 2.0..40.0, 0.3, made_of(Surface::METAL));
    let body = game.capsule(Body::Dynamic, [1, 3], Vec3::ZERO);
    game.world_mut().entity_mut(body).remove::<Footsteps>().insert(Drive(Vec3::X * 5.0));
    game.spawn((Transform::from_xyz(0.0, -0.9, 0.0), Footsteps, ChildOf(body)));
    assert_eq!(surfaces(&game.run(2.0)[1..]), [Surface::SAND]);
}

fn a_body_with_no_floor_of_its_own_steps(engine: Engine) {
    for body in [Body::ByTransform, Body::ByVelocity, Body::Dynamic] {
        for (has_floor, surface) in [(false, Surface::CONCRETE), (true, Surface::WOOD)] {
            let mut game = Game::on(engine);
            game.set_gravity(0.0);
            if has_floor {
                game.slab(-5.0..40.0, 0.0, made_of(Surface::WOOD));
            }
            let hero = game.capsule(body, [2, 2], Vec3::ZERO);
            assert_eq!(game.run(0.5), []);
            match body {
                Body::ByTransform => game.insert(hero, Glide(Vec3::X * 5.0)),
                _ => game.set_velocity(hero, Vec3::X * 5.0),
            }
            let steps = game.run(3.0);
            assert_strides(&steps, cadence_s(5.0), 0.003);
            assert_eq!(surfaces(&steps), [surface]);
            game.assert_mistakes(&[]);
        }
    }
}

fn with_no_floor_another_character_is_not_taken_for_one(engine: Engine) {
    let mut game = Game::on(engine);
    let [hero, _] = [0.0, 2.0].map(|x| game.capsule(Body::ByTransform, [1, !0], Vec3::X * x));
    game.insert(hero, Glide(Vec3::X * 5.0));
    game.run(1.0);
    assert_strides(&game.run(2.0), cadence_s(5.0), 0.003);
    game.assert_mistakes(&[]);
}

fn a_body_that_is_spawned_high_up_only_lands(engine: Engine) {
    let mut game = Game::on(engine);
    game.slab(-5.0..40.0, 0.0, ());
    let hero = game.capsule(Body::Dynamic, [1, !0], Vec3::Y * 8.0);
    game.run(0.1);
    game.insert(hero, Drive(Vec3::X * 5.0));
    assert_eq!(kinds(&game.run(1.3)), [EventKind::Impact]);
}

fn a_body_that_leaves_the_floor_behind_is_named_unless_it_flies(engine: Engine) {
    for (locomotion, mistakes) in
        [(Locomotion::OnFoot, &["no collider under it"][..]), (Locomotion::Off, &[])]
    {
        let mut game = Game::on(engine);
        game.slab(-5.0..5.0, 0.0, ());
        let hero = game.capsule(Body::ByTransform, [1, !0], Vec3::ZERO);
        game.insert(hero, Glide(Vec3::X * 5.0));
        game.get::<Stance>(hero).locomotion = locomotion;
        game.run(3.0);
        game.assert_mistakes(mistakes);
    }
}

on_each_engine!(
    a_collider_whose_layers_do_not_meet_the_bodys_is_ignored,
    feet_that_are_a_bodys_child_go_by_its_layers,
    a_body_with_no_floor_of_its_own_steps,
    with_no_floor_another_character_is_not_taken_for_one,
    a_body_that_is_spawned_high_up_only_lands,
    a_body_that_leaves_the_floor_behind_is_named_unless_it_flies
);
