use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

#[test]
fn a_transform_alone_steps_under_natural() {
    let mut game = Game::in_step();
    let [runner, stroller, stander] = [5.0, 1.4, 0.0].map(|speed| game.runner(speed, ()));
    let steps = game.run(4.0);
    assert_strides(&of(runner, &steps), cadence_s(5.0), 0.002);
    assert_strides(&of(stroller, &steps), cadence_s(1.4), 0.002);
    assert_eq!(of(stander, &steps), []);
    let last = *of(runner, &steps).last().unwrap();
    assert!((f64::from(last.position().x) - 5.0 * last.time_s()).abs() < 0.1, "{last:?}");
    assert_eq!((last.gait(), last.surface()), (Gait::Run, Surface::CONCRETE));
    assert!(game.get::<FootstepState>(runner).is_making_noise());
    assert!(!game.get::<FootstepState>(stander).is_making_noise());
    game.assert_mistakes(&[]);
}

#[test]
fn an_observer_on_a_character_hears_only_that_one() {
    #[derive(Component)]
    struct Count(usize);
    let mut game = Game::default();
    let [watched, _] = [5.0, 2.0].map(|speed| game.runner(speed, Count(0)));
    game.world_mut().entity_mut(watched).observe(
        move |_: On<Footstep>, mut counts: Query<&mut Count>| {
            counts.get_mut(watched).unwrap().0 += 1;
        },
    );
    let steps = of(watched, &game.run(2.0));
    assert!(steps.len() > 4);
    assert_eq!(game.get::<Count>(watched).0, steps.len());
}

#[test]
fn a_child_steps_where_it_is_in_the_world() {
    let mut game = Game::default();
    let parent = game.spawn((Transform::from_xyz(0.0, 0.0, 7.0), Glide(Vec3::X * 5.0)));
    game.spawn((Transform::from_xyz(0.0, -1.0, 0.0), Footsteps, ChildOf(parent)));
    let steps = game.run(2.0);
    assert_strides(&steps, cadence_s(5.0), 0.002);
    assert_eq!(steps[0].position().yz(), Vec2::new(-1.0, 7.0));
}

#[test]
fn rules_come_from_the_character_or_else_the_default() {
    let mut game = Game::with(FootpacePlugin::default().rules(Preset::Consistent).silent());
    let [plain, own] = [(); 2].map(|()| game.runner(5.0, ()));
    game.insert(own, FootstepRules::from(without_drift()));
    let steps = game.run(3.0);
    assert_strides(&of(plain, &steps), 0.4, 0.002);
    assert_strides(&of(own, &steps), cadence_s(5.0), 0.002);

    game.world_mut().entity_mut(own).remove::<FootstepRules>();
    assert_strides(&of(own, &game.run(3.0)), 0.4, 0.002);
    game.insert_resource(DefaultFootstepRules(without_drift().into()));
    assert_strides(&of(plain, &game.run(3.0)), cadence_s(5.0), 0.002);
}

#[test]
fn a_crouch_is_quiet_under_natural_and_silent_under_consistent() {
    let mut game = Game::default();
    let [upright, natural, shooter] = [(); 3].map(|()| game.runner(2.0, ()));
    game.insert(shooter, FootstepRules::from(Preset::Consistent));
    for sneak in [natural, shooter] {
        game.get::<Stance>(sneak).crouch = true;
    }
    let steps = game.run(3.0);
    let (loud, quiet) = (of(upright, &steps)[2], of(natural, &steps)[2]);
    assert_eq!(quiet.gait(), Gait::Crouch);
    assert!(quiet.hearing_radius() < loud.hearing_radius());
    assert_eq!(of(shooter, &steps), []);
}

#[test]
fn locomotion_and_footing_reach_the_rules() {
    let mut game = Game::default();
    let hero = game.runner(3.0, Footing::on(Surface::SNOW));
    assert_eq!(surfaces(&game.run(1.0)), [Surface::SNOW]);
    game.get::<Footing>(hero).water = Some(WaterDepth::Feet);
    assert_eq!(surfaces(&game.run(1.0)), [Surface::WATER]);
    game.insert(hero, Footing::default());
    for locomotion in [Locomotion::Sliding, Locomotion::Off] {
        game.get::<Stance>(hero).locomotion = locomotion;
        assert_eq!(game.run(1.0), []);
    }
    game.get::<Stance>(hero).locomotion = Locomotion::Crawling;
    let crawl = game.run(1.0);
    assert!(!crawl.is_empty() && crawl.iter().all(|it| it.kind() == footpace::EventKind::Scuff));
    game.get::<Stance>(hero).locomotion = Locomotion::Climbing;
    game.insert(hero, Glide(Vec3::Y * 2.0));
    assert_eq!(surfaces(&game.run(1.0)), [Surface::LADDER]);
}

#[test]
fn a_passenger_is_silent_once_the_ground_has_its_velocity() {
    let mut game = Game::default();
    let passenger = game.runner(3.0, ());
    game.get::<Footing>(passenger).ground_velocity = Some(Vec3::X * 3.0);
    assert_eq!(game.run(2.0), []);
}

#[test]
fn a_jump_is_said_once() {
    let mut game = Game::default();
    let hero = game.runner(0.0, ());
    game.run(0.5);
    game.get::<Stance>(hero).jump = true;
    assert_eq!(kinds(&game.run(1.0)).iter().filter(|&&kind| kind == EventKind::Jump).count(), 1);
    assert!(!game.get::<Stance>(hero).jump);
}

#[test]
fn longer_legs_step_more_slowly_and_four_more_often() {
    let mut game = Game::default();
    let sizes = [BodySize::biped(3.6), BodySize::HUMAN, BodySize::quadruped(0.9)];
    let bodies = sizes.map(|size| game.runner(1.4, size));
    let steps = game.run(10.0);
    let [giant, person, pony] = bodies.map(|body| of(body, &steps).len());
    assert!(0 < giant && giant < person && person < pony, "{giant}, {person}, {pony}");
}

#[test]
fn a_2d_game_goes_by_pixels_and_leaves_out_z() {
    let mut game = Game::with(FootpacePlugin::top_down_2d(32.0).silent());
    game.spawn((Transform::default(), Footsteps, Glide(Vec3::new(0.0, 160.0, -900.0))));
    let steps = game.run(3.0);
    assert_strides(&steps, cadence_s(5.0), 0.002);
    assert!(steps[1].is_heard_at(steps[1].position().with_z(1e6)));
    assert!(!steps[1].is_heard_at(steps[1].position().with_x(1e6)));
}

#[test]
fn without_the_component_or_the_entity_the_steps_end() {
    let mut game = Game::default();
    let [stripped, despawned] = [(); 2].map(|()| game.runner(5.0, ()));
    assert!(game.run(1.0).len() > 4);
    game.world_mut().entity_mut(stripped).remove::<Footsteps>();
    game.world_mut().despawn(despawned);
    assert_eq!(game.run(1.0), []);
    game.insert(stripped, Footsteps);
    assert_strides(&game.run(2.0), cadence_s(5.0), 0.002);
}

#[test]
fn the_torso_follows_the_stance() {
    let mut game = Game::default();
    let hero = game.runner(3.0, TorsoPose::default());
    game.get::<Stance>(hero).crouch = true;
    game.run(2.0);
    assert!(game.get::<TorsoPose>(hero).weights().crouch_walk() > 0.99);
}

#[test]
fn a_crowd_drifts_apart_alike_whatever_else_was_spawned() {
    let [times_s, among_props] = [0, 7].map(|props| {
        let mut game = Game::default();
        (0..props).for_each(|_| _ = game.spawn(Transform::default()));
        (0..30).for_each(|_| _ = game.runner(1.4, ()));
        game.run(1.0);
        game.run(3.0).iter().map(|step| step.time_s().to_bits()).collect::<Vec<_>>()
    });
    assert_eq!(times_s, among_props);
    let instants: std::collections::BTreeSet<_> = times_s.iter().collect();
    assert!(times_s.len() > 150 && instants.len() == times_s.len());
}
