use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

/// What a body and a bare transform each step on, over the first 20 m.
#[track_caller]
fn assert_crosses(mut game: Game, expected: &[Surface]) {
    let body = game.person(Vec3::ZERO);
    game.insert(body, Drive(Vec3::X * 4.0));
    assert_eq!(surfaces(&game.run(5.0)), expected);
    game.world_mut().despawn(body);
    game.runner(4.0, ());
    assert_eq!(surfaces(&game.run(5.0)), expected);
    game.assert_mistakes(&[]);
}

fn strip(points: &[[f32; 2]]) -> Piece {
    Piece::new(Shape::Strip(points.iter().map(|&it| it.into()).collect()), Body::Static)
}

fn a_surface_is_the_colliders_own_or_an_ancestors(engine: Engine) {
    let mut game = Game::on(engine);
    let house = game.spawn((Transform::default(), made_of(Surface::WOOD)));
    let room = game.spawn((Transform::default(), ChildOf(house)));
    game.slab(-5.0..7.0, 0.0, ChildOf(room));
    game.slab(7.0..14.0, 0.0, (ChildOf(room), made_of(Surface::CARPET)));
    game.slab(14.0..30.0, 0.0, ());
    assert_crosses(game, &[Surface::WOOD, Surface::CARPET, Surface::CONCRETE]);
}

fn names_from_an_editor_give_surfaces(engine: Engine) {
    let mut game = Game::on(engine);
    let mut names = SurfaceNames::new([
        ("stone", Surface::CONCRETE),
        ("sandstone", Surface::SAND),
        ("lawn", Surface::GRASS),
    ]);
    names.otherwise = Surface::DIRT.into();
    game.insert_resource(names);
    let garden = game.spawn((Transform::default(), Name::new("Lawn.001")));
    game.slab(-5.0..5.0, 0.0, (Name::new("Cube"), ChildOf(garden)));
    game.slab(5.0..10.0, 0.0, (Name::new("Path.SandStone"), ChildOf(garden)));
    game.slab(10.0..15.0, 0.0, (Name::new("Path.Stone"), made_of(Surface::SNOW)));
    game.slab(15.0..30.0, 0.0, Name::new("Cube"));
    assert_crosses(game, &[Surface::GRASS, Surface::SAND, Surface::SNOW, Surface::DIRT]);
}

fn water_is_a_sensor_of_any_shape(engine: Engine) {
    for shape in ["block", "closed mesh", "only its top"] {
        let mut game = Game::on(engine);
        game.slab(-5.0..30.0, 0.0, made_of(Surface::SAND));
        for ([from, to], top) in [([5.0, 10.0], 0.2), ([10.0, 15.0], 1.0)] {
            let outline = [[from, top], [to, top], [to, -1.0], [from, -1.0], [from, top]];
            let water = made_of(Surface::WATER);
            match shape {
                "block" => game.slab_as(sensor, from..to, top, water),
                "closed mesh" => game.piece(sensor(strip(&outline)), Vec3::ZERO, water),
                _ => game.piece(sensor(strip(&outline[..2])), Vec3::ZERO, water),
            };
        }
        assert_crosses(game, &[Surface::SAND, Surface::WATER, Surface::WADE, Surface::SAND]);
    }
}

fn water_overhead_leaves_the_feet_dry(engine: Engine) {
    let mut game = Game::on(engine);
    game.slab(-5.0..30.0, 0.0, made_of(Surface::SAND));
    game.slab_as(sensor, 0.0..6.0, 4.0, made_of(Surface::WATER));
    let tank = [[6.0, 4.0], [12.0, 4.0], [12.0, 3.0], [6.0, 3.0], [6.0, 4.0]];
    game.piece(sensor(strip(&tank)), Vec3::ZERO, made_of(Surface::WATER));
    game.piece(sensor(strip(&[[12.0, 6.0], [18.0, 6.0]])), Vec3::ZERO, made_of(Surface::WATER));
    game.slab(12.0..18.0, 4.0, ());
    assert_crosses(game, &[Surface::SAND]);
}

fn a_sensor_with_a_surface_covers_the_floor(engine: Engine) {
    let mut game = Game::on(engine);
    game.insert_resource(SurfaceNames::new([("lawn", Surface::GRASS)]));
    game.slab(-5.0..30.0, 0.0, made_of(Surface::SAND));
    game.slab_as(sensor, 2.0..5.0, 0.01, made_of(Surface::CARPET));
    game.piece(sensor(strip(&[[5.0, 0.0], [8.0, 0.0]])), Vec3::ZERO, Name::new("Lawn"));
    game.slab_as(sensor, 8.0..11.0, 1.0, made_of(Surface::SNOW));
    game.slab_as(sensor, 14.0..18.0, -0.1, made_of(Surface::MUD));
    assert_crosses(
        game,
        &[Surface::SAND, Surface::CARPET, Surface::GRASS, Surface::SNOW, Surface::SAND],
    );
}

fn a_trigger_is_no_cover(engine: Engine) {
    let mut game = Game::on(engine);
    let house = game.spawn((Transform::default(), made_of(Surface::WOOD)));
    let door = game.spawn((Transform::default(), made_of(Surface::METAL)));
    game.slab(-5.0..30.0, 0.0, (ChildOf(house), made_of(Surface::CARPET)));
    game.slab_as(sensor, 2.0..6.0, 0.1, ChildOf(house));
    game.slab_as(sensor, 6.0..10.0, 1.0, ChildOf(door));
    game.slab_as(sensor, 10.0..14.0, 0.1, ());
    assert_crosses(game, &[Surface::CARPET]);
}

fn one_mesh_has_a_material_for_each_triangle(engine: Engine) {
    let mut game = Game::on(engine);
    game.insert_resource(SurfaceNames::new([("plank", Surface::WOOD)]));
    let materials = ["M_OakPlanks.001", "Gravel", "Lava", "snow"];
    let map = SurfaceMap::triangles(
        materials.iter().flat_map(|&it| vec![it; 2 - usize::from(engine.is_2d)]),
    );
    let floor = strip(&[[-8.0, 1.0], [2.0, 1.0], [7.0, 1.0], [12.0, 1.0], [27.0, 1.0]]);
    game.piece(floor, Vec3::new(3.0, -1.0, 0.0), map);
    assert_crosses(game, &[Surface::WOOD, Surface::GRAVEL, Surface::CONCRETE, Surface::SNOW]);
}

fn too_few_materials_are_named(engine: Engine) {
    let mut game = Game::on(engine);
    let floor = strip(&[[-9.0, 0.0], [-5.0, 0.0], [30.0, 0.0]]);
    game.piece(floor, Vec3::ZERO, (SurfaceMap::triangles(["mud"]), made_of(Surface::SAND)));
    game.runner(4.0, ());
    assert_eq!(surfaces(&game.run(2.0)), [Surface::SAND]);
    game.assert_mistakes(&["it has 1 materials"]);
}

fn one_collider_has_tiles_weights_or_a_function(engine: Engine) {
    let tiles = [(IVec2::ZERO, Surface::MUD), (IVec2::X, Surface::SNOW)];
    let layers = [(Surface::MUD, vec![1.0, 0.0]), (Surface::SNOW, vec![0.0, 1.0])];
    let by_x =
        |spot: GroundSpot| [Surface::MUD, Surface::SNOW].get(spot.point.x as usize / 7).copied();
    // The slab's middle is at X = 15.
    for map in [
        SurfaceMap::tiles(Rect::new(-16.0, -9.0, -9.0, 9.0), tiles),
        SurfaceMap::weights(Rect::new(-16.0, -9.0, -2.0, 9.0), UVec2::new(2, 1), layers),
        SurfaceMap::from_fn(by_x),
    ] {
        let mut game = Game::on(engine);
        game.slab(-5.0..35.0, 0.0, (map, made_of(Surface::SAND)));
        assert_crosses(game, &[Surface::MUD, Surface::SNOW, Surface::SAND]);
    }
}

fn what_the_game_says_goes_before_physics(engine: Engine) {
    let mut game = Game::on(engine);
    game.slab(-5.0..30.0, 0.0, made_of(Surface::SAND));
    game.runner(4.0, Footing::on(Surface::SNOW));
    assert_eq!(surfaces(&game.run(2.0)), [Surface::SNOW]);
}

on_each_engine!(
    a_surface_is_the_colliders_own_or_an_ancestors,
    names_from_an_editor_give_surfaces,
    water_is_a_sensor_of_any_shape,
    water_overhead_leaves_the_feet_dry,
    a_sensor_with_a_surface_covers_the_floor,
    a_trigger_is_no_cover,
    one_mesh_has_a_material_for_each_triangle,
    too_few_materials_are_named,
    one_collider_has_tiles_weights_or_a_function,
    what_the_game_says_goes_before_physics
);
