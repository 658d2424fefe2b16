use std::fmt::Debug;

use bevy::prelude::*;
use bevy_footpace::prelude::*;
use bevy_world_serialization::DynamicWorldBuilder;
use bevy_world_serialization::serde::WorldDeserializer;
use serde::de::DeserializeSeed;

use crate::support::game::*;

fn with_assets() -> Game {
    let mut game = Game::with((AssetPlugin::default(), FootpacePlugin::default().silent()));
    game.register_type::<Transform>();
    game
}

/// A new game with this scene in it, and the scene's entities in order.
fn open(text: &str) -> (Game, Vec<Entity>) {
    let mut game = with_assets();
    let (types, mut server) = (
        game.world().resource::<AppTypeRegistry>().clone(),
        game.world().resource::<AssetServer>().clone(),
    );
    let reader = WorldDeserializer { type_registry: &types.read(), load_from_path: &mut server };
    let scene = reader.deserialize(&mut ron::Deserializer::from_str(text).unwrap()).unwrap();
    let mut entities = default();
    scene.write_to_world(game.world_mut(), &mut entities).unwrap();
    (game, scene.entities.iter().map(|saved| entities[&saved.entity]).collect())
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

    let (mut game, entities) = open(&text);
    let hero = entities[0];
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

#[track_caller]
fn assert_has<C: Component + Debug + PartialEq>(game: &Game, entity: Entity, expected: C) {
    assert_eq!(game.world().get::<C>(entity), Some(&expected));
}

/// It has every component and resource that a scene could hold then.
#[test]
fn a_scene_that_634066d_saved_opens_whole() {
    let (mut game, entities) = open(include_str!("../fixtures/scene.634066d.ron"));
    let [rig, floor, screen, camera, horse, hero] = entities[..] else { panic!("{entities:?}") };

    let rules = Rules::default().edit().interval_ms(450.0).surface_volumes(Surface::MUD, 0.1, 0.3);
    assert_has(&game, hero, FootstepRules::from(rules.build().unwrap()));
    assert_has(&game, hero, Footsteps);
    assert_has(&game, hero, LocalFootsteps);
    assert_has(&game, hero, FootstepGain(0.5));
    assert_has(&game, hero, FootstepOcclusion(0.25));
    assert_has(&game, hero, FootstepSounds::Barefoot);
    assert!(game.world().get::<TorsoPose>(hero).is_some());
    let mut stance = Stance::default();
    (stance.crouch, stance.aim, stance.jump) = (true, true, true);
    (stance.run_speed, stance.yaw_degrees) = (Some(4.5), Some(30.0));
    stance.locomotion = Locomotion::Climbing;
    assert_has(&game, hero, stance);
    let mut footing = Footing::on(Surface::SNOW);
    footing.second_surface = Some((Surface::MUD.into(), 0.25));
    (footing.grounded, footing.water) = (Some(true), Some(WaterDepth::Feet));
    (footing.velocity, footing.ground_velocity, footing.up) =
        (Some(Vec3::X), Some(Vec3::Z), Some(Vec3::Y));
    (footing.wetness, footing.foliage) = (0.5, 0.75);
    assert_has(&game, hero, footing);

    assert_has(&game, horse, BodySize::quadruped(1.4));
    assert_has(&game, horse, AnimatedSteps);
    assert_has(&game, horse, FootstepSounds::Hooves);
    assert_has(&game, camera, FootstepListener);
    assert_has(&game, screen, FootstepScreen(Vec2::new(640.0, 360.0)));
    assert_has(&game, floor, FootstepSurface("cobble stone".into()));
    let server = game.world().resource::<AssetServer>();
    assert_has(&game, rig, FootstepRules::Asset(server.load("guard.rules.toml")));
    assert_has(&game, rig, FootstepSounds::Asset(server.load("armour/bank.toml")));
    let [idle, crouch_idle, walk, run, crouch_walk] = [1, 2, 3, 4, 5].map(Into::into);
    assert_has(&game, rig, TorsoAnimation { idle, crouch_idle, walk, run, crouch_walk });

    let world = game.world();
    assert_eq!(world.resource::<DefaultFootstepRules>().0, Preset::Legacy.into());
    let mix = world.resource::<FootstepMix>();
    assert_eq!((mix.binaural, mix.local_gain, mix.others_gain), (true, 0.5, 2.0));
    assert_eq!(world.resource::<OcclusionRays>(), &OcclusionRays::per_frame(4));
    assert_eq!(world.resource::<SurfaceNames>(), &SurfaceNames::new([("plank", Surface::WOOD)]));

    game.insert(hero, (Stance::default(), Footing::default(), Glide(Vec3::X * 5.0)));
    assert_strides(&of(hero, &game.run(3.0)), 0.45, 0.002);
}
