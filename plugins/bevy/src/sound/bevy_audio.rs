//! Bevy's own audio as the host.

use std::sync::{Arc, Mutex};

use bevy_app::App;
use bevy_asset::prelude::*;
use bevy_audio::{AddAudioSource, AudioPlayer, AudioPlugin, Decodable};
use bevy_reflect::TypePath;
use footpace::host::rodio_0_22::StepSource;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::source::{Empty, Source};

use super::output::Host;

/// Bevy plays assets. This one is played once and never ends; looping it would buffer it, and make it late.
#[derive(Asset, TypePath)]
struct StepSound(Mutex<Option<StepSource>>);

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
    let rate_hz = device_rate_hz().unwrap_or(48_000);
    Some(Arc::new(move |mut output, processor| {
        let sound = StepSound(Mutex::new(Some(StepSource::new(processor, rate_hz))));
        let sound = output.resource_mut::<Assets<StepSound>>().add(sound);
        output.insert(AudioPlayer(sound));
    }))
}

/// Bevy opens this device and hides its rate, and at any other rate rodio resamples coarsely.
fn device_rate_hz() -> Option<u32> {
    let device = rodio::cpal::default_host().default_output_device()?;
    Some(device.default_output_config().ok()?.sample_rate())
}
