//! Stands in for `DefaultPlugins`, so that the examples need no renderer. It prints each step, and ends the run.

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::prelude::*;
use bevy_footpace::prelude::*;

#[allow(dead_code, reason = "one example has other audio")]
pub fn plugins(seconds: f32) -> impl Plugin {
    move |app: &mut App| {
        _ = app.add_plugins((without_audio(seconds), bevy::audio::AudioPlugin::default()))
    }
}

pub fn without_audio(seconds: f32) -> impl Plugin {
    move |app: &mut App| {
        let pacing = ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60);
        app.add_plugins((MinimalPlugins.set(pacing), TransformPlugin, AssetPlugin::default()))
            .add_plugins(bevy::log::LogPlugin::default())
            .add_observer(|step: On<Footstep>| {
                println!("{:.2} s: {} on {}", step.time_s(), step.kind().name(), step.surface());
            })
            .add_systems(Last, move |time: Res<Time>, mut exit: MessageWriter<AppExit>| {
                if time.elapsed_secs() > seconds {
                    exit.write(AppExit::Success);
                }
            });
    }
}
