use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

fn on_a_ship(ship: impl Bundle, at: Vec3) -> (Game, Entity, Entity) {
    let mut game = Game::default();
    let sea = game.spawn(Transform::default());
    let ship = game.spawn((Transform::default(), Glide(Vec3::X * 4.0), ChildOf(sea), ship));
    let sailor = game.spawn((Transform::from_translation(at), Footsteps, ChildOf(ship)));
    (game, ship, sailor)
}

#[test]
fn on_a_deck_only_walking_is_heard() {
    let (mut game, ship, sailor) = on_a_ship(FootstepSurface::from(Surface::WOOD), Vec3::ZERO);
    game.add_systems(Update, move |mut all: Query<&mut Transform>| {
        all.get_mut(ship).unwrap().rotate_y(0.005)
    });
    assert_eq!(game.run(5.0), []);
    game.insert(sailor, Glide(Vec3::Z * 1.4));
    let steps = game.run(5.0);
    assert_strides(&steps, cadence_s(1.4), 0.01);
    assert_eq!(surfaces(&steps), [Surface::WOOD]);
    game.insert(sailor, Glide(Vec3::ZERO));
    game.run(1.0);
    assert_eq!(game.run(5.0), []);
    game.assert_mistakes(&[]);
}

#[test]
fn a_walk_on_a_ship_that_moves_in_ticks_is_even() {
    let (game, ship, sailor) = on_a_ship(FootstepSurface::default(), Vec3::ZERO);
    let mut game = game.at_fps(30.0);
    game.insert(ship, Glide(Vec3::ZERO));
    game.add_systems(FixedUpdate, move |mut all: Query<&mut Transform>| {
        all.get_mut(ship).unwrap().translation.x += 0.1
    });
    assert_eq!(game.run(2.0), []);
    game.insert(sailor, Glide(Vec3::Z * 1.4));
    assert_strides(&game.run(5.0), cadence_s(1.4), 0.01);
}

#[test]
fn a_fast_ship_in_a_swell_changes_nothing() {
    let (mut game, ship, sailor) = on_a_ship(FootstepSurface::default(), Vec3::new(6.0, 2.0, 3.0));
    game.insert(ship, Glide(Vec3::ZERO));
    game.add_systems(PreUpdate, move |time: Res<Time>, mut all: Query<&mut Transform>| {
        let t = time.elapsed_secs();
        let tilt = Quat::from_euler(EulerRot::YXZ, 0.3 * t, 0.2 * t.sin(), 0.1 * (3.0 * t).sin());
        *all.get_mut(ship).unwrap() =
            Transform::from_xyz(t * t, (2.0 * t).sin(), 0.0).with_rotation(tilt);
    });
    assert_eq!(game.run(10.0), []);
    game.insert(sailor, Glide(Vec3::X * 1.4));
    assert_strides(&game.run(5.0), cadence_s(1.4), 0.02);
    game.insert(sailor, Glide(Vec3::ZERO));
    game.run(0.5);
    assert_eq!(game.run(10.0), []);
}

#[test]
fn a_parent_that_is_walked_on_is_a_ship() {
    let (mut game, _, sailor) = on_a_ship((), Vec3::ZERO);
    game.insert(sailor, Glide(Vec3::Z * 1.4));
    game.run(0.55);
    game.insert(sailor, Glide(Vec3::ZERO));
    game.run(1.0);
    assert_eq!(game.run(5.0), []);
    game.assert_mistakes(&[]);
}

#[test]
fn a_parent_that_could_be_either_is_named() {
    let (mut game, ..) = on_a_ship((), Vec3::new(2.0, 1.0, 0.0));
    assert_eq!(game.run(5.0), []);
    game.assert_mistakes(&["taken for a ship"]);

    let (mut game, ..) = on_a_ship((), Vec3::ZERO);
    assert_strides(&game.run(5.0), cadence_s(4.0), 0.002);
    game.assert_mistakes(&["taken for its own body"]);
}

#[test]
fn feet_under_a_body_step_and_so_does_a_soldier_in_a_squad() {
    for (at, ground_velocity) in [(Vec3::NEG_Y * 0.9, None), (Vec3::Z * 3.0, Some(Vec3::ZERO))] {
        let (mut game, _, feet) = on_a_ship((), at);
        game.get::<Footing>(feet).ground_velocity = ground_velocity;
        assert_strides(&game.run(5.0), cadence_s(4.0), 0.002);
        game.assert_mistakes(&[]);
    }
}
