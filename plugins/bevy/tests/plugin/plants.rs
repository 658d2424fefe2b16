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
