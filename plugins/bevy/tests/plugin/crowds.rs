use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

fn crowded(count: usize, plugin: FootpacePlugin) -> (Game, Vec<Entity>) {
    let mut game = Game::clicking(plugin, ()).at_fps(20.0);
    game.spawn((Transform::default(), FootstepListener));
    let crowd =
        (0..count).map(|_| game.runner(5.0, Transform::from_xyz(0.0, 0.0, 900.0))).collect();
    game.run(0.5);
    assert_eq!(game.clicks().len(), 0);
    (game, crowd)
}

#[track_caller]
fn assert_heard(game: &mut Game, more: impl Bundle) {
    let hero = game.runner(3.0, more);
    let steps = of(hero, &game.run(1.5));
    game.world_mut().despawn(hero);
    game.run(0.3);
    assert!(steps.len() > 2);
    assert_eq!(game.clicks().len(), steps.len());
    game.assert_mistakes(&[]);
}

#[test]
fn the_local_and_the_near_sound_after_thousands_far_away() {
    let (mut game, _) = crowded(5000, FootpacePlugin::default());
    assert_heard(&mut game, (LocalFootsteps, Transform::from_xyz(0.0, 0.0, 2000.0)));
    assert_heard(&mut game, ());
}

#[test]
fn disabled_characters_give_way_and_come_back_in_their_stride() {
    let (mut game, crowd) = crowded(8, FootpacePlugin::default().engine(|it| it.max_characters(8)));
    crowd.iter().for_each(|&it| game.insert(it, Disabled));
    assert_heard(&mut game, LocalFootsteps);
    game.world_mut().entity_mut(crowd[0]).remove::<Disabled>();
    assert_strides(&game.run(3.0), cadence_s(5.0), 0.002);
}
