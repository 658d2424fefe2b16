//! kira as the host, in a game that has bevy_kira_audio.

use std::sync::Arc;

use bevy_app::App;
use footpace::host::kira_0_12::{AudioManager, AudioManagerSettings, DefaultBackend};

use super::host::Host;
use crate::mistakes::FootstepMistakes;

/// bevy_kira_audio hides its manager, so this is a second one. Dropping it closes its stream.
struct Stream {
    _manager: AudioManager,
}

pub(super) fn host(app: &mut App) -> Option<Host> {
    if !app.is_plugin_added::<bevy_kira_audio::AudioPlugin>() {
        return None;
    }
    Some(Arc::new(|output, processor| {
        let manager = AudioManager::<DefaultBackend>::new(AudioManagerSettings::default());
        let stream = manager.map_err(|cause| cause.to_string()).and_then(|mut manager| {
            manager.play(processor).map_err(|cause| cause.to_string())?;
            Ok(Stream { _manager: manager })
        });
        let world = output.into_world_mut();
        match stream {
            Ok(stream) => world.insert_non_send(stream),
            Err(cause) => world.resource_mut::<FootstepMistakes>().name("no device", || {
                format!("footsteps are silent, since kira has no audio device: {cause}")
            }),
        }
    }))
}
