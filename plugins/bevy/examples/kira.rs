//! A game whose audio is bevy_kira_audio's.
//!
//! footpace takes 3 lines, which are marked, and the feature `kira`.

mod windowless;

use bevy::prelude::*;
use bevy_footpace::prelude::*; // footpace

fn main() -> AppExit {
    App::new()
        .add_plugins((windowless::without_audio(6.0), bevy_kira_audio::AudioPlugin))
        .add_plugins(FootpacePlugin::default()) // footpace
        .add_systems(Startup, spawn)
        .add_systems(Update, jog)
        .run()
}

fn spawn(mut commands: Commands) {
    commands.spawn((Transform::default(), Footsteps, LocalFootsteps)); // footpace
}

fn jog(time: Res<Time>, mut jogger: Single<&mut Transform>) {
    if (1.0..5.0).contains(&time.elapsed_secs()) {
        jogger.translation.x += 2.5 * time.delta_secs();
    }
}
