//! Both halves of the engine: made in a worker, and played in an AudioWorklet.

use footpace::bank::{Bank, LoadOptions, LoadReport};
use footpace::level::Level;
use footpace::{CharacterId, Engine, Event, Listener, Processor, Rules, Spatial, Surface};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::level::{self, Block};

const MOST_FRAMES: usize = 128;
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
    level: Option<Vec<Block>>,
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
    #[serde(default)]
    doors: Vec<(u64, Block)>,
}

#[derive(Serialize)]
pub struct Report {
    takes_in_use: usize,
    /// Each file's name and cause, and whether that is a fault.
    skipped: Vec<(String, bool)>,
    warnings: Vec<String>,
    /// What `footpace sounds --all` prints.
    description: String,
    /// Each usual surface that the sounds lack, and the one that plays for it.
    stand_ins: Vec<(Surface, Surface)>,
    has_only_layers: bool,
}

impl Report {
    fn of(report: &LoadReport, bank: &Bank) -> Self {
        let skipped = report.skipped().iter().map(|file| (file.to_string(), file.is_fault()));
        Self {
            takes_in_use: report.loaded().iter().filter(|file| !file.never_plays()).count(),
            skipped: skipped.collect(),
            warnings: report.warnings().to_vec(),
            description: report.describe(Some(bank), true).to_string(),
            stand_ins: Surface::BUILT_IN
                .iter()
                .filter_map(|&it| Some((it, bank.stand_in_for(it)?)))
                .collect(),
            has_only_layers: bank.takes().len() == 0,
        }
    }
}

pub struct Speaker {
    engine: Option<Engine>,
    processor: Processor,
    characters: Vec<CharacterId>,
    rate_hz: u32,
    level: Option<Level>,
    block: [f32; 2 * MOST_FRAMES],
}

impl Speaker {
    /// This decodes, so it is slow. `bytes` holds the files one after another.
    pub fn new(sounds: &Sounds, mut bytes: &[u8]) -> Result<(Self, Report)> {
        let &Sounds { ref folder, ref files, rate_hz, gain, ref level } = sounds;
        let files: Option<Vec<_>> =
            files.iter().map(|(name, length)| Some((name, bytes.split_off(..*length)?))).collect();
        let files = files.ok_or("the files are shorter than their lengths say")?;
        let options = LoadOptions::default().sample_rate_hz(rate_hz);
        let (bank, report) = Bank::load_named_files(folder, files, &options)?;
        let report = Report::of(&report, &bank);
        let builder = Engine::builder().bank(bank).master_gain(gain).max_characters(CHARACTERS);
        // It gets events and no frames, and all of its memory is copied to the worklet.
        let (mut engine, processor) = builder.queue_capacity(4 * CHARACTERS).build()?;
        let characters = (0..CHARACTERS).map(|_| Ok(engine.add_character()?));
        let characters = characters.collect::<Result<Vec<_>>>()?;
        engine.set_local(characters[PLAYER], true)?;
        let level = level.as_deref().map(level::build).transpose()?;
        engine.set_level(level.as_ref())?;
        let (engine, block) = (Some(engine), [0.0; _]);
        Ok((Self { engine, processor, characters, rate_hz, level, block }, report))
    }

    pub fn tick(&mut self, tick: Tick) -> Result<()> {
        let engine = self.engine.as_mut().ok_or("the speaker is closed")?;
        if let Some(rules) = tick.rules {
            engine.set_rules(&rules)?;
        }
        if let Some(binaural) = tick.binaural {
            engine.set_spatial(if binaural { Spatial::Binaural } else { Spatial::Stereo })?;
        }
        for (door, leaf) in tick.doors {
            let level =
                self.level.as_mut().ok_or("a door needs a level: call setLevel before load")?;
            level.set_door(door, Some(leaf.into()))?;
            engine.set_level(Some(level))?;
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
    pub fn render(&mut self, frames: usize) -> Option<&[f32]> {
        if self.processor.is_finished() {
            return None;
        }
        let block = self.block.get_mut(..frames.checked_mul(2)?)?;
        let (left, right) = block.split_at_mut(frames);
        self.processor.fill_planar(left, right, self.rate_hz);
        Some(block)
    }
}
