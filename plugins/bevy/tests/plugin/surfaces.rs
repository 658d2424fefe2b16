use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;
use crate::support::level::*;

/// What a body and a bare transform each step on, over the first 20 m.
#[track_caller]
fn assert_crosses(mut game: Game, expected: &[Surface]) {
    let body = game.person(Vec3::Z * 3.0);
    game.insert(body, Drive(Vec3::X * 4.0));
    let bare = game.runner(4.0, ());
    let steps = game.run(5.0);
    for character in [body, bare] {
        assert_eq!(surfaces(&of(character, &steps)), expected);
    }
    game.assert_mistakes(&[]);
}

#[test]
fn a_surface_is_the_colliders_own_or_an_ancestors() {
    let mut game = Game::with_physics();
    let house = game.spawn((Transform::default(), made_of(Surface::WOOD)));
    let room = game.spawn((Transform::default(), ChildOf(house)));
    game.slab(-5.0..7.0, 0.0, ChildOf(room));
    game.slab(7.0..14.0, 0.0, (ChildOf(room), made_of(Surface::CARPET)));
    game.slab(14.0..30.0, 0.0, ());
    assert_crosses(game, &[Surface::WOOD, Surface::CARPET, Surface::CONCRETE]);
}

#[test]
fn names_from_an_editor_give_surfaces() {
    let mut game = Game::with_physics();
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

#[test]
fn water_is_a_sensor_and_other_sensors_are_no_ground() {
    let mut game = Game::with_physics();
    game.slab(-5.0..30.0, 0.0, made_of(Surface::SAND));
    game.slab(0.0..4.0, 0.1, (Sensor, made_of(Surface::METAL)));
    game.slab(5.0..10.0, 0.2, (Sensor, made_of(Surface::WATER)));
    game.slab(10.0..15.0, 1.0, (Sensor, made_of(Surface::WATER)));
    assert_crosses(game, &[Surface::SAND, Surface::WATER, Surface::WADE, Surface::SAND]);
}

#[test]
fn what_the_game_says_goes_before_physics() {
    let mut game = Game::with_physics();
    game.slab(-5.0..30.0, 0.0, made_of(Surface::SAND));
    game.runner(4.0, Footing::on(Surface::SNOW));
    assert_eq!(surfaces(&game.run(2.0)), [Surface::SNOW]);
}

#[test]
fn a_bare_transform_rides_a_platform_in_silence() {
    let mut game = Game::with_physics();
    let platform = game.slab(-5.0..5.0, 0.0, RigidBody::Kinematic);
    game.spawn((Transform::from_xyz(0.0, 0.5, 0.0), Footsteps, ChildOf(platform)));
    game.run(0.5);
    game.insert(platform, LinearVelocity(Vec3::X * 3.0));
    assert_eq!(game.run(3.0), []);
}
