//! A kira backend that hands its real renderer to the caller. kira's own mock gives no output.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::StaticSoundData;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

pub struct Manual(Option<Renderer>);

impl Backend for Manual {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate_hz: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate_hz))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub fn start(sample_rate_hz: u32) -> (AudioManager<Manual>, Renderer) {
    let main_track_builder = MainTrackBuilder::new().sound_capacity(1024);
    let settings = AudioManagerSettings {
        backend_settings: sample_rate_hz,
        main_track_builder,
        ..Default::default()
    };
    let Ok(mut manager) = AudioManager::<Manual>::new(settings);
    let renderer = manager.backend_mut().0.take().expect("a manager starts its backend");
    (manager, renderer)
}

/// One device callback.
pub fn render(renderer: &mut Renderer, out: &mut [[f32; 2]]) {
    renderer.on_start_processing();
    renderer.process(out.as_flattened_mut(), 2);
}

pub fn sound(mono: &[f32], sample_rate: u32) -> StaticSoundData {
    let frames = mono.iter().copied().map(kira::Frame::from_mono).collect();
    StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None }
}
