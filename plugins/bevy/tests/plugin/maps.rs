use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

#[test]
fn with_no_physics_the_map_on_top_gives_the_surface() {
    let mut game = Game::with(FootpacePlugin::top_down_2d(10.0).silent());
    game.insert_resource(SurfaceNames::new([("plank", Surface::WOOD)]));
    let tile = Rect::new(0.0, -5.0, 20.0, 5.0);
    let place = |z| Transform::from_xyz(-10.0, 0.0, z).with_scale(Vec3::splat(2.0));
    game.spawn((place(1.0), SurfaceMap::tiles(tile, [(IVec2::X, "Planks_01")])));
    game.spawn((
        place(0.0),
        SurfaceMap::tiles(tile, (0..3).map(|x| (IVec2::X * x, Surface::GRASS))),
    ));
    game.runner(40.0, ());
    assert_eq!(
        surfaces(&game.run(4.0)),
        [Surface::GRASS, Surface::WOOD, Surface::GRASS, Surface::CONCRETE]
    );
    game.assert_mistakes(&[]);
}

#[test]
fn a_terrains_rows_go_along_z_and_its_layers_of_one_surface_count_together() {
    let mut game = Game::default();
    game.insert_resource(SurfaceNames::new([("moss", Surface::GRASS)]));
    let layers =
        [("grass", vec![0.3; 4]), ("Moss", vec![0.3, 0.3, 0.0, 0.0]), ("gravel", vec![0.4; 4])];
    let terrain = SurfaceMap::weights(Rect::new(-1.0, 0.0, 1.0, 15.0), UVec2::splat(2), layers);
    game.spawn((Transform::from_xyz(0.0, 3.0, 0.0), terrain));
    game.runner(0.0, Glide(Vec3::Z * 4.0));
    let steps = game.run(3.7);
    assert_eq!(surfaces(&steps), [Surface::GRASS, Surface::GRAVEL]);
    assert!(steps.iter().all(|it| (it.surface() == Surface::GRASS) == (it.position().z < 10.0)));
}

#[test]
fn a_map_that_is_wrong_is_named() {
    let area = Rect::new(0.0, 0.0, 9.0, 9.0);
    for (map, mistake) in [
        (SurfaceMap::weights(area, UVec2::splat(2), [("mud", vec![1.0; 3])]), "3 weights"),
        (SurfaceMap::weights(area, UVec2::ZERO, [("mud", vec![])]), "0 weights"),
        (SurfaceMap::tiles(Rect::default(), [(IVec2::ZERO, "mud")]), "size"),
    ] {
        let mut game = Game::default();
        game.spawn((Transform::default(), map));
        game.runner(4.0, ());
        assert_eq!(surfaces(&game.run(1.0)), [Surface::CONCRETE]);
        game.assert_mistakes(&[mistake]);
    }
}

#[cfg(feature = "boots")]
#[test]
fn the_next_heaviest_surface_sounds_as_the_second() {
    let [mapped, by_hand, plain] = [0, 1, 2].map(|way| {
        let mut game = Game::with(super::speaker::speaker(FootpacePlugin::default()));
        let hero = game.runner(4.0, LocalFootsteps);
        match way {
            0 => {
                _ = game.spawn((
                    Transform::default(),
                    SurfaceMap::from_fn(|_| [("snow", 1.0), ("wood", 3.0)]),
                ))
            }
            _ => game.insert(hero, Footing::on(Surface::WOOD)),
        }
        game.get::<Footing>(hero).second_surface = (way == 1).then(|| (Surface::SNOW.into(), 0.25));
        game.run(1.0);
        game.audio()
    });
    assert!(mapped == by_hand && mapped != plain);
}
