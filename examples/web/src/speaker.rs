//! Both halves of the engine: made in a worker, and played in an AudioWorklet.

use footpace::bank::{Bank, LoadOptions, LoadReport};
use footpace::{CharacterId, Engine, Event, Listener, Processor, Rules, Spatial};
use serde::{Deserialize, Serialize};

use crate::Result;

const BLOCK_FRAMES: usize = 128;
/// All are added in the worker, since that allocates.
const CHARACTERS: usize = 1024;
/// The character whose steps are centred.
const PLAYER: usize = 0;

#[derive(Deserialize)]
pub struct Sounds {
    folder: String,
    /// Each one's path in the folder, and its length in bytes.
    files: Vec<(String, usize)>,
    rate_hz: u32,
    gain: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tick {
    time_s: f64,
    length_s: f64,
    ears: [f32; 3],
    facing: [f32; 3],
    rules: Option<Box<Rules>>,
    binaural: Option<bool>,
}

#[derive(Serialize)]
pub struct Report {
    /// Each take's file, and what it plays for.
    takes: Vec<(String, String)>,
    /// Each file's name and cause, and whether that is a fault.
    skipped: Vec<(String, bool)>,
    warnings: Vec<String>,
}

impl Report {
    fn of(report: &LoadReport) -> Self {
        let takes = report.loaded().iter().map(|file| {
            let layer = file.layer().map(|name| format!("the layer {name}"));
            (file.name().to_owned(), layer.unwrap_or_else(|| file.label().to_string()))
        });
        let skipped = report.skipped().iter().map(|file| (file.to_string(), file.is_fault()));
        Self {
            takes: takes.collect(),
            skipped: skipped.collect(),
            warnings: report.warnings().to_vec(),
        }
    }
}

pub struct Speaker {
    engine: Option<Engine>,
    processor: Processor,
    characters: Vec<CharacterId>,
    rate_hz: u32,
    block: [[f32; BLOCK_FRAMES]; 2],
}

impl Speaker {
    /// This decodes, so it is slow. `bytes` holds the files one after another.
    pub fn new(sounds: &Sounds, mut bytes: &[u8]) -> Result<(Self, Report)> {
        let &Sounds { ref folder, ref files, rate_hz, gain } = sounds;
        let files: Option<Vec<_>> =
            files.iter().map(|(name, length)| Some((name, bytes.split_off(..*length)?))).collect();
        let files = files.ok_or("the files are shorter than their lengths say")?;
        let options = LoadOptions::default().sample_rate_hz(rate_hz);
        let (bank, report) = Bank::load_named_files(folder, files, &options)?;
        let builder = Engine::builder().bank(bank).master_gain(gain).max_characters(CHARACTERS);
        // It gets events and no frames, and all of its memory is copied to the worklet.
        let (mut engine, processor) = builder.queue_capacity(4 * CHARACTERS).build()?;
        let characters = (0..CHARACTERS).map(|_| Ok(engine.add_character()?));
        let characters = characters.collect::<Result<Vec<_>>>()?;
        engine.set_local(characters[PLAYER], true)?;
        let (engine, block) = (Some(engine), [[0.0; _]; _]);
        Ok((Self { engine, processor, characters, rate_hz, block }, Report::of(&report)))
    }

    pub fn tick(&mut self, tick: Tick) -> Result<()> {
        let engine = self.engine.as_mut().ok_or("the speaker is closed")?;
        if let Some(rules) = tick.rules {
            engine.set_rules(&rules)?;
        }
        if let Some(binaural) = tick.binaural {
            engine.set_spatial(if binaural { Spatial::Binaural } else { Spatial::Stereo })?;
        }
        engine.set_listener(Listener::at(tick.ears).facing(tick.facing))?;
        Ok(engine.begin_tick(tick.time_s, tick.length_s)?)
    }

    pub fn play(&mut self, character: usize, event: Event) -> Result<()> {
        let engine = self.engine.as_mut().ok_or("the speaker is closed")?;
        let who =
            self.characters.get(character).ok_or("a character's number must be under 1,024")?;
        Ok(engine.play(*who, event)?)
    }

    /// The steps that have begun still ring out.
    pub fn close(&mut self) {
        self.engine = None;
    }

    /// `None` once it is closed and silent.
    pub fn render(&mut self) -> Option<&[f32]> {
        if self.processor.is_finished() {
            return None;
        }
        let [left, right] = &mut self.block;
        self.processor.fill_planar(left, right, self.rate_hz);
        Some(self.block.as_flattened())
    }
}
