use bevy::prelude::*;
use bevy_footpace::prelude::*;
use bevy_world_serialization::DynamicWorldBuilder;
use bevy_world_serialization::serde::WorldDeserializer;
use serde::de::DeserializeSeed;

use crate::game::*;

fn with_assets() -> Game {
    let mut game = Game::with((AssetPlugin::default(), FootpacePlugin::default().silent()));
    game.register_type::<Transform>();
    game
}

#[test]
fn a_character_is_saved_in_a_scene_and_steps_again() {
    let rules = FootstepRules::from(Preset::Consistent);
    let parts = (
        rules,
        BodySize::biped(1.1),
        Footing::on(Surface::SNOW),
        FootstepGain(0.5),
        FootstepSounds::Barefoot,
        LocalFootsteps,
    );
    let mut game = with_assets();
    let hero = game.runner(5.0, (parts.clone(), TorsoPose::default()));
    game.get::<Stance>(hero).sprint = true;
    game.run(1.0);
    let types = game.world().resource::<AppTypeRegistry>().read();
    let scene = DynamicWorldBuilder::from_world(game.world(), &types).extract_entity(hero).build();
    let text = scene.serialize(&types).unwrap();

    let mut game = with_assets();
    let (types, mut server) = (
        game.world().resource::<AppTypeRegistry>().clone(),
        game.world().resource::<AssetServer>().clone(),
    );
    let reader = WorldDeserializer { type_registry: &types.read(), load_from_path: &mut server };
    let scene = reader.deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap();
    let mut entities = default();
    scene.write_to_world(game.world_mut(), &mut entities).unwrap();
    let hero = entities[&hero];
    type Parts<'a> = (
        &'a FootstepRules,
        &'a BodySize,
        &'a Footing,
        &'a FootstepGain,
        &'a FootstepSounds,
        &'a LocalFootsteps,
    );
    let loaded = game.world().entity(hero).components::<Parts>();
    assert_eq!(loaded, (&parts.0, &parts.1, &parts.2, &parts.3, &parts.4, &parts.5));

    assert!(std::mem::take(&mut game.get::<Stance>(hero).sprint));
    game.insert(hero, Glide(Vec3::X * 5.0));
    let steps = game.run(3.0);
    assert_strides(&steps, 0.4, 0.002);
    assert_eq!(surfaces(&steps), [Surface::SNOW]);
}
