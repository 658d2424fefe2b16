use bevy::prelude::*;
use bevy_footpace::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::support::engine::*;
use crate::support::game::*;
use crate::support::level::*;

use super::engines::RAPIER_3D;

/// A character controller with no rigid body, which is how bevy_rapier's own example has it.
#[test]
fn a_character_controller_climbs_stairs_and_jumps() {
    #[derive(Component)]
    struct Rise(f32);
    type Moved<'a> = (
        &'a mut KinematicCharacterController,
        &'a mut Rise,
        Option<&'a KinematicCharacterControllerOutput>,
    );
    let mut game = Game::on(RAPIER_3D);
    game.add_systems(Update, |time: Res<Time>, hero: Single<Moved>| {
        let (mut controller, mut rise, output) = hero.into_inner();
        let floor = if output.is_some_and(|it| it.grounded) { 0.0 } else { f32::MIN };
        rise.0 = rise.0.max(floor) - 9.81 * time.delta_secs();
        controller.translation = Some(Vec3::new(3.0, rise.0, 0.0) * time.delta_secs());
    });
    game.stairs();
    let controller = KinematicCharacterController {
        autostep: Some(CharacterAutostep {
            min_width: CharacterLength::Absolute(0.1),
            ..default()
        }),
        snap_to_ground: Some(CharacterLength::Absolute(0.3)),
        ..default()
    };
    let hero = game.spawn((
        Transform::from_xyz(0.0, 0.92, 0.0),
        Collider::capsule_y(0.5, 0.4),
        controller,
        Rise(0.0),
        Footsteps,
    ));
    let steps = game.run(11.0);
    assert!(game.place(hero).x > 22.0, "stuck at {}", game.place(hero));
    let (concrete, wood) = (Surface::CONCRETE, Surface::WOOD);
    assert_eq!(surfaces(&steps), [concrete, wood, Surface::METAL, wood, concrete]);
    assert_strides(&steps, cadence_s(3.0), 0.15);
    game.get::<Rise>(hero).0 = 4.9;
    assert_eq!(kinds(&game.run(1.15)), [EventKind::Jump, EventKind::Landing]);
    game.assert_mistakes(&[]);
}

#[test]
fn each_timestep_gives_a_stride_of_the_same_length() {
    let (dt, substeps) = (1.0 / 60.0, 1);
    for mode in [
        TimestepMode::default(),
        TimestepMode::Fixed { dt, substeps },
        TimestepMode::Interpolated { dt, time_scale: 0.5, substeps },
    ] {
        for fps in [30.0, 144.0] {
            let mut game = Game::on(RAPIER_3D).at_fps(fps);
            game.insert_resource(mode);
            game.slab(-5.0..60.0, 0.0, ());
            let hero = game.person(Vec3::ZERO);
            game.insert(hero, (Drive(Vec3::X * 5.0), TransformInterpolation::default()));
            let steps = game.run(4.0);
            assert!(steps.len() > 4 && steps.iter().all(|it| it.kind() == EventKind::Step));
            for pair in steps[1..].windows(2) {
                let stride_m = f64::from(pair[1].position().x - pair[0].position().x);
                assert!(
                    (stride_m - 5.0 * cadence_s(5.0)).abs() < 0.1,
                    "{stride_m} m under {mode:?} at {fps}"
                );
            }
        }
    }
}

#[test]
fn a_body_steps_evenly_in_the_fixed_schedule() {
    let add_plugins = |app: &mut App| {
        app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
            .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule());
    };
    for fps in [30.0, 144.0] {
        let mut game = Game::on(Engine { add_plugins, ..RAPIER_3D }).at_fps(fps);
        game.slab(-5.0..60.0, 0.0, ());
        let hero = game.person(Vec3::ZERO);
        game.insert(hero, Drive(Vec3::X * 5.0));
        assert_strides(&game.run(3.0), cadence_s(5.0), 0.003);
    }
}
