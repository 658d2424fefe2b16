//! A game starts muted, turns its volume up, and stops every sound for a new level. The steps need no care.
//!
//! footpace takes 3 lines, which are marked.

mod windowless;

use bevy::audio::Volume;
use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace

fn main() -> AppExit {
    App::new()
        .add_plugins(windowless::plugins(7.0))
        .insert_resource(GlobalVolume::new(Volume::SILENT))
        .add_plugins(FootpacePlugin::default()) // footpace
        .add_systems(Startup, spawn)
        .add_systems(Update, play)
        .run()
}

fn spawn(mut commands: Commands) {
    commands.spawn((Transform::default(), Footsteps, LocalFootsteps)); // footpace
}

fn play(
    time: Res<Time>,
    mut volume: ResMut<GlobalVolume>,
    sinks: Query<&AudioSink>,
    mut jogger: Single<&mut Transform>,
) {
    let now = time.elapsed_secs();
    let has_just_passed = |time_s| (now - time.delta_secs()..now).contains(&time_s);
    if has_just_passed(0.5) {
        volume.volume = Volume::Linear(1.0);
    }
    if has_just_passed(3.5) {
        sinks.iter().for_each(AudioSink::stop);
    }
    if (1.0..3.0).contains(&now) || (4.2..6.2).contains(&now) {
        jogger.translation.x += 2.5 * time.delta_secs();
    }
}
