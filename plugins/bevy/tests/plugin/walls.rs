//! A level of meshes, with no physics.

use bevy::prelude::*;
use bevy_footpace::prelude::*;
use bevy_mesh::{Mesh, Mesh3d};

use crate::support::game::*;

#[derive(Default, Resource)]
struct Alerts(Vec<HeardFootstep>);

fn assets(app: &mut App) {
    app.add_plugins(TransformPlugin).init_asset::<Mesh>().init_resource::<Alerts>();
    app.add_observer(|heard: On<HeardFootstep>, mut alerts: ResMut<Alerts>| alerts.0.push(*heard));
}

fn game() -> Game {
    Game::with((AssetPlugin::default(), FootpacePlugin::default().silent(), assets))
}

fn block(game: &mut Game, [low, high]: [[f32; 3]; 2], more: impl Bundle) -> Entity {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    let mesh = game.world_mut().add_asset(Mesh::from(Cuboid::from_length(1.0)));
    let place = Transform::from_translation(low.midpoint(high)).with_scale(high - low);
    game.spawn((Mesh3d(mesh), place, more))
}

/// A gravel floor, and a high wall along Z = 1 with a doorway from X = 2 to 3.
fn yard(game: &mut Game) -> Entity {
    let root = game.spawn((Transform::default(), FootstepWalls));
    block(
        game,
        [[-30.0, -0.2, -9.0], [30.0, 0.0, 9.0]],
        (ChildOf(root), FootstepSurface::from(Surface::GRAVEL)),
    );
    for [west, bottom, east] in [[-30.0, 0.0, 2.0], [2.0, 2.0, 3.0], [3.0, 0.0, 30.0]] {
        block(game, [[west, bottom, 0.9], [east, 20.0, 1.1]], ChildOf(root));
    }
    root
}

fn guard(game: &mut Game, ear: [f32; 3]) -> Entity {
    game.spawn((HearsFootsteps, Transform::from_translation(ear.into())))
}

fn alerts(game: &mut Game, guard: Entity) -> Vec<HeardFootstep> {
    game.world().resource::<Alerts>().0.iter().filter(|it| it.entity == guard).copied().collect()
}

#[test]
fn a_guard_hears_each_step_once_and_not_its_own() {
    let mut game = game();
    let (runner, near, far) = (
        game.runner(3.0, HearsFootsteps),
        guard(&mut game, [3.0; 3]),
        guard(&mut game, [300.0; 3]),
    );
    let steps = game.run(2.0);
    assert!(steps.len() > 3 && alerts(&mut game, near).iter().map(|it| it.step).eq(steps));
    assert_eq!([alerts(&mut game, runner), alerts(&mut game, far)], [[]; 2]);
}

#[test]
fn a_guard_hears_from_the_doorway_also_while_the_level_is_being_built() {
    let mut game = game();
    let (_, guard) = (yard(&mut game), guard(&mut game, [-2.0, 1.6, 3.0]));
    let step = footpace::Event::new(0.0, EventKind::Step).with_position([-2.0, 0.0, -1.0]);
    game.world_mut().write_message(Footstep::new(Entity::PLACEHOLDER, step));
    game.build_level();
    let [heard] = alerts(&mut game, guard)[..] else { panic!("not one") };
    assert!(
        heard.seems_from().distance(Vec3::new(2.0, 0.8, 1.1)) < 0.3 && heard.loss_db() > 6.0,
        "{heard:?}"
    );
}

#[test]
fn floors_name_the_surface_and_the_mark_can_be_taken_off() {
    let mut game = game();
    let root = yard(&mut game);
    game.build_level();
    game.runner(3.0, ());
    assert_eq!(surfaces(&game.run(2.0)), [Surface::GRAVEL]);
    game.world_mut().entity_mut(root).remove::<FootstepWalls>();
    assert_eq!(game.build_level().surface_under([0.0; 3]), Ok(None));
    game.assert_mistakes(&[]);
}

#[test]
fn a_door_swings_on_its_parents_hinge_and_a_mesh_may_load_late() {
    let mut game = game();
    yard(&mut game);
    let hinge = game.spawn((Transform::from_xyz(2.0, 0.0, 1.0), FootstepDoor));
    block(&mut game, [[0.8, 1.0, -0.08], [0.9, 1.1, 0.08]], ChildOf(hinge));
    let late = game.world().resource::<Assets<Mesh>>().reserve_handle();
    game.spawn((Mesh3d(late.clone()), Transform::from_xyz(0.5, 1.0, 0.0), ChildOf(hinge)));
    let loss_db = |game: &mut Game| {
        game.build_level().way([2.5, 0.0, -2.0], [2.5, 1.6, 4.0]).unwrap().loss_db()
    };
    assert_eq!(loss_db(&mut game), 0.0);
    let leaf = Mesh::from(Cuboid::new(1.0, 2.0, 0.05));
    game.world_mut().resource_mut::<Assets<Mesh>>().insert(&late, leaf).unwrap();
    assert_eq!(loss_db(&mut game), 10.0);
    game.get::<Transform>(hinge).rotate_y(1.5);
    assert_eq!(loss_db(&mut game), 0.0);
}

#[test]
fn a_bad_wall_is_named_and_costs_no_other() {
    let mut game = game();
    let root = yard(&mut game);
    let bad = block(&mut game, [[1e6; 3], [2e6; 3]], ChildOf(root));
    assert!(
        game.build_level().way([-9.0, 0.0, 0.0], [-9.0, 1.0, 2.0]).unwrap().is_through_a_wall()
    );
    game.assert_mistakes(&[&format!(
        "{bad} is left out of the level: triangle 0 is over the limit"
    )]);
}

#[cfg(feature = "mixer")]
#[test]
fn the_player_hears_from_the_doorway_wherever_the_camera_is() {
    let mut game = Game::clicking(FootpacePlugin::default(), assets);
    // The step is to its left, the doorway to its right, and the wall behind it.
    let camera = game.spawn((FootstepListener, Transform::from_xyz(0.0, 1.6, 0.0)));
    game.insert_resource(FootstepRoom(footpace::level::Room::OPEN));
    yard(&mut game);
    game.build_level();
    let is_to_the_right = |game: &mut Game| {
        let step =
            footpace::Event::new(game.now_s(), EventKind::Step).with_position([-2.0, 0.0, 3.0]);
        game.world_mut().write_message(Footstep::new(camera, step));
        let click = game.next_click();
        click.right > click.left
    };
    assert!(is_to_the_right(&mut game));
    game.spawn((LocalFootsteps, Transform::from_xyz(0.0, 0.0, 4.0)));
    assert!(!is_to_the_right(&mut game));
}
