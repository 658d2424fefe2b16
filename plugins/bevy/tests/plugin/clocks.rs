use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

#[derive(Component)]
struct Ticking;

fn tick_along(time: Res<Time>, movers: Query<&mut Transform, With<Ticking>>) {
    for mut transform in movers {
        transform.translation.x += 5.0 * time.delta_secs();
    }
}

#[test]
fn movement_under_either_clock_is_even_at_any_frame_rate() {
    for (fps, ticks_hz) in [(30.0, 64.0), (60.0, 64.0), (144.0, 64.0), (240.0, 20.0)] {
        let mut game = Game::in_step().at_fps(fps);
        game.insert_resource(Time::<Fixed>::from_hz(ticks_hz)).add_systems(FixedUpdate, tick_along);
        let by_frames = game.runner(5.0, ());
        let by_ticks = game.spawn((Transform::default(), Footsteps, Ticking));
        let steps = game.run(4.0);
        for character in [by_frames, by_ticks] {
            assert_strides(&of(character, &steps), cadence_s(5.0), 0.002);
        }
    }
}

#[test]
fn movement_before_the_ticks_is_even_too() {
    for fps in [30.0, 60.0, 144.0] {
        let mut game = Game::default().at_fps(fps);
        game.add_systems(PreUpdate, tick_along);
        game.spawn((Transform::default(), Footsteps, Ticking));
        assert_strides(&game.run(4.0), cadence_s(5.0), 0.002);
    }
}

#[test]
fn a_character_may_change_its_clock() {
    let mut game = Game::default().at_fps(144.0);
    game.add_systems(FixedUpdate, tick_along);
    let hero = game.spawn((Transform::default(), Footsteps, Ticking));
    let mut steps = game.run(2.0);
    game.world_mut().entity_mut(hero).remove::<Ticking>().insert(Glide(Vec3::X * 5.0));
    steps.extend(game.run(2.0));
    game.world_mut().entity_mut(hero).remove::<Glide>().insert(Ticking);
    steps.extend(game.run(2.0));
    assert_strides(&steps, cadence_s(5.0), 0.03);
}

#[test]
fn observers_and_readers_have_a_step_in_the_tick_that_decided_it() {
    #[derive(Default, Resource)]
    struct Read(usize);
    fn read(
        mut steps: MessageReader<Footstep>,
        time: Res<Time>,
        heard: Res<Heard>,
        mut read: ResMut<Read>,
    ) {
        for step in steps.read() {
            let age_s = time.elapsed_secs_f64() - step.time_s();
            assert!((-1e-6..=time.delta_secs_f64() + 1e-6).contains(&age_s), "{age_s} s old");
            assert!(heard.0.contains(step));
            read.0 += 1;
        }
    }
    for is_fixed in [true, false] {
        let mut game = Game::default();
        game.init_resource::<Read>().add_systems(FixedUpdate, tick_along);
        if is_fixed {
            game.spawn((Transform::default(), Footsteps, Ticking));
            game.add_systems(FixedLast, read.after(FootpaceSystems::Step));
        } else {
            game.runner(5.0, ());
            game.add_systems(PostUpdate, read.after(FootpaceSystems::Step));
        }
        let steps = game.run(3.0);
        assert!(steps.len() > 6);
        assert_eq!(game.world().resource::<Read>().0, steps.len());
    }
}

#[test]
fn a_pause_and_slow_motion_leave_the_rhythm_in_game_time() {
    let mut game = Game::in_step();
    game.add_systems(FixedUpdate, tick_along);
    let characters = [game.runner(5.0, ()), game.spawn((Transform::default(), Footsteps, Ticking))];
    let mut steps = game.run(1.0);
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(game.run(2.0), []);
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.25);
    steps.extend(game.run(8.0));
    assert!((game.now_s() - 3.0).abs() < 0.05);
    for character in characters {
        assert_strides(&of(character, &steps), cadence_s(5.0), 0.002);
    }
}

#[test]
fn a_game_that_pauses_by_a_condition_is_silent_and_lands_once() {
    #[derive(Resource)]
    struct Playing(bool);
    #[derive(Default, Resource)]
    struct Flight(Option<f32>);
    fn run_and_jump(time: Res<Time>, mut flight: ResMut<Flight>, mut hero: Single<&mut Transform>) {
        hero.translation.x += 5.0 * time.delta_secs();
        if let Some(time_s) = &mut flight.0 {
            *time_s += time.delta_secs();
            hero.translation.y = (4.9 * *time_s * (1.0 - *time_s)).max(0.0);
        }
    }
    for is_fixed in [false, true] {
        let playing = |it: Res<Playing>| it.0;
        let mut game = Game::with(FootpacePlugin::default().run_if(playing).silent());
        game.insert_resource(Playing(true)).init_resource::<Flight>();
        match is_fixed {
            true => game.add_systems(FixedUpdate, run_and_jump.run_if(playing)),
            false => game.add_systems(Update, run_and_jump.run_if(playing)),
        };
        let entity = game.spawn((Transform::default(), Footsteps));
        let pause = |game: &mut Game| {
            game.insert_resource(Playing(false));
            assert_eq!(game.run(3.0), []);
            game.insert_resource(Playing(true));
        };
        let before = game.run(2.1);
        pause(&mut game);
        let after = game.run(2.0);
        assert_strides(&after, cadence_s(5.0), 0.002);
        let apart_s = after[0].time_s() - before[before.len() - 1].time_s() - 3.0;
        assert!((apart_s - cadence_s(5.0)).abs() < 0.02, "{apart_s}");

        game.insert_resource(Flight(Some(0.0)));
        game.run(0.7);
        pause(&mut game);
        assert_eq!(kinds(&game.run(0.45)), [EventKind::Landing]);

        game.insert_resource(Playing(false));
        game.run(0.5);
        game.world_mut().trigger(PlantFoot { entity, foot: Foot::Left });
        assert_eq!(game.run(0.5), []);
    }
}
