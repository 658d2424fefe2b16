use bevy::audio::{AudioSink, AudioSinkPlayback, GlobalVolume, PlaybackSettings, Volume};
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy_footpace::footpace::host::rodio_0_22::StepSource;
use bevy_footpace::prelude::*;

use crate::support::game::*;

#[derive(Resource)]
struct Device(SyncCell<rodio::queue::SourcesQueueOutput>);

/// With a real sink that no device pulls, made as Bevy makes it.
fn sinking(global: f32) -> Game {
    let host = |mut output: EntityWorldMut, processor| {
        let (player, samples) = rodio::Player::new();
        player.append(StepSource::new(processor, 48_000));
        let settings = *output.entry::<PlaybackSettings>().or_default().get();
        let mut sink = AudioSink::new(player);
        sink.set_volume(settings.volume * output.resource::<GlobalVolume>().volume);
        output.insert(sink);
        output.into_world_mut().insert_resource(Device(SyncCell::new(samples)));
    };
    let mut game = Game::with((AssetPlugin::default(), FootpacePlugin::default().host(host)));
    game.world_mut().resource_mut::<FootstepMix>().sounds = game.click_of(0.5);
    set_global(&mut game, global);
    game.runner(5.0, LocalFootsteps);
    game
}

fn set_global(game: &mut Game, linear: f32) {
    game.insert_resource(GlobalVolume::new(Volume::Linear(linear)));
}

fn sink(game: &mut Game) -> Mut<'_, AudioSink> {
    let world = game.world_mut();
    world.query::<&mut AudioSink>().single_mut(world).unwrap()
}

/// The peak of the second half of a second, in hundredths.
fn level(game: &mut Game) -> f32 {
    let peaks = (0..60).map(|_| {
        game.update();
        let mut device = game.world_mut().resource_mut::<Device>();
        device.0.get().take(1600).fold(0.0, f32::max)
    });
    100.0 * peaks.collect::<Vec<_>>()[30..].iter().copied().fold(0.0, f32::max)
}

#[track_caller]
fn assert_level(game: &mut Game, expected: f32) {
    let found = level(game);
    assert!((found - expected).abs() <= 0.02 * expected, "{found} for {expected}");
}

#[test]
fn footsteps_follow_the_global_volume() {
    let full = level(&mut sinking(1.0));
    assert!(full > 1.0);
    let mut game = sinking(0.0);
    for global in [0.0, 1.0, 0.25, 0.0, 0.5] {
        set_global(&mut game, global);
        assert_level(&mut game, global * full);
    }
    // The game's own volume for the sink is kept, and so is its own way of applying the global one.
    sink(&mut game).set_volume(Volume::Linear(0.25));
    assert_level(&mut game, 0.25 * full);
    set_global(&mut game, 1.0);
    assert_level(&mut game, 0.5 * full);
    set_global(&mut game, 0.1);
    sink(&mut game).set_volume(Volume::Linear(0.1));
    assert_level(&mut game, 0.1 * full);
}

#[test]
fn steps_sound_on_after_every_sink_is_stopped() {
    let mut game = sinking(1.0);
    let full = level(&mut game);
    sink(&mut game).set_volume(Volume::Linear(0.5));
    for _ in 0..3 {
        sink(&mut game).stop();
        assert_level(&mut game, 0.5 * full);
    }
    game.assert_mistakes(&[]);
}
