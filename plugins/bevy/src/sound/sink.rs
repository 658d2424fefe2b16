//! Bevy sets a sink's volume only as its sound starts, and takes a stopped sound to be over. Ours never ends.

use bevy_audio::{
    AudioPlayer, AudioSink, AudioSinkPlayback, GlobalVolume, PlaybackSettings, Volume,
};
use bevy_ecs::prelude::*;

use super::bevy_audio::StepSound;
use super::host::{FootstepOutput, Playing};

/// The sink's volume and the global one, as of the last frame.
#[derive(Component)]
pub(super) struct Seen([f32; 2]);

/// `PlaybackSettings` keeps the volume that the game gave the sink, without the global one.
pub(super) fn follow_the_game(
    output: Single<
        (Entity, Option<&mut AudioSink>, &mut PlaybackSettings, Option<&mut Seen>),
        With<FootstepOutput>,
    >,
    global: Option<Res<GlobalVolume>>,
    mut commands: Commands,
) {
    let (entity, sink, mut settings, seen) = output.into_inner();
    let global = global.map_or(1.0, |it| it.volume.to_linear());
    match (sink, seen) {
        (None, None) => {}
        (Some(mut sink), None) => {
            sink.set_volume(settings.volume * Volume::Linear(global));
            commands.entity(entity).try_insert(Seen([sink.volume().to_linear(), global]));
        }
        (Some(mut sink), Some(mut seen)) if !sink.empty() => {
            let (Seen([last, last_global]), volume) = (&mut *seen, sink.volume().to_linear());
            // A game that sets every sink itself has applied the global volume already.
            if volume != *last && global > 0.0 {
                settings.volume = Volume::Linear(volume / global);
            } else if global != *last_global {
                sink.set_volume(settings.volume * Volume::Linear(global));
            }
            (*last, *last_global) = (sink.volume().to_linear(), global);
        }
        (sink, Some(_)) => {
            settings.muted = sink.is_some_and(|it| it.is_muted());
            commands
                .entity(entity)
                .try_remove::<(AudioPlayer<StepSound>, AudioSink, Seen, Playing)>();
        }
    }
}
