use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

fn plugin(engine: Engine) -> FootpacePlugin {
    if engine.is_2d { FootpacePlugin::side_on_2d(1.0) } else { FootpacePlugin::default() }.silent()
}

/// A floor from X = −10 to 10, and a wall across X = 0 that has no end nearby.
fn walled(engine: Engine) -> (Game, Entity) {
    let mut game = Game::on_with(engine, plugin(engine).walls_from_colliders());
    game.slab(-10.0..10.0, 0.0, made_of(Surface::WOOD));
    let wall = game.piece(wall(Body::Static), Vec3::ZERO, ());
    (game, wall)
}

fn wall(body: Body) -> Piece {
    Piece::new(Shape::Block(Vec3::new(0.2, 40.0, 40.0)), body)
}

fn loss_db(game: &mut Game) -> f32 {
    game.build_level().way([-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]).unwrap().loss_db()
}

fn the_level_follows_the_static_colliders(engine: Engine) {
    let (mut game, solid) = walled(engine);
    assert_eq!(loss_db(&mut game), 20.0);
    assert_eq!(game.build_level().surface_under([3.0, 0.0, 0.0]), Ok(Some(Surface::WOOD)));
    game.insert(solid, NotAWall);
    assert_eq!(loss_db(&mut game), 0.0);
    game.world_mut().entity_mut(solid).remove::<NotAWall>();
    assert_eq!(loss_db(&mut game), 20.0);
    game.get::<Transform>(solid).translation.x = 2.0;
    assert_eq!(loss_db(&mut game), 0.0);
    game.get::<Transform>(solid).scale.x = 15.0;
    assert!(loss_db(&mut game) >= 20.0);
    game.world_mut().despawn(solid);
    assert_eq!(loss_db(&mut game), 0.0);

    game.piece(sensor(wall(Body::Static)), Vec3::ZERO, ());
    game.piece(wall(Body::ByTransform), Vec3::X * 0.5, ());
    game.piece(wall(Body::Static), Vec3::X * -0.5, Footsteps);
    assert_eq!(loss_db(&mut game), 0.0);
    game.piece(
        Piece::new(Shape::Strip(vec![Vec2::Y * -20.0, Vec2::Y * 20.0]), Body::Static),
        Vec3::ZERO,
        (),
    );
    assert_eq!(loss_db(&mut game), 20.0);
}

fn a_door_is_shut_while_it_fills_its_doorway_and_needs_no_build(engine: Engine) {
    let (mut game, solid) = walled(engine);
    game.get::<Transform>(solid).translation.y = 22.0;
    let block = |size| Piece::new(Shape::Block(size), Body::Static);
    for z in [-10.5, 10.5].into_iter().filter(|_| !engine.is_2d) {
        game.piece(block(Vec3::new(0.2, 2.0, 20.0)), Vec3::new(0.0, 1.0, z), ());
    }
    let leaf = Piece { body: Body::ByTransform, ..block(Vec3::new(0.05, 2.0, 1.0)) };
    let door = game.piece(leaf, Vec3::Y, FootstepDoor);
    assert_eq!(loss_db(&mut game), 10.0);
    for (height, expected_db) in [(3.0, 0.0), (1.0, 10.0)] {
        game.get::<Transform>(door).translation.y = height;
        game.update();
        let level = game.world().resource::<FootstepLevel>();
        assert!(!level.is_building());
        assert_eq!(level.way([-1.0, 1.0, 0.0], [1.0, 1.0, 0.0]).unwrap().loss_db(), expected_db);
    }
    game.world_mut().despawn(door);
    assert_eq!(loss_db(&mut game), 0.0);
    game.assert_mistakes(&[]);
}

fn with_no_line_only_marked_colliders_are_walls(engine: Engine) {
    let mut game = Game::on_with(engine, plugin(engine));
    let solid = game.piece(wall(Body::Static), Vec3::ZERO, ());
    assert_eq!(loss_db(&mut game), 0.0);
    game.insert(solid, FootstepWalls);
    assert_eq!(loss_db(&mut game), 20.0);
}

on_each_engine!(
    with_no_line_only_marked_colliders_are_walls,
    the_level_follows_the_static_colliders,
    a_door_is_shut_while_it_fills_its_doorway_and_needs_no_build
);
