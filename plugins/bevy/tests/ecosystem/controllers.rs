use EventKind::{Jump, Landing, Step};
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use super::driver::{Controller, Keys};
use crate::support::game::*;
use crate::support::level::made_of;

macro_rules! under_each_controller {
    ($($scene:ident),* $(,)?) => {$(
        mod $scene {
            #[test]
            fn ahoy() {
                super::$scene(super::Controller::Ahoy, super::Game::with_controllers());
            }

            #[test]
            fn tnua() {
                super::$scene(super::Controller::Tnua, super::Game::with_controllers());
            }
        }
    )*};
}

under_each_controller!(
    two_surfaces,
    stairs_at_a_jog,
    stairs_at_a_sprint,
    a_ramp,
    jumps,
    a_jump_onto_a_crate,
    ledges,
    a_platform,
    a_lift_and_a_turntable,
    a_wall,
    the_shooter_rules,
);

/// All but the plain steps.
fn others(steps: &[Footstep]) -> Vec<EventKind> {
    kinds(steps).into_iter().filter(|&kind| kind != Step).collect()
}

fn two_surfaces(controller: Controller, mut game: Game) {
    game.slab(-5.0..10.0, 0.0, made_of(Surface::WOOD));
    game.slab(10.0..40.0, 0.0, made_of(Surface::GRAVEL));
    let player = game.player(controller, Vec3::ZERO);
    game.get::<Keys>(player).speed = 5.0;
    let steps = game.run(4.0);
    assert_strides(&steps, cadence_s(5.0), 0.01);
    assert_eq!(surfaces(&steps), [Surface::WOOD, Surface::GRAVEL]);
    assert!(steps.iter().all(|step| step.position().y.abs() < 0.1), "{steps:?}");
    game.assert_mistakes(&[]);
}

fn over_stairs(controller: Controller, mut game: Game, speed: f32) -> Vec<Footstep> {
    game.stairs();
    let player = game.player(controller, Vec3::ZERO);
    game.get::<Keys>(player).speed = speed;
    let steps = game.run(30.0 / f64::from(speed));
    let (concrete, wood) = (Surface::CONCRETE, Surface::WOOD);
    assert_eq!(surfaces(&steps), [concrete, wood, Surface::METAL, wood, concrete]);
    steps
}

fn stairs_at_a_jog(controller: Controller, game: Game) {
    assert_strides(&over_stairs(controller, game, 3.5), cadence_s(3.5), 0.1);
}

/// Both really fly off the top, and bevy-tnua's spring bounces on landing.
fn stairs_at_a_sprint(controller: Controller, game: Game) {
    let steps = over_stairs(controller, game, 8.0);
    assert_eq!(others(&steps), [Landing]);
    assert!(steps.iter().all(|step| step.kind() == Step || step.position().x > 15.0));
}

fn a_ramp(controller: Controller, mut game: Game) {
    game.slab(-5.0..40.0, 0.0, ());
    let outline = [(3.0, 0.0), (8.2, 3.0), (12.0, 3.0), (17.2, 0.0)];
    let corners = outline.into_iter().flat_map(|(x, y)| [-5.0, 5.0].map(|z| Vec3::new(x, y, z)));
    let hill = Collider::convex_hull(corners.collect()).unwrap();
    game.spawn((RigidBody::Static, hill, made_of(Surface::GRASS)));
    let player = game.player(controller, Vec3::ZERO);
    game.get::<Keys>(player).speed = 5.0;
    let steps = game.run(6.0);
    assert_strides(&steps, cadence_s(5.0), 0.1);
    assert_eq!(surfaces(&steps), [Surface::CONCRETE, Surface::GRASS, Surface::CONCRETE]);
}

fn jumps(controller: Controller, mut game: Game) {
    game.slab(-5.0..40.0, 0.0, ());
    let player = game.player(controller, Vec3::ZERO);
    assert_eq!(kinds(&game.jump(player, 2.0)), [Jump, Landing]);
    game.get::<Keys>(player).speed = 5.0;
    game.run(1.0);
    let steps = game.jump(player, 2.0);
    assert_eq!(others(&steps), [Jump, Landing]);
    assert!(kinds(&steps).windows(2).any(|pair| pair == [Jump, Landing]), "{steps:?}");
}

fn a_jump_onto_a_crate(controller: Controller, mut game: Game) {
    game.slab(-5.0..40.0, 0.0, ());
    game.slab(5.0..40.0, 0.6, made_of(Surface::WOOD));
    let player = game.player(controller, Vec3::ZERO);
    game.get::<Keys>(player).speed = 4.0;
    game.run(0.8);
    let steps = game.jump(player, 2.0);
    assert_eq!(others(&steps), [Jump, Landing]);
    assert_eq!(steps.iter().find(|step| step.kind() == Landing).unwrap().surface(), Surface::WOOD);
}

fn ledges(controller: Controller, mut game: Game) {
    for (x, top) in [(-5.0, 0.0), (5.0, -0.2), (15.0, -2.2), (25.0, -8.2)] {
        game.slab(x..x + 10.0 + f32::from(x > 20.0) * 20.0, top, ());
    }
    let player = game.player(controller, Vec3::ZERO);
    game.get::<Keys>(player).speed = 5.0;
    let mut steps = game.run(7.5);
    steps.retain(|step| step.kind() != Step);
    let [low, high] = steps[..] else { panic!("{steps:?}") };
    assert_eq!((low.kind(), high.kind()), (Landing, EventKind::Impact));
    assert!((low.position().y + 2.2).abs() < 0.3 && low.volume() < high.volume(), "{steps:?}");
}

fn a_platform(controller: Controller, mut game: Game) {
    let platform = game.slab(-20.0..20.0, 0.0, RigidBody::Kinematic);
    let player = game.player(controller, Vec3::ZERO);
    for velocity in [3.0, -3.0, 3.0] {
        game.insert(platform, LinearVelocity(Vec3::X * velocity));
        assert_eq!(game.run(1.5), []);
    }
    assert!(game.place(player).x > 4.0);
    for speed in [-3.0, 3.0] {
        game.get::<Keys>(player).speed = speed;
        game.run(0.7);
        assert_strides(&game.run(2.0), cadence_s(3.0), 0.01);
    }
    game.get::<Keys>(player).speed = 0.0;
    game.run(1.0);
    assert_eq!(kinds(&game.jump(player, 2.0)), [Jump, Landing]);
}

fn a_lift_and_a_turntable(controller: Controller, mut game: Game) {
    let platform = game.slab(-10.0..10.0, 0.0, RigidBody::Kinematic);
    let player = game.player(controller, Vec3::X * 4.0);
    for (rise, turn) in [(2.0, 0.0), (0.0, 0.0), (-1.0, 0.0), (0.0, 0.6)] {
        game.insert(platform, (LinearVelocity(Vec3::Y * rise), AngularVelocity(Vec3::Y * turn)));
        assert_eq!(game.run(2.0), [], "at {rise} m/s and {turn} rad/s");
    }
    assert!(game.place(player).y > 2.5 && game.place(player).z.abs() > 3.0);
}

fn a_wall(controller: Controller, mut game: Game) {
    game.slab(-5.0..40.0, 0.0, ());
    game.slab(5.0..6.0, 1.8, made_of(Surface::METAL));
    let player = game.player(controller, Vec3::ZERO);
    game.get::<Keys>(player).speed = 5.0;
    assert_eq!(surfaces(&game.run(1.5)), [Surface::CONCRETE]);
    assert_eq!(game.run(2.0), []);
}

fn the_shooter_rules(controller: Controller, mut game: Game) {
    game.slab(-5.0..60.0, 0.0, ());
    game.insert_resource(DefaultFootstepRules(Preset::Consistent.into()));
    let player = game.player(controller, Vec3::ZERO);
    game.get::<Keys>(player).speed = 5.0;
    assert_strides(&game.run(3.0), 0.4, 0.002);
    game.get::<Keys>(player).speed = 2.5;
    game.run(0.5);
    game.get::<Stance>(player).crouch = true;
    assert_eq!(game.run(3.0), []);
}
