//! Bevy's own audio as the host.

use std::sync::{Arc, Mutex};

use bevy_app::App;
use bevy_asset::prelude::*;
use bevy_audio::{AddAudioSource, AudioPlayer, AudioPlugin, Decodable};
use bevy_reflect::TypePath;
use footpace::host::rodio_0_22::StepSource;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::source::{Empty, Source};

use super::host::Host;

/// Bevy plays assets. This one is played once and never ends; looping it would buffer it, and make it late.
#[derive(Asset, TypePath)]
pub(super) struct StepSound(Mutex<Option<StepSource>>);

impl Decodable for StepSound {
    type Decoder = Box<dyn Source + Send>;

    fn decoder(&self) -> Self::Decoder {
        match self.0.lock().ok().and_then(|mut waiting| waiting.take()) {
            Some(source) => Box::new(source),
            None => Box::new(Empty::new()),
        }
    }
}

pub(super) fn host(app: &mut App) -> Option<Host> {
    if !app.is_plugin_added::<AudioPlugin>() {
        return None;
    }
    app.add_audio_source::<StepSound>();
    let (rate_hz, channels) = device_format().unwrap_or((48_000, 2));
    Some(Arc::new(move |mut output, processor| {
        let source = StepSource::new(processor, rate_hz).device_channels(channels);
        let sound = StepSound(Mutex::new(Some(source)));
        let sound = output.resource_mut::<Assets<StepSound>>().add(sound);
        output.insert(AudioPlayer(sound));
    }))
}

/// Bevy opens this device and hides its rate and channels. rodio converts both coarsely.
fn device_format() -> Option<(u32, u16)> {
    let config =
        rodio::cpal::default_host().default_output_device()?.default_output_config().ok()?;
    Some((config.sample_rate(), config.channels()))
}
