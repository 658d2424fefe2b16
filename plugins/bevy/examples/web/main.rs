//! A game for the browser with sounds of its own, so that it carries none of the built-in ones.
//!
//! footpace takes 5 lines, which are marked, and the feature `bevy_audio_host`.

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::asset::AssetMetaCheck;
use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace

fn main() -> AppExit {
    let pacing = ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60);
    let assets = AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() };
    App::new()
        .add_plugins((MinimalPlugins.set(pacing), assets, bevy::log::LogPlugin::default()))
        .add_plugins(bevy::audio::AudioPlugin::default())
        .add_plugins(FootpacePlugin::default()) // footpace
        .add_observer(|step: On<Footstep>| info!("step on {}", step.surface())) // footpace
        .add_systems(Startup, spawn)
        .add_systems(Update, jog)
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Transform::default(),
        (Footsteps, LocalFootsteps, Footing::on(Surface::GRAVEL)), // footpace
        FootstepSounds::Asset(assets.load("steps/bank.toml")),     // footpace
    ));
}

fn jog(time: Res<Time>, mut jogger: Single<&mut Transform>) {
    if time.elapsed_secs() > 1.0 {
        jogger.translation.x += 2.5 * time.delta_secs();
    }
}
