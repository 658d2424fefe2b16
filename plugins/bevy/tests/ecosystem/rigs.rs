//! A real knight and a real fox, which lie beside the repository, with Bevy's own glTF loader and no renderer.

use std::time::Duration;

use bevy::asset::UnapprovedPathMode;
use bevy::prelude::*;
use bevy_animation::prelude::*;
use bevy_animation::{AnimatedBy, AnimationTargetId};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::*;
use bevy_footpace::prelude::*;
use bevy_gltf::*;
use bevy_mesh::{Mesh3d, skinning::SkinnedMesh};
use bevy_world_serialization::{WorldAssetRoot, WorldSerializationPlugin};

use crate::support::game::*;

const FEET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../shared/feet");
const FADE_S: f64 = 0.25;

struct Cast {
    file: &'static str,
    scale: f32,
    /// The idle, the walk and the run: each one's clip, the trace whose labels are its, and its speed.
    clips: [(&'static str, &'static str, f32); 3],
    leg_m: f32,
}

const KNIGHT: Cast = Cast {
    file: "Knight.glb",
    scale: 0.75,
    clips: [
        ("Idle", "knight-idle", 0.0),
        ("Walking_A", "knight-walking-a", 0.69),
        ("Running_A", "knight-running-a", 3.4),
    ],
    leg_m: 0.39,
};
const FOX: Cast = Cast {
    file: "Fox.glb",
    scale: 0.01,
    clips: [("Survey", "fox-survey", 0.0), ("Walk", "fox-walk", 1.19), ("Run", "fox-run", 1.63)],
    leg_m: 0.49,
};

/// It reaches its speed as the clip fades in.
#[derive(Component, Default)]
struct Pace {
    wanted: f32,
    now: f32,
}

fn pace(time: Res<Time>, characters: Query<(&mut Transform, &mut Pace)>) {
    for (mut transform, mut pace) in characters {
        pace.now += (pace.wanted - pace.now) * (12.0 * time.delta_secs()).min(1.0);
        let ahead = transform.rotation * Vec3::Z;
        transform.translation += ahead * pace.now * time.delta_secs();
    }
}

fn game() -> Game {
    let unapproved_path_mode = UnapprovedPathMode::Allow;
    let assets = AssetPlugin {
        file_path: format!("{FEET}/models"),
        unapproved_path_mode,
        watch_for_changes_override: Some(false),
        ..default()
    };
    let loaders =
        (bevy_image::ImagePlugin::default(), bevy_mesh::MeshPlugin, GltfPlugin::default());
    let scenes = (TransformPlugin, WorldSerializationPlugin, AnimationPlugin);
    let mut game = Game::with((assets, loaders, scenes, FootpacePlugin::default().silent()));
    // A game has these from Bevy's `reflect_auto_register`.
    macro_rules! register { ($($type:ty),*) => { $(game.register_type::<$type>();)* }; }
    register!(
        Transform,
        GlobalTransform,
        TransformTreeChanged,
        Name,
        ChildOf,
        Children,
        AnimationPlayer
    );
    register!(AnimationTargetId, AnimatedBy, Mesh3d, SkinnedMesh, Aabb, DynamicSkinnedMeshBounds);
    register!(Visibility, InheritedVisibility, ViewVisibility);
    register!(
        GltfExtras,
        GltfSceneName,
        GltfMeshName,
        GltfMaterialName,
        GltfMaterialExtras,
        GltfSceneExtras
    );
    game
}

/// Gives the character this model, and then its player and the nodes of its clips.
fn dress(game: &mut Game, character: Entity, cast: &Cast) -> (Entity, Vec<AnimationNodeIndex>) {
    let file: Handle<Gltf> = game.world().resource::<AssetServer>().load(cast.file);
    game.run_until(|world| world.resource::<AssetServer>().is_loaded_with_dependencies(&file));
    let gltf = game.world().resource::<Assets<Gltf>>().get(&file).unwrap();
    let (graph, nodes) =
        AnimationGraph::from_clips(cast.clips.map(|it| gltf.named_animations[it.0].clone()));
    let scene = WorldAssetRoot(gltf.scenes[0].clone());
    game.insert(character, scene);
    game.get::<Transform>(character).scale = Vec3::splat(cast.scale);
    game.run(0.1);
    let world = game.world_mut();
    let player = world.query_filtered::<Entity, With<AnimationPlayer>>().single(world).unwrap();
    let graph = AnimationGraphHandle(world.add_asset(graph));
    game.insert(player, (graph, AnimationTransitions::new()));
    (player, nodes)
}

fn labels(trace: &str) -> Vec<(f64, String)> {
    let table = std::fs::read_to_string(format!("{FEET}/contacts.csv")).unwrap();
    let rows =
        table.lines().filter_map(|it| it.strip_prefix(trace)?.strip_prefix(',')?.split_once(','));
    rows.map(|(time_s, foot)| (time_s.parse().unwrap(), foot.into())).collect()
}

/// Idles, walks, runs, walks and idles, each for about this long. Gives the errors in time.
fn perform(game: &mut Game, character: Entity, cast: &Cast, each_s: f64) -> Vec<f64> {
    let (player, nodes) = dress(game, character, cast);
    let (mut errors_s, mut all) = (Vec::new(), Vec::new());
    for part in [0, 1, 2, 1, 0] {
        let ((_, trace, m_per_s), start_s, world) =
            (cast.clips[part], game.now_s(), game.world_mut());
        let mut players = world.query::<(&mut AnimationPlayer, &mut AnimationTransitions)>();
        let (mut player, mut fades) = players.get_mut(world, player).unwrap();
        fades.play(&mut player, nodes[part], Duration::from_secs_f64(FADE_S)).repeat();
        game.get::<Pace>(character).wanted = m_per_s;
        let mut steps = game.run(each_s);
        all.extend(steps.iter().copied());

        // A fade has contacts of its own, which no label shows.
        let counted = FADE_S + 0.15..each_s - 0.1;
        for (label_s, foot) in labels(trace) {
            let error_s = |it: &Footstep| it.time_s() - start_s - label_s;
            let sound =
                steps.iter().position(|it| it.foot().name() == foot && error_s(it).abs() <= 0.1);
            let sound = sound.map(|it| steps.remove(it));
            if counted.contains(&label_s) {
                errors_s.push(error_s(
                    &sound.unwrap_or_else(|| panic!("{trace}: no {foot} at {label_s} in {each_s}")),
                ));
            }
        }
        let extra: Vec<_> = steps.iter().map(|it| (it.time_s() - start_s, it.foot())).collect();
        assert!(
            extra.iter().all(|it| !counted.contains(&it.0)),
            "{trace}: {extra:.3?} in {each_s}"
        );
    }
    // Through the fades too, no foot sounds twice and none is left out.
    for &foot in Foot::ALL {
        let times_s: Vec<_> =
            all.iter().filter(|it| it.foot() == foot).map(|it| it.time_s()).collect();
        assert!(
            times_s.windows(2).all(|it| (0.2..2.0).contains(&(it[1] - it[0]))),
            "{foot:?} in {each_s}: {times_s:.3?}"
        );
    }
    for step in all {
        let leg_m = 0.9 * step.hearing_radius() / step.volume() / 60.0;
        assert!(step.kind() == EventKind::Step && (leg_m - cast.leg_m).abs() < 0.01, "{step:?}");
    }
    errors_s
}

#[test]
#[ignore = "reads ../shared"]
fn the_knight_and_then_the_fox_find_each_contact_once() {
    for (fps, in_ticks, each_s) in [
        (60.0, false, 3.0),
        (30.0, false, 3.3),
        (60.0, true, 3.15),
        (144.0, true, 2.45),
        (24.0, false, 2.75),
    ] {
        let mut game = game().at_fps(fps);
        _ = if in_ticks {
            game.add_systems(FixedUpdate, pace)
        } else {
            game.add_systems(Update, pace)
        };
        let character = game.spawn((
            Transform::from_rotation(Quat::from_rotation_y(1.0)),
            Pace::default(),
            Footsteps,
        ));
        let mut errors_s =
            [KNIGHT, FOX].map(|cast| perform(&mut game, character, &cast, each_s)).concat();
        errors_s.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        let median_s = errors_s[errors_s.len() / 2].abs();
        println!(
            "{fps} fps, in ticks {in_ticks}: {} contacts, median error {:.0} ms",
            errors_s.len(),
            1e3 * median_s
        );
        assert!(median_s < 0.025);
        game.assert_mistakes(&[]);
    }
}
