use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

/// A listener inside its own body, and a wall at X = 5.
fn walled(engine: Engine) -> (Game, Entity) {
    let mut game = Game::on(engine);
    game.slab(-20.0..20.0, 0.0, ());
    let wall = game.piece(wall(), Vec3::X * 5.0, ());
    let player = game.person(Vec3::ZERO);
    game.insert(player, LocalFootsteps);
    game.spawn((Transform::from_xyz(0.0, 0.6, 0.0), FootstepListener, ChildOf(player)));
    (game, wall)
}

fn wall() -> Piece {
    Piece::new(Shape::Block(Vec3::new(0.2, 10.0, 100.0)), Body::Static)
}

fn hidden(game: &mut Game) -> usize {
    let world = game.world_mut();
    world.query::<&FootstepOcclusion>().iter(world).filter(|it| it.0 > 0.0).count()
}

fn only_a_solid_wall_hides_and_only_when_asked(engine: Engine) {
    let (mut game, solid) = walled(engine);
    let guards = [2.0, 4.0, 8.0].map(|x| game.person(Vec3::X * x));
    assert_eq!(hidden(&mut game), 0);
    game.init_resource::<OcclusionRays>();
    game.run(0.1);
    assert_eq!(guards.map(|guard| game.get::<FootstepOcclusion>(guard).0), [0.0, 0.0, 0.8]);
    game.world_mut().despawn(solid);
    game.piece(sensor(wall()), Vec3::X * 5.0, ());
    game.run(0.1);
    assert_eq!(hidden(&mut game), 0);
}

fn the_budget_holds_and_whoever_steps_comes_first(engine: Engine) {
    let (mut game, _) = walled(engine);
    for z in 0..100 {
        game.runner(0.0, Transform::from_xyz(8.0, 0.0, z as f32 / 10.0));
    }
    let runner = game.runner(0.0, Transform::from_xyz(8.0, 0.0, 0.0));
    game.run(0.5);
    game.insert_resource(OcclusionRays::per_frame(3));
    for frames in 1..=5 {
        game.update();
        assert_eq!(hidden(&mut game), 3 * frames);
    }
    game.insert(runner, Glide(Vec3::X * 5.0));
    game.run_until(|world| {
        let has_stepped = !world.resource::<Heard>().0.is_empty();
        assert_eq!(world.get::<FootstepOcclusion>(runner).unwrap().0 > 0.0, has_stepped);
        has_stepped
    });
    game.run(1.0);
    assert_eq!(hidden(&mut game), 101);
}

on_each_engine!(
    only_a_solid_wall_hides_and_only_when_asked,
    the_budget_holds_and_whoever_steps_comes_first
);
