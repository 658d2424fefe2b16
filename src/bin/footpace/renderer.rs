//! The sound options that `render`, `ab` and `play` share, and rendering an input with them.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use footpace::bank::{Bank, LoadOptions, Variation};
use footpace::offline::{Capture, CaptureBuilder, CaptureError, Clip, SampleFormat, Timeline};
use footpace::{Engine, EngineBuilder, Rules};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::hearing::Hearing;
use crate::input::Input;
use crate::output;

const DEFAULT_RATE_HZ: u32 = 48_000;
/// A shorter clip renders before a bar could be read.
const PROGRESS_FROM_S: f64 = 60.0;

#[derive(clap::Args, Clone)]
pub struct SoundArgs {
    /// A folder of sound files to use in place of the built-in ones
    #[arg(long, value_name = "DIR")]
    sounds: Option<PathBuf>,
    /// Seeds the choice of takes, pitches and gains
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The sample rate [default: 48000, or the device's own]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u32).range(1..=768_000))]
    pub rate: Option<u32>,
    /// Frames in each callback. It does not change a rendered file
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    pub block: Option<u32>,
    /// No variation, trimming, filtering, levelling, positioning or limiting; files hold floats
    #[arg(long)]
    dry: bool,
    /// Add cloth and gear that rustle with the torso's movement
    #[arg(long)]
    rustle: bool,
    /// Hear in 3D: as the character with this number, or from the point X,Y,Z or X,Y,Z,YAW
    #[arg(long, value_name = "CHARACTER|POINT", allow_hyphen_values = true)]
    listener: Option<Hearing>,
}

impl SoundArgs {
    /// Loads the sounds.
    pub fn prepare(&self) -> anyhow::Result<Renderer> {
        let rate_hz = self.rate.unwrap_or(DEFAULT_RATE_HZ);
        let bank = match &self.sounds {
            None if self.dry => Bank::builtin().with_variation(Variation::NONE),
            None => Bank::builtin(),
            Some(folder) => load(folder, self.dry, rate_hz)?,
        };
        if self.dry && self.listener.is_some() {
            output::warn("--dry turns positioning off, so --listener has no effect");
        }
        let hearing = self.listener.filter(|_| !self.dry);
        let capture = Capture::builder().sample_rate_hz(rate_hz);
        let capture =
            capture.format(if self.dry { SampleFormat::Float32 } else { SampleFormat::Int16 });
        let capture = self.block.map_or(capture, |frames| capture.block_frames(frames as usize));
        let capture = match hearing {
            None => capture,
            Some(Hearing::As(character)) => capture.listening_character(character),
            Some(Hearing::From(listener)) => capture.listener(listener),
        };
        Ok(Renderer { args: self.clone(), bank, hearing, capture, from_s: 0.0 })
    }
}

/// The sounds, and the settings to play them with.
pub struct Renderer {
    args: SoundArgs,
    bank: Bank,
    pub hearing: Option<Hearing>,
    capture: CaptureBuilder,
    from_s: f64,
}

impl Renderer {
    pub fn starting_at(self, from_s: f64) -> Self {
        Self { from_s, capture: self.capture.from_s(from_s), ..self }
    }

    pub fn engine(&self, input: &Input, rules: &Rules) -> EngineBuilder {
        let SoundArgs { seed, dry, rustle, .. } = self.args;
        let engine =
            Engine::builder().world(input.world()).rules(rules.clone()).bank(self.bank.clone());
        let engine = engine.seed(seed).limiter(!dry).rustle_gain(if rustle { 1.0 } else { 0.0 });
        // Dry, every take is to play as it is, so none gives way.
        if dry { engine.voices(1 << 14) } else { engine }
    }

    /// The length without tails. It reads the whole input, so a bad or overlong one fails before any audio.
    pub fn length_s(&self, input: &Input, rules: &Rules) -> anyhow::Result<f64> {
        let mut timeline = Timeline::new(self.from_s);
        let mut absent_listener = match self.hearing {
            Some(Hearing::As(character)) => Some(character),
            _ => None,
        };
        for row in input.frames()? {
            let (character, frame) = row?;
            absent_listener.take_if(|listener| *listener == character);
            let fits = self.capture.check_length(timeline.place(character, &frame, rules));
            fits.map_err(|error| explain(error, input, frame.get_time_s()))?;
        }
        if let Some(character) = absent_listener {
            bail!("{}: there is no character {character} for --listener", input.label());
        }
        Ok(timeline.length_s())
    }

    /// Writes a stereo WAV of at least `min_length_s`.
    pub fn render(
        &self,
        input: &Input,
        rules: &Rules,
        min_length_s: f64,
        out: impl Write + Seek,
    ) -> anyhow::Result<Clip> {
        let length_s = input.is_rereadable().then(|| self.length_s(input, rules)).transpose()?;
        let progress = progress_bar(input, length_s);
        let mut capture =
            self.capture.at_least_s(min_length_s).start(self.engine(input, rules), out)?;
        let mut shown_s = 0;
        for row in input.frames()? {
            let (character, frame) = row?;
            capture
                .send(character, frame)
                .map_err(|error| explain(error, input, frame.get_time_s()))?;
            if shown_s != capture.length_s() as u64 {
                shown_s = capture.length_s() as u64;
                progress.set_position(shown_s);
            }
        }
        capture.finish().context("cannot write the clip")
    }
}

fn load(folder: &Path, dry: bool, rate_hz: u32) -> anyhow::Result<Bank> {
    let options = if dry { LoadOptions::raw() } else { LoadOptions::default() };
    // Below this the mixer resamples, as the loader will not.
    let (bank, report) = Bank::load_dir(folder, &options.sample_rate_hz(rate_hz.max(1000)))?;
    for file in report.skipped().iter().filter(|file| file.is_fault()) {
        output::warn(format!("{}: skipped: {}", folder.join(file.name()).display(), file.cause()));
    }
    report.warnings().iter().for_each(output::warn);
    Ok(bank)
}

fn explain(error: CaptureError, input: &Input, time_s: f64) -> anyhow::Error {
    match error {
        CaptureError::Io(_) => anyhow::Error::from(error).context("cannot write the clip"),
        CaptureError::TooLong { .. } => {
            anyhow::anyhow!(
                "{}: at time {time_s}: {error}; `render --from SECONDS` starts later",
                input.label()
            )
        }
        _ => anyhow::anyhow!("{}: at time {time_s}: {error}", input.label()),
    }
}

/// It draws only on a terminal.
fn progress_bar(input: &Input, length_s: Option<f64>) -> ProgressBar {
    let Some(length_s) = length_s.filter(|&length_s| length_s >= PROGRESS_FROM_S) else {
        return ProgressBar::hidden();
    };
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {pos}/{len} s")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length_s as u64)
        .with_style(style.progress_chars("=> "))
        .with_message(output::one_line(input.name()))
        .with_finish(ProgressFinish::AndClear)
}
