use bevy::prelude::*;
use bevy_animation::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

/// A runner whose rig has a clip of half a second, with two plants, for each of `count` nodes.
fn rigged(count: usize) -> (Game, Entity, Entity, Vec<AnimationNodeIndex>) {
    let plugin = FootpacePlugin::default().silent();
    let mut game = Game::with((AssetPlugin::default(), TransformPlugin, AnimationPlugin, plugin));
    let mut clip = AnimationClip::default();
    clip.add_event_fn(0.1, plant_foot(Foot::Left));
    clip.add_event_fn(0.35, plant_foot(Foot::Right));
    clip.set_duration(0.5);
    let clip = game.world_mut().add_asset(clip);
    let (graph, nodes) = AnimationGraph::from_clips(vec![clip; count]);
    let graph = AnimationGraphHandle(game.world_mut().add_asset(graph));
    let hero = game.runner(5.0, AnimatedSteps);
    let rig = game.spawn((AnimationPlayer::default(), graph, ChildOf(hero)));
    (game, hero, rig, nodes)
}

#[test]
fn a_clip_plants_the_feet_unless_it_is_blended_out() {
    let (mut game, hero, rig, nodes) = rigged(1);
    game.get::<AnimationPlayer>(rig).play(nodes[0]).repeat();
    let steps = of(hero, &game.run(3.0));
    assert_eq!((steps.len(), steps[0].foot()), (12, Foot::Left));
    assert_strides(&steps, 0.25, 0.018);
    game.get::<AnimationPlayer>(rig).play(nodes[0]).set_weight(0.1);
    assert_eq!(game.run(2.0), []);
}

#[test]
fn two_clips_in_a_blend_plant_each_foot_once() {
    let (mut game, _, rig, nodes) = rigged(2);
    for node in nodes {
        game.get::<AnimationPlayer>(rig).play(node).repeat().set_weight(0.5);
    }
    assert_eq!(game.run(3.0).len(), 12);
}

#[test]
fn the_torso_weighs_the_clips_of_a_graph() {
    let (mut game, hero, rig, nodes) = rigged(3);
    let [idle, walk, crouch] = nodes[..] else { panic!() };
    game.insert(
        rig,
        TorsoAnimation { idle, crouch_idle: crouch, walk, run: walk, crouch_walk: crouch },
    );
    let weights_after = |game: &mut Game| {
        game.run(3.0);
        let player = game.get::<AnimationPlayer>(rig);
        [idle, walk, crouch].map(|node| (player.animation(node).unwrap().weight() * 100.0).round())
    };
    assert_eq!(weights_after(&mut game), [0.0, 100.0, 0.0]);
    game.get::<Stance>(hero).crouch = true;
    assert_eq!(weights_after(&mut game), [0.0, 0.0, 100.0]);
    game.insert(hero, (Glide(Vec3::ZERO), Stance::default()));
    assert_eq!(weights_after(&mut game), [100.0, 0.0, 0.0]);
    game.assert_mistakes(&[]);
}
