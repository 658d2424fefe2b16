use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;
use crate::support::puppet::*;

fn a_bodys_feet_time_its_steps_on_the_surface_under_each(engine: Engine) {
    let mut game = Game::on(engine);
    for tile in -2..30 {
        let surface = [Surface::WOOD, Surface::METAL][(tile & 1) as usize];
        game.slab(0.7 * tile as f32..0.7 * (tile + 1) as f32, 0.0, made_of(surface));
    }
    let person = game.person(Vec3::ZERO);
    game.shoes(person, 0.9);
    game.insert(person, Drive(Vec3::X * 1.2));
    let steps = game.run(6.0);
    assert_on_shoes(&steps);
    for step in steps {
        let tile = step.position().x / 0.7;
        let is_on_an_edge = (tile - tile.round()).abs() < 0.06;
        assert!(
            is_on_an_edge || step.surface() == [Surface::WOOD, Surface::METAL][tile as usize % 2],
            "{step:?}"
        );
    }
}

fn a_footprint_lies_on_its_slope(engine: Engine) {
    let mut game = Game::on(engine);
    let ramp = Shape::Strip(vec![Vec2::new(-4.0, -1.0), Vec2::new(40.0, 10.0)]);
    game.piece(Piece::new(ramp, Body::Static), Vec3::ZERO, ());
    let [puppet, bare] = [(); 2].map(|()| game.runner(0.0, Glide(Vec3::new(1.4, 0.35, 0.0))));
    game.shoes(puppet, 0.0);
    let steps = game.run(4.0);
    assert_on_shoes(&of(puppet, &steps));
    assert!(of(bare, &steps).len() > 5);
    for step in steps {
        let (print, normal) = (step.on_ground(), Vec3::new(-1.0, 4.0, 0.0).normalize());
        assert!(
            step.normal().distance(normal) < 1e-3 && print.up().distance(normal) < 1e-3,
            "{step:?}"
        );
        assert!(print.translation.dot(normal).abs() < 1e-3, "{step:?}");
    }
}

on_each_engine!(
    a_bodys_feet_time_its_steps_on_the_surface_under_each,
    a_footprint_lies_on_its_slope
);
