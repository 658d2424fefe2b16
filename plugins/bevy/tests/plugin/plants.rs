use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

#[test]
fn a_plant_on_a_descendant_steps_at_once_and_ends_the_cadence() {
    let mut game = Game::default();
    let hero = game.runner(5.0, Footing::on(Surface::SAND));
    let rig = game.spawn(ChildOf(hero));
    assert!(game.run(1.0).len() > 1);
    game.world_mut().trigger(PlantFoot { entity: rig, foot: Foot::Left });
    game.run(1.0);
    for foot in [Foot::Left, Foot::Left, Foot::Right] {
        let now_s = game.now_s();
        game.world_mut().trigger(PlantFoot { entity: rig, foot });
        let [step] = game.run(1.0)[..] else { panic!("not one step") };
        assert_eq!((step.entity, step.foot(), step.surface()), (hero, foot, Surface::SAND));
        assert!((step.time_s() - now_s).abs() < 1e-5);
    }
    game.world_mut().entity_mut(hero).remove::<AnimatedSteps>();
    assert_strides(&game.run(2.0), cadence_s(5.0), 0.002);
}

#[test]
fn a_plant_with_no_character_is_named() {
    let mut game = Game::default();
    let entity = game.spawn(());
    game.world_mut().trigger(PlantFoot { entity, foot: Foot::Left });
    game.assert_mistakes(&["planted a foot"]);
}

/// How many steps these plants give.
fn planted(feet: impl Iterator<Item = (Foot, f64)>) -> usize {
    let mut game = Game::default();
    let entity = game.runner(5.0, AnimatedSteps);
    game.run(0.5);
    let steps = feet.map(|(foot, wait_s)| {
        game.world_mut().trigger(PlantFoot { entity, foot });
        game.run(wait_s).len()
    });
    let count = steps.sum();
    game.assert_mistakes(&[]);
    count
}

#[test]
fn one_event_may_stand_for_both_feet_and_a_blends_repeat_is_still_dropped() {
    for apart_s in [0.15, 0.3, 0.6] {
        assert_eq!(planted(std::iter::repeat_n((Foot::Left, apart_s), 20)), 20);
    }
    let twice =
        [Foot::Left, Foot::Right, Foot::Right, Foot::Left, Foot::Left, Foot::Right, Foot::Right];
    assert_eq!(planted(twice.into_iter().map(|foot| (foot, 0.15))), 4);
}

#[test]
fn an_animated_character_that_never_plants_is_named_once_it_moves() {
    let mut game = Game::default();
    let hero = game.runner(0.0, AnimatedSteps);
    game.run(5.0);
    game.assert_mistakes(&[]);
    game.insert(hero, Glide(Vec3::X * 1.4));
    assert_eq!(game.run(3.0), []);
    game.assert_mistakes(&["no foot is planted"]);
}
