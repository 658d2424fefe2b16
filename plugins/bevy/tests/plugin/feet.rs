//! Marked feet.

use bevy::prelude::*;
use bevy_footpace::footpace::Trigger;
use bevy_footpace::prelude::*;

use crate::support::game::*;
use crate::support::puppet::*;

/// By speed it would step every 0.42 s.
const M_PER_S: f32 = 2.4;

fn puppet(more: impl Bundle) -> (Game, Entity, [Entity; 2]) {
    let mut game = Game::default();
    let hero = game.runner(M_PER_S, more);
    let shoes = game.shoes(hero, 0.0);
    (game, hero, shoes)
}

#[test]
fn a_step_has_its_foots_time_place_and_heading() {
    let (mut game, _, [left, _]) = puppet(());
    game.run(0.2);
    game.get::<Transform>(left).rotate_y(0.3);
    let steps = game.run(4.0);
    assert_on_shoes(&steps);
    for step in steps {
        let (z, turned) = if step.foot() == Foot::Left { (-0.2, 0.3) } else { (0.2, 0.0) };
        let ahead_m = step.position().x - M_PER_S * step.time_s() as f32;
        assert!((step.position().z - z).abs() < 1e-4 && (ahead_m - 0.35).abs() < 0.1, "{step:?}");
        assert!(step.heading().distance(Quat::from_rotation_y(turned) * Vec3::NEG_Z) < 1e-4);
        let print = step.on_ground();
        assert!(print.translation.distance(step.position().with_y(0.0)) < 1e-4);
        assert!(print.forward().distance(*step.heading()) < 1e-4 && print.up().y > 0.9999);
    }
    game.assert_mistakes(&[]);
}

#[test]
fn with_no_bones_a_step_heads_the_way_that_the_character_goes() {
    let mut game = Game::default();
    game.runner(M_PER_S, ());
    let step = game.run(1.0)[1];
    assert_eq!((step.heading(), step.normal()), (Dir3::X, Dir3::Y));
    assert_eq!(step.on_ground().translation, step.position());
}

#[test]
fn one_switch_turns_it_off_and_on() {
    let (mut game, hero, _) = puppet(IgnoreSkeleton);
    assert_strides(&game.run(3.0), cadence_s(M_PER_S), 0.002);
    game.world_mut().entity_mut(hero).remove::<IgnoreSkeleton>();
    assert_on_shoes(&game.run(4.0));
    game.insert(hero, IgnoreSkeleton);
    assert_strides(&game.run(3.0), cadence_s(M_PER_S), 0.002);
}

#[test]
fn feet_that_freeze_or_are_despawned_hand_over_to_speed() {
    let (mut game, _, shoes) = puppet(());
    game.run(2.0);
    let swings = shoes.map(|it| game.world_mut().entity_mut(it).take::<Swings>().unwrap());
    assert_strides(&game.run(3.0), cadence_s(M_PER_S), 0.002);
    shoes.into_iter().zip(swings).for_each(|(shoe, swings)| game.insert(shoe, swings));
    game.run(1.0);
    assert_on_shoes(&game.run(3.0));
    shoes.into_iter().for_each(|it| _ = game.world_mut().despawn(it));
    assert_strides(&game.run(3.0), cadence_s(M_PER_S), 0.002);
}

#[test]
fn a_character_with_plants_keeps_them_and_they_are_at_its_feet() {
    let (mut game, hero, _) = puppet(());
    game.run(2.2);
    for foot in [Foot::Left, Foot::Right, Foot::Left] {
        game.world_mut().trigger(PlantFoot { entity: hero, foot });
        let steps = game.run(2.1);
        assert_eq!(
            steps.iter().map(|it| (it.foot(), it.position().z.abs())).collect::<Vec<_>>(),
            [(foot, 0.2)]
        );
    }
}

#[test]
fn under_the_shooter_rules_they_serve_the_plant_trigger() {
    let by_plant = Rules::default().edit().trigger(Trigger::Plant).build().unwrap();
    let (mut game, hero, _) = puppet(FootstepRules::from(by_plant));
    assert_on_shoes(&game.run(6.0));
    game.get::<Stance>(hero).crouch = true;
    assert_eq!(game.run(3.0), []);
    game.assert_mistakes(&[]);
    game.insert(hero, (Stance::default(), FootstepRules::from(Preset::Consistent)));
    assert_strides(&game.run(3.0), 0.4, 0.002);
}

#[test]
fn each_foot_has_the_surface_under_it_unless_the_game_names_one() {
    let (mut game, hero, _) = puppet(());
    let by_side =
        |spot: GroundSpot| Some(if spot.point.z < -0.1 { Surface::MUD } else { Surface::WOOD });
    game.spawn((Transform::default(), SurfaceMap::from_fn(by_side)));
    let steps = game.run(3.2);
    assert_on_shoes(&steps);
    assert!(steps.iter().all(|it| (it.foot() == Foot::Left) == (it.surface() == Surface::MUD)));
    game.insert(hero, Footing::on(Surface::SNOW));
    assert_eq!(surfaces(&game.run(2.0)), [Surface::SNOW]);
}
