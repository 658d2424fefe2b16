use bevy::prelude::*;
use bevy_footpace::footpace::Event;
use bevy_footpace::prelude::*;

use super::speaker::*;
use crate::support::game::*;

fn clicking() -> Game {
    Game::clicking(FootpacePlugin::default(), ())
}

/// Runs where it stands.
fn on_a_treadmill(game: &mut Game, at: Vec3) -> Entity {
    let entity = game.runner(0.0, Transform::from_translation(at));
    game.get::<Footing>(entity).ground_velocity = Some(Vec3::NEG_X * 5.0);
    entity
}

fn engine(game: &Game) -> &FootstepEngine {
    game.world().resource()
}

#[track_caller]
fn assert_in_rhythm(clicks: &[Click], apart_s: f64) {
    assert!(clicks.len() > 4, "{clicks:?}");
    for pair in clicks[1..].windows(2) {
        assert!((pair[1].at_s - pair[0].at_s - apart_s).abs() < 0.002, "{clicks:.4?}");
    }
}

#[track_caller]
fn assert_ratio(found: Click, before: Click, ratio: f32) {
    assert!((found.left / before.left - ratio).abs() < 0.01, "{found:?} after {before:?}");
}

#[test]
fn every_step_sounds_once_and_in_rhythm_under_either_clock() {
    for (fps, is_fixed) in [(60.0, false), (60.0, true), (144.0, true), (30.0, false)] {
        let mut game = clicking().at_fps(fps);
        let hero = game.runner(if is_fixed { 0.0 } else { 5.0 }, LocalFootsteps);
        game.add_systems(FixedUpdate, move |time: Res<Time>, mut hero: Single<&mut Transform>| {
            hero.translation.x += if is_fixed { 5.0 * time.delta_secs() } else { 0.0 };
        });
        let steps = game.run(6.0);
        game.world_mut().despawn(hero);
        game.run(0.3);
        let clicks = game.clicks();
        assert_eq!(clicks.len(), steps.len());
        assert_in_rhythm(&clicks, cadence_s(5.0));
        game.assert_mistakes(&[]);
    }
}

#[test]
fn the_sound_follows_a_pause_and_the_clocks_speed() {
    let mut game = clicking();
    game.runner(5.0, LocalFootsteps);
    game.run(1.0);
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.run(0.2);
    game.clicks();
    game.run(3.0);
    assert_eq!(game.clicks().len(), 0);
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    for speed in [1.0, 0.25, 2.0] {
        game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed_f64(speed);
        game.run(3.0 / speed);
        assert_in_rhythm(&game.clicks(), cadence_s(5.0) / speed);
    }
}

#[test]
fn the_listener_turns_with_its_parent_and_a_local_step_is_centred() {
    let mut game = clicking();
    let head = game.spawn(Transform::default());
    game.spawn((Transform::default(), FootstepListener, ChildOf(head)));
    let other = on_a_treadmill(&mut game, Vec3::X * 3.0);
    let click = game.next_click();
    assert!(click.right > 2.0 * click.left, "{click:?}");
    game.get::<Transform>(head).rotate_y(std::f32::consts::PI);
    let click = game.next_click();
    assert!(click.left > 2.0 * click.right, "{click:?}");
    game.insert(other, LocalFootsteps);
    let click = game.next_click();
    assert_eq!(click.left, click.right);
    game.assert_mistakes(&[]);
}

#[test]
fn a_screen_pans_by_the_place_across_it() {
    let mut game = Game::clicking(FootpacePlugin::top_down_2d(32.0), ());
    game.spawn((Transform::from_xyz(0.0, 0.0, 999.0), FootstepScreen::default()));
    game.spawn((Transform::from_xyz(-600.0, 0.0, 0.0), Footsteps, Glide(Vec3::X * 160.0)));
    game.run(7.5);
    let pans: Vec<_> = game.clicks().iter().map(|click| click.right / click.left).collect();
    assert!(pans.is_sorted() && pans[0] < 0.5 && pans[pans.len() - 1] > 2.0, "{pans:?}");
}

#[test]
fn gains_and_sounds_apply_and_are_undone() {
    let mut game = clicking();
    let hero = game.runner(5.0, LocalFootsteps);
    let plain = game.next_click();
    game.insert(hero, FootstepGain(0.5));
    assert_ratio(game.next_click(), plain, 0.5);
    let sounds = game.click_of(0.5);
    game.insert(hero, sounds);
    assert_ratio(game.next_click(), plain, 0.25);
    game.world_mut().entity_mut(hero).remove::<(FootstepGain, FootstepSounds)>();
    assert_ratio(game.next_click(), plain, 1.0);
    game.world_mut().resource_mut::<FootstepMix>().local_gain = 0.1;
    assert_ratio(game.next_click(), plain, 0.1);
}

#[test]
fn occlusion_muffles() {
    let mut game = clicking();
    game.spawn((Transform::default(), FootstepListener));
    let other = on_a_treadmill(&mut game, Vec3::Z * 2.0);
    let open = game.next_click();
    game.insert(other, FootstepOcclusion(1.0));
    assert!(game.next_click().left < open.left / 2.0);
}

#[test]
fn built_in_sets_layers_size_and_headphones_each_change_the_sound() {
    let changes: [fn(&mut Game, Entity); _] = [
        |_, _| {},
        |_, _| {},
        |game, it| game.insert(it, FootstepSounds::Barefoot),
        |game, it| game.insert(it, FootstepSounds::Hooves),
        |game, it| game.get::<Footing>(it).wetness = 1.0,
        |game, it| game.get::<Footing>(it).foliage = 1.0,
        |game, it| game.get::<Footing>(it).second_surface = Some((Surface::SNOW.into(), 0.5)),
        |game, it| game.insert(it, BodySize::biped(2.0)),
        |game, _| game.world_mut().resource_mut::<FootstepMix>().binaural = true,
    ];
    let [again, heard @ ..] = changes.map(|change| {
        let mut game = Game::with(speaker(FootpacePlugin::default()));
        game.spawn((Transform::default(), FootstepListener));
        let other = game.runner(0.0, ());
        change(&mut game, other);
        game.run(0.1);
        let step = Event::new(game.now_s(), EventKind::Step).with_position(Vec3::X);
        game.world_mut().write_message(Footstep::new(other, step));
        game.run(0.3);
        game.assert_mistakes(&[]);
        game.audio()
    });
    assert!(again == heard[0]);
    for (index, audio) in heard.iter().enumerate() {
        assert!(audio.iter().any(|frame| frame[1].abs() > 0.01), "{index} is silent");
        assert!(!heard[..index].contains(audio), "{index} changed nothing");
    }
}

#[test]
fn a_character_that_is_off_plays_only_a_servers_steps_and_with_its_own_gain() {
    let mut game = clicking();
    game.spawn((Transform::default(), FootstepListener));
    let remote = game.runner(5.0, FootstepGain(0.5));
    game.get::<Stance>(remote).locomotion = Locomotion::Off;
    let bare = game.spawn(());
    let [plain, halved] = [bare, remote].map(|entity| {
        // The server's clock is its own. At 1 m the limiter would skew the ratio.
        let step = Event::new(game.now_s() + 500.0, EventKind::Step).with_position(Vec3::X * 5.0);
        game.world_mut().write_message(Footstep::new(entity, step));
        assert_eq!(game.run(1.0), []);
        let [click] = game.clicks()[..] else { panic!("not one click") };
        click
    });
    assert_ratio(halved, plain, 0.5);
    game.assert_mistakes(&[]);
}

#[test]
fn despawning_frees_the_character() {
    let mut game = Game::clicking(FootpacePlugin::default().engine(|it| it.max_characters(2)), ());
    for _ in 0..5 {
        let pair = [(); 2].map(|()| game.runner(5.0, LocalFootsteps));
        game.run(0.5);
        assert_eq!(engine(&game).characters(), 2);
        game.world_mut().despawn(pair[0]);
        game.world_mut().entity_mut(pair[1]).remove::<Footsteps>();
        game.run(0.1);
        assert_eq!(engine(&game).characters(), 0);
    }
    game.assert_mistakes(&[]);
    for _ in 0..3 {
        game.runner(5.0, LocalFootsteps);
    }
    game.run(1.0);
    game.assert_mistakes(&["characters"]);
}

#[test]
fn the_output_comes_back_after_a_level_is_cleared() {
    let mut game = clicking();
    game.runner(5.0, (LocalFootsteps, FootstepGain(0.5)));
    let before = game.next_click();
    let world = game.world_mut();
    let output = world.query_filtered::<Entity, With<FootstepOutput>>().single(world).unwrap();
    world.despawn(output);
    assert_ratio(game.next_click(), before, 1.0);
    game.assert_mistakes(&[]);
}

#[test]
fn no_listener_an_unknown_surface_and_a_bad_gain_are_named_once() {
    let mut game = clicking();
    let other = game.runner(5.0, ());
    game.next_click();
    game.insert(other, Footing::on("grvael"));
    game.next_click();
    game.insert(other, FootstepGain(-1.0));
    game.next_click();
    game.assert_mistakes(&["no listener", "`grvael`", "gain"]);
}

#[test]
fn events_come_with_no_host_and_with_one_that_never_plays() {
    let stuck = FootpacePlugin::default().host(|_, processor| std::mem::forget(processor));
    let cases = [
        (FootpacePlugin::default(), "add Bevy's AudioPlugin"),
        (stuck.engine(|it| it.max_characters(1)), "audio device"),
        (speaker(FootpacePlugin::default()).1.engine(|it| it.voices(0)), "voices"),
    ];
    for (plugin, mistake) in cases {
        let mut game = Game::with(plugin);
        game.runner(5.0, LocalFootsteps);
        assert_strides(&game.run(40.0), cadence_s(5.0), 0.002);
        game.assert_mistakes(&[mistake]);
    }
}
