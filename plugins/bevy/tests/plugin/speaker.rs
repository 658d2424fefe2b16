//! A host that stands in for the audio device, on the game's virtual time.

use bevy::app::Plugins;
use bevy::prelude::*;
use bevy_footpace::footpace::Processor;
use bevy_footpace::footpace::bank::{Bank, TakeLabel, Variation};
use bevy_footpace::prelude::*;

use crate::support::game::Game;

const RATE_HZ: u32 = 48_000;
const BUFFER_FRAMES: usize = 1024;

#[derive(Component)]
struct Speaker(bevy::platform::cell::SyncCell<Processor>);

#[derive(Default, Resource)]
struct Tape {
    frames: Vec<[f32; 2]>,
    written: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Click {
    pub at_s: f64,
    pub left: f32,
    pub right: f32,
}

/// The device, and the plugin that plays on it.
pub fn speaker(plugin: FootpacePlugin) -> (fn(&mut App), FootpacePlugin) {
    let device = |app: &mut App| {
        app.init_resource::<Tape>().add_systems(Last, pull);
    };
    let host = |mut output: EntityWorldMut, processor| {
        output.insert(Speaker(bevy::platform::cell::SyncCell::new(processor)));
    };
    (device, plugin.host(host))
}

fn pull(time: Res<Time<Real>>, mut speaker: Single<&mut Speaker>, mut tape: ResMut<Tape>) {
    while (tape.written as f64) < time.elapsed_secs_f64() * f64::from(RATE_HZ) {
        let mut buffer = [[0.0; 2]; BUFFER_FRAMES];
        speaker.0.get().fill(&mut buffer, RATE_HZ);
        tape.frames.extend(buffer);
        tape.written += BUFFER_FRAMES;
    }
}

impl Game {
    /// Each step sounds as one sample.
    pub fn clicking<M>(plugin: FootpacePlugin, more: impl Plugins<M>) -> Self {
        let mut game = Self::with((AssetPlugin::default(), speaker(plugin), more));
        let sounds = game.click_of(1.0);
        game.world_mut().resource_mut::<FootstepMix>().sounds = sounds;
        game
    }

    pub fn click_of(&mut self, height: f32) -> FootstepSounds {
        let bank = Bank::builder().samples(TakeLabel::new(Surface::CONCRETE), &[height], RATE_HZ);
        let bank = BankAsset::from(bank.build().unwrap().with_variation(Variation::NONE));
        FootstepSounds::Asset(self.world_mut().add_asset(bank))
    }

    /// What has been written since the last call.
    pub fn audio(&mut self) -> Vec<[f32; 2]> {
        std::mem::take(&mut self.world_mut().resource_mut::<Tape>().frames)
    }

    /// The peak of each sound in [`Game::audio`].
    pub fn clicks(&mut self) -> Vec<Click> {
        let audio = self.audio();
        let start = self.world().resource::<Tape>().written - audio.len();
        let level = |at: &usize| audio[*at][0].abs() + audio[*at][1].abs();
        let sounding: Vec<_> = (0..audio.len()).filter(|at| level(at) > 1e-5).collect();
        let peaks = sounding.chunk_by(|a, b| b - a < 500).map(|sound| {
            let at = *sound.iter().max_by(|a, b| level(a).total_cmp(&level(b))).unwrap();
            Click {
                at_s: (start + at) as f64 / f64::from(RATE_HZ),
                left: audio[at][0],
                right: audio[at][1],
            }
        });
        peaks.collect()
    }

    /// A click, once what has just been changed has taken hold.
    pub fn next_click(&mut self) -> Click {
        self.run(1.0);
        *self.clicks().last().expect("silence")
    }
}
