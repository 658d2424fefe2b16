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

/// Each clip has its length, whether it plants, the player's weight, and its node's. All are under one more node.
fn blended(clips: &[(f32, bool, f32, f32)], weight_of_all: f32) -> Vec<Footstep> {
    let (mut game, _, rig, _) = rigged(0);
    let (mut graph, mut player) = (AnimationGraph::new(), AnimationPlayer::default());
    let all = graph.add_blend(weight_of_all, graph.root);
    for &(length_s, plants, by_player, by_node) in clips {
        let mut clip = AnimationClip::default();
        for (share, foot) in [(0.2, Foot::Left), (0.7, Foot::Right)] {
            match plants {
                true => clip.add_event_fn(share * length_s, plant_foot(foot)),
                false => clip.add_event_fn(share * length_s, |_, _, _, _| {}),
            }
        }
        clip.set_duration(length_s);
        let node = graph.add_clip(game.world_mut().add_asset(clip), by_node, all);
        player.play(node).repeat().set_weight(by_player);
    }
    let graph = AnimationGraphHandle(game.world_mut().add_asset(graph));
    game.insert(rig, (graph, player));
    game.run(10.0)
}

#[test]
fn clips_that_the_graph_has_blended_out_plant_nothing() {
    assert_eq!(
        blended(&[(2.0, false, 1.0, 1.0), (1.0, true, 1.0, 0.0), (0.6, true, 1.0, 0.0)], 1.0),
        []
    );
    assert_eq!(blended(&[(1.0, true, 1.0, 1.0)], 0.0), []);
    assert_eq!(blended(&[(2.0, false, 0.9, 1.0), (1.0, true, 0.1, 1.0)], 1.0), []);
}

#[test]
fn a_blend_has_the_rhythm_of_the_clip_that_weighs_most() {
    let five = [0.8, 0.7, 1.0, 0.6, 1.1].map(|length_s| (length_s, true, 0.2, 1.0));
    let cases: [(&[_], _); _] = [
        (&five, 0.4),
        (&[(1.1, true, 0.5, 1.0), (0.7, true, 0.5, 1.0)], 0.55),
        (&[(1.1, true, 0.6, 1.0), (0.7, true, 0.4, 1.0)], 0.55),
        (&[(1.1, true, 0.4, 1.0), (0.7, true, 0.6, 1.0)], 0.35),
        (&[(1.1, true, 1.0, 0.3), (0.7, true, 1.0, 0.7)], 0.35),
        (&[(1.1, true, 1.0, 0.1)], 0.55),
        // A wave of the arm, with events of its own.
        (&[(0.3, false, 1.0, 1.0), (1.1, true, 0.5, 1.0)], 0.55),
    ];
    for (clips, apart_s) in cases {
        let steps = blended(clips, 1.0);
        assert_strides(&steps, apart_s, 0.018);
        assert!((steps.len() as f64 - 10.0 / apart_s).abs() < 1.5, "{} for {clips:?}", steps.len());
    }
}
