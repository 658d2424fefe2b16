use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

const PIXELS: f32 = 32.0;

fn block(metres: [f32; 2], body: Body) -> Piece {
    Piece::new(Shape::Block(Vec2::from(metres).extend(1.0) * PIXELS), body)
}

fn at(x_m: f32, y_m: f32, depth: f32) -> Vec3 {
    (Vec2::new(x_m, y_m) * PIXELS).extend(depth)
}

fn from_above_the_floor_is_the_top_sensor_or_a_tile(engine: Engine) {
    let mut game = Game::on_with(engine, FootpacePlugin::top_down_2d(PIXELS).silent());
    game.set_gravity(0.0);
    let tile = Rect::from_corners(at(-1.0, -1.0, 0.0).xy(), at(1.0, 3.0, 0.0).xy());
    game.spawn((Transform::default(), SurfaceMap::tiles(tile, [(IVec2::ZERO, "grass")])));
    game.piece(
        sensor(block([4.0, 3.0], Body::Static)),
        at(0.0, 8.0, 2.0),
        made_of(Surface::CARPET),
    );
    game.piece(sensor(block([4.0, 10.0], Body::Static)), at(0.0, 8.0, 1.0), made_of(Surface::WOOD));
    game.piece(
        sensor(block([4.0, 3.0], Body::Static)),
        at(0.0, 14.5, 0.0),
        made_of(Surface::WATER),
    );
    game.piece(block([4.0, 1.0], Body::Static), at(0.0, 20.0, 0.0), made_of(Surface::METAL));
    let hero = game.piece(block([0.6, 0.6], Body::Dynamic), at(0.0, 0.0, 5.0), Footsteps);
    assert_eq!(game.run(0.5), []);
    game.insert(hero, Drive(at(0.0, 4.0, 0.0)));
    let steps = game.run(4.7);
    assert_strides(&steps, cadence_s(4.0), 0.003);
    let (wood, water) = (Surface::WOOD, Surface::WATER);
    assert_eq!(
        surfaces(&steps),
        [Surface::GRASS, wood, Surface::CARPET, wood, water, Surface::CONCRETE]
    );
    game.run(1.0);
    assert_eq!(game.run(2.0), [], "at the wall");
    game.assert_mistakes(&[]);
}

fn from_above_a_wall_hides(engine: Engine) {
    let mut game = Game::on_with(engine, FootpacePlugin::top_down_2d(PIXELS).silent());
    game.init_resource::<OcclusionRays>();
    game.spawn((Transform::from_xyz(0.0, 0.0, 999.0), FootstepScreen::default()));
    game.piece(block([4.0, 1.0], Body::Static), at(0.0, 3.0, 0.0), ());
    let guards =
        [2.0, 5.0].map(|y| game.spawn((Transform::from_translation(at(0.0, y, 1.0)), Footsteps)));
    game.run(0.2);
    assert_eq!(guards.map(|guard| game.get::<FootstepOcclusion>(guard).0), [0.0, 0.8]);
}

fn from_the_side_a_body_in_pixels_jumps_on_tiles_that_are_not_its_collider(engine: Engine) {
    let mut game = Game::on_with(engine, FootpacePlugin::side_on_2d(PIXELS).silent());
    game.set_gravity(9.81 * PIXELS);
    let tiles =
        (-2..40).map(|x| (IVec2::new(x, -1), if x < 6 { Surface::GRASS } else { Surface::SNOW }));
    game.spawn((
        Transform::default(),
        SurfaceMap::tiles(Rect::new(0.0, 0.0, PIXELS, PIXELS), tiles),
    ));
    game.piece(block([80.0, 1.0], Body::Static), at(0.0, -0.5, 0.0), ());
    let body = Piece { friction: 0.0, ..block([0.6, 1.8], Body::Dynamic) };
    let hero = game.piece(body, at(0.0, 0.9, 3.0), Footsteps);
    assert_eq!(game.run(0.5), []);
    game.insert(hero, Drive(at(4.0, 0.0, 0.0)));
    let steps = game.run(3.0);
    assert_strides(&steps, cadence_s(4.0), 0.003);
    assert_eq!(surfaces(&steps), [Surface::GRASS, Surface::SNOW]);
    game.push_up(hero, 4.9 * PIXELS);
    assert_eq!(kinds(&game.run(1.15)), [EventKind::Jump, EventKind::Landing]);
    game.assert_mistakes(&[]);
}

on_each_engine!(
    2d: from_above_the_floor_is_the_top_sensor_or_a_tile,
    from_above_a_wall_hides,
    from_the_side_a_body_in_pixels_jumps_on_tiles_that_are_not_its_collider,
);
