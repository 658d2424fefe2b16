use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

#[test]
fn a_second_plugin_is_named_and_doubles_nothing() {
    let mut game =
        Game::with(<(_, _, _)>::from([(); 3].map(|()| FootpacePlugin::default().silent())));
    game.runner(5.0, ());
    assert_strides(&game.run(2.0), cadence_s(5.0), 0.002);
    game.assert_mistakes(&["two engines"]);
}

#[test]
fn a_character_with_no_transform_is_named_once() {
    let mut game = Game::default();
    let [first, _] = [(); 2].map(|()| game.spawn(Footsteps));
    game.run(1.0);
    game.assert_mistakes(&[&format!("{first} has Footsteps but no Transform")]);
}

#[test]
fn pixels_taken_for_metres_are_named_and_so_is_the_reverse() {
    for (plugin, speed) in
        [(FootpacePlugin::default(), 200.0), (FootpacePlugin::top_down_2d(100.0), 3.0)]
    {
        let mut game = Game::with(plugin.silent());
        game.runner(speed, ());
        game.runner(speed, ());
        game.run(8.0);
        game.assert_mistakes(&["scale looks wrong"]);
    }
}

#[test]
fn a_dash_a_vehicle_and_a_creeper_among_walkers_are_no_mistake() {
    let mut game = Game::default();
    let [dasher, driver, _creeper] = [200.0, 200.0, 0.05].map(|speed| game.runner(speed, ()));
    game.get::<Stance>(driver).locomotion = Locomotion::Off;
    game.run(0.3);
    game.insert(dasher, Glide(Vec3::X * 2.0));
    game.run(8.0);
    game.assert_mistakes(&[]);
}

#[test]
fn bad_values_are_named_and_cost_no_more_than_they_must() {
    let mut game = Game::default();
    let misshapen = game.runner(5.0, (BodySize::biped(-1.0), Footing::on("")));
    game.runner(f32::NAN, ());
    let steps = game.run(2.0);
    assert_eq!(of(misshapen, &steps), steps);
    assert_strides(&steps, cadence_s(5.0), 0.002);
    game.assert_mistakes(&["leg_length_m", "surface \"\"", "position"]);
}

#[test]
fn a_setting_that_nothing_reads_is_named_once() {
    let mut game = Game::default();
    let rules = footpace::Rules::from_toml("preset = 'natural'\ninterval_ms = 900").unwrap();
    for _ in 0..2 {
        game.runner(5.0, FootstepRules::from(rules.clone()));
    }
    game.run(1.0);
    game.assert_mistakes(&["interval_ms has no effect"]);
}

#[test]
fn a_camera_that_is_too_high_to_hear_is_named() {
    for (camera, m_per_s, mistakes) in [
        (Vec3::new(0.0, 40.0, 0.0), 1.4, &["40 m above"][..]),
        (Vec3::new(0.0, 90.0, 60.0), 5.0, &["90 m above"]),
        (Vec3::new(0.0, 8.0, 8.0), 1.4, &[]),
        (Vec3::new(0.0, 2.0, 300.0), 1.4, &[]),
    ] {
        let mut game = Game::default();
        game.spawn((Transform::from_translation(camera), FootstepListener));
        game.runner(m_per_s, ());
        game.run(3.0);
        game.assert_mistakes(mistakes);
    }
}
