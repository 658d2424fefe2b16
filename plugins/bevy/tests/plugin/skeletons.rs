//! Finding the feet in skeletons as the usual tools make them.

use bevy::prelude::*;
use bevy_footpace::prelude::*;
use bevy_mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};

use crate::support::game::*;
use crate::support::puppet::*;

/// Chains of bones, each with its place to the left, up and ahead. A chain hangs from the bone that it
/// begins with, or else from the root. One with `#` for its side is mirrored.
type Rig = &'static [&'static [(&'static str, [f32; 3])]];

const TRUNK: &[(&str, [f32; 3])] = &[("Hips", [0.0, 1.0, 0.0]), ("Head", [0.0, 1.7, 0.0])];
const HIPS: (&str, [f32; 3]) = TRUNK[0];
const ARM: &[(&str, [f32; 3])] = &[HIPS, ("#Arm", [0.2, 1.4, 0.0]), ("#Hand", [0.5, 0.9, 0.0])];
const MIXAMO_LEG: &[(&str, [f32; 3])] = &[
    HIPS,
    ("mixamorig:#UpLeg", [0.1, 0.95, 0.0]),
    ("mixamorig:#Foot", [0.1, 0.09, 0.0]),
    ("mixamorig:#ToeBase", [0.1, 0.01, 0.1]),
    ("mixamorig:#Toe_End", [0.1, 0.0, 0.2]),
];
const MIXAMO: Rig = &[TRUNK, ARM, MIXAMO_LEG];
const RIGIFY: Rig = &[
    TRUNK,
    &[HIPS, ("ORG-thigh.#", [0.1, 0.8, 0.0]), ("ORG-toe.#", [0.1, 0.0, 0.1])],
    &[
        HIPS,
        ("DEF-thigh.#", [0.1, 0.8, 0.0]),
        ("DEF-foot.#", [0.1, 0.1, 0.0]),
        ("DEF-toe.#", [0.1, 0.02, 0.1]),
    ],
    &[("foot_heel.#", [0.1, 0.0, -0.2])],
    &[HIPS, ("robe.#", [0.3, 0.9, -0.2]), ("hem.#", [0.4, 0.1, -0.4])],
];
const LOOSE_FEET: Rig = &[
    TRUNK,
    &[HIPS, ("UpperLeg.#", [0.1, 0.7, 0.0]), ("LowerLeg.#", [0.1, 0.4, 0.0])],
    &[("Foot.#", [0.1, 0.02, 0.0])],
    &[("PoleTarget.#", [0.1, 0.2, 0.6])],
];
const UNNAMED_BEETLE: Rig = &[
    TRUNK,
    &[HIPS, ("a#", [0.3, 1.0, 0.5]), ("b#", [1.0, 0.0, 1.0])],
    &[HIPS, ("c#", [0.3, 1.0, 0.0]), ("d#", [1.2, 0.0, 0.0])],
    &[HIPS, ("e#", [0.3, 1.0, -0.5]), ("f#", [1.0, 0.0, -1.0])],
];

struct Model {
    scene: Entity,
    bones: Vec<(String, Entity)>,
}

fn game() -> Game {
    let mut game = Game::with((
        AssetPlugin::default(),
        FootpacePlugin::default().rules(without_drift()).silent(),
    ));
    game.init_asset::<SkinnedMeshInverseBindposes>().add_systems(PreUpdate, swing);
    game
}

/// It faces along X, and its chains walk. `bound` turns the space in which it was made.
fn dress(game: &mut Game, character: Entity, rig: Rig, bound: Transform) -> Model {
    let facing = Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let unbound = Transform::from_matrix(bound.to_matrix().inverse());
    let scene = game.spawn((facing * unbound, ChildOf(character)));
    let root = game.spawn((Transform::default(), Name::new("root"), ChildOf(scene)));
    let mut bones = vec![("root".to_string(), root, Vec3::ZERO)];
    for (index, chain) in rig.iter().enumerate() {
        for (side, sign) in [("Left", 1.0), ("Right", -1.0)] {
            let (mut parent, mut swings) = (0, chain[chain.len() - 1].0.contains('#'));
            for &(name, [left, up, ahead]) in *chain {
                let side = if name.contains(".#") {
                    &side[..1]
                } else if name.len() == 2 {
                    ["0", "1"][usize::from(sign < 0.0)]
                } else {
                    side
                };
                let (name, place) =
                    (name.replace('#', side), bound * Vec3::new(sign * left, up, ahead));
                parent = bones.iter().position(|it| it.0 == name).unwrap_or_else(|| {
                    let rest = place - bones[parent].2;
                    let bone = game.spawn((
                        Transform::from_translation(rest),
                        Name::new(name.clone()),
                        ChildOf(bones[parent].1),
                    ));
                    if std::mem::take(&mut swings) {
                        let ripple = if rig == UNNAMED_BEETLE { index as f32 / 6.0 } else { 0.0 };
                        let (axes, phase) =
                            ([bound * Vec3::Z, bound * Vec3::Y], (1.0 - sign) / 4.0 + ripple);
                        game.insert(bone, Swings { rest, axes, phase });
                    }
                    bones.push((name, bone, place));
                    bones.len() - 1
                });
            }
        }
    }
    let bindings: Vec<_> = bones.iter().map(|it| Mat4::from_translation(-it.2)).collect();
    let inverse_bindposes = game.world_mut().add_asset(SkinnedMeshInverseBindposes::from(bindings));
    let joints = bones.iter().map(|it| it.1).collect();
    game.spawn((SkinnedMesh { inverse_bindposes, joints }, ChildOf(scene)));
    Model { scene, bones: bones.into_iter().map(|it| (it.0, it.1)).collect() }
}

/// Each foot with the bone that its steps are at, and the leg's length that their radius shows.
fn found(game: &mut Game, model: &Model) -> (String, f32) {
    game.run(2.0);
    let (mut feet, mut leg_m) = (std::collections::BTreeSet::new(), 0.0);
    for _ in 0..90 {
        game.update();
        for step in game.run(0.0) {
            let world = game.world();
            let lineage = |bone| {
                std::iter::successors(Some(bone), |&it| Some(world.get::<ChildOf>(it)?.parent()))
            };
            let place = |bone| {
                lineage(bone)
                    .fold(Vec3::ZERO, |point, it| *world.get::<Transform>(it).unwrap() * point)
            };
            let bone = model.bones.iter().find(|it| place(it.1).distance(step.position()) < 1e-3);
            feet.insert(format!("{} {}", step.foot().name(), bone.map_or("by speed", |it| &it.0)));
            assert!(step.heading().x > 0.999, "{step:?}");
            leg_m = (90.0 * step.hearing_radius() / step.volume() / 60.0).round() / 100.0;
        }
    }
    (Vec::from_iter(feet).join(", "), leg_m)
}

const MIXAMOS_FEET: &str = "left mixamorig:LeftToeBase, right mixamorig:RightToeBase";

#[test]
fn the_feet_and_the_legs_length_are_found() {
    let z_up_in_cm = Transform::from_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2))
        .with_scale(Vec3::splat(100.0));
    let sideways = Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let beetles =
        "left_fore b0, left_hind f0, left_second d0, right_fore b1, right_hind f1, right_second d1";
    for (rig, bound, feet, leg_m) in [
        (MIXAMO, Transform::IDENTITY, MIXAMOS_FEET, 0.95),
        (MIXAMO, z_up_in_cm, MIXAMOS_FEET, 0.95),
        (MIXAMO, sideways, MIXAMOS_FEET, 0.95),
        (RIGIFY, Transform::IDENTITY, "left DEF-toe.L, right DEF-toe.R", 0.8),
        (LOOSE_FEET, Transform::IDENTITY, "left Foot.L, right Foot.R", 0.7),
        (UNNAMED_BEETLE, Transform::IDENTITY, beetles, 1.0),
    ] {
        let mut game = game();
        let hero = game.runner(1.4, ());
        let model = dress(&mut game, hero, rig, bound);
        assert_eq!(found(&mut game, &model), (feet.into(), leg_m));
        game.assert_mistakes(&[]);
    }
}

#[test]
fn a_scene_may_come_late_grow_be_swapped_and_go() {
    let mut game = game();
    let hero = game.runner(1.4, ());
    let holder = game.spawn((Transform::from_scale(Vec3::ZERO), ChildOf(hero)));
    assert_strides(&game.run(3.0), cadence_s(1.4), 0.002);
    let first = dress(&mut game, holder, MIXAMO, Transform::IDENTITY);
    game.run(0.1);
    game.get::<Transform>(holder).scale = Vec3::splat(2.0);
    assert_eq!(found(&mut game, &first), (MIXAMOS_FEET.into(), 1.9));
    game.world_mut().despawn(first.scene);
    let second = dress(&mut game, holder, LOOSE_FEET, Transform::IDENTITY);
    assert_eq!(found(&mut game, &second), ("left Foot.L, right Foot.R".into(), 1.4));
    game.world_mut().entity_mut(second.scene).remove::<ChildOf>();
    assert_eq!(found(&mut game, &second), ("left by speed, right by speed".into(), 0.9));
    game.assert_mistakes(&[]);
}

#[test]
fn a_mark_and_a_size_go_before_the_guess() {
    let mut game = game();
    let hero = game.runner(1.4, BodySize::biped(1.1));
    let model = dress(&mut game, hero, MIXAMO, Transform::IDENTITY);
    let ankle = model.bones.iter().find(|it| it.0 == "mixamorig:LeftFoot").unwrap().1;
    game.insert(ankle, FootBone(Foot::Left));
    assert_eq!(found(&mut game, &model), (MIXAMOS_FEET.replace("LeftToeBase", "LeftFoot"), 1.1));
    game.world_mut().entity_mut(ankle).remove::<FootBone>();
    assert_eq!(found(&mut game, &model).0, MIXAMOS_FEET);
}

#[test]
fn a_rig_with_no_feet_steps_by_speed_and_says_so_once() {
    let arms_only: Rig = &[&[("#Arm", [0.2, 0.4, 0.0]), ("#Hand", [0.3, 0.0, 0.3])]];
    for rig in [&[TRUNK, ARM], arms_only] {
        let mut game = game();
        let [hero, twin] = [(); 2].map(|()| game.runner(1.4, ()));
        [hero, twin].into_iter().for_each(|it| _ = dress(&mut game, it, rig, Transform::IDENTITY));
        assert_strides(&of(hero, &game.run(3.0)), cadence_s(1.4), 0.002);
        game.assert_mistakes(&["no feet were found"]);
    }
}

#[test]
fn a_rider_keeps_its_own_bones() {
    let mut game = game();
    let cart = game.runner(1.4, ());
    let rider = game.spawn((Transform::default(), Footsteps, ChildOf(cart)));
    dress(&mut game, rider, RIGIFY, Transform::IDENTITY);
    assert_strides(&of(cart, &game.run(3.0)), cadence_s(1.4), 0.002);
}
