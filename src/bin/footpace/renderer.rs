//! The sound options that `render`, `ab` and `play` share, and rendering an input with them.

use std::cell::RefCell;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use footpace::offline::{Capture, CaptureBuilder, CaptureError, Clip, SampleFormat, Timeline};
use footpace::{Engine, EngineBuilder, Hrtf, Listener, Rules, Spatial, Support};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cast::{Cast, Role};
use crate::hearing::{Hearing, SpatialName};
use crate::input::Input;
use crate::output;
use crate::sound_set::{Loader, SoundSet};

const DEFAULT_RATE_HZ: u32 = 48_000;
/// A shorter clip renders before a bar could be read.
const PROGRESS_FROM_S: f64 = 60.0;

#[derive(clap::Args, Clone)]
pub struct SoundArgs {
    /// A folder of sound files, or a built-in set: builtin, barefoot or hooves [default: builtin]
    #[arg(long, value_name = "DIR")]
    pub sounds: Option<PathBuf>,
    /// One character's own sounds, such as 2=hooves. Repeat it for others
    #[arg(long, value_name = "N=DIR")]
    character_sounds: Vec<Role>,
    /// Seeds the choice of takes, pitches and gains
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The sample rate [default: 48000, or the device's own]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u32).range(1..=768_000))]
    pub rate: Option<u32>,
    /// Frames in each callback. It does not change a rendered file
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    pub block: Option<u32>,
    /// No variation, layers, trimming, filtering, levelling, positioning, reverb or limiting; files hold floats
    #[arg(long)]
    dry: bool,
    /// Add cloth and gear that rustle with the torso's movement
    #[arg(long)]
    rustle: bool,
    /// Hear in 3D: as the character with this number, or from the point X,Y,Z or X,Y,Z,YAW
    #[arg(long, value_name = "CHARACTER|POINT", allow_hyphen_values = true)]
    listener: Option<Hearing>,
    /// How --listener hears the direction of a step
    #[arg(long, default_value = "stereo", ignore_case = true)]
    spatial: SpatialName,
    /// The head for --spatial binaural [default: KEMAR's]
    #[arg(long, value_name = "FILE.sofa")]
    pub hrtf: Option<PathBuf>,
}

impl SoundArgs {
    /// Loads the sounds.
    pub fn prepare(&self) -> anyhow::Result<Renderer> {
        let rate_hz = self.rate.unwrap_or(DEFAULT_RATE_HZ);
        let loader = Loader { dry: self.dry, rate_hz };
        let sounds = loader.load(self.sounds.as_deref(), Path::new(""))?;
        if sounds.bank.takes().len() == 0 {
            let name = &sounds.name;
            output::warn_once(format!(
                "{name} holds only layers; --character-sounds plays them over steps"
            ));
        }
        let mut characters = BTreeSet::new();
        for Role { character, .. } in &self.character_sounds {
            if !characters.insert(character) {
                bail!("--character-sounds names character {character} twice");
            }
        }
        if self.dry && self.listener.is_some() {
            output::warn_once("--dry turns positioning off, so --listener has no effect");
        }
        let is_binaural = Spatial::from(self.spatial) == Spatial::Binaural;
        if self.hrtf.is_some() && !is_binaural {
            bail!("--hrtf needs --spatial binaural");
        }
        let hrtf = self.hrtf.as_ref().map(Hrtf::load_sofa).transpose()?.unwrap_or_default();
        let capture = Capture::builder().sample_rate_hz(rate_hz);
        let capture =
            capture.format(if self.dry { SampleFormat::Float32 } else { SampleFormat::Int16 });
        let capture = self.block.map_or(capture, |frames| capture.block_frames(frames as usize));
        Ok(Renderer {
            args: self.clone(),
            loader,
            sounds,
            own_sounds: RefCell::default(),
            hrtf,
            capture,
            from_s: 0.0,
            is_compared: false,
        })
    }
}

/// The sounds, and the settings to play them with.
#[derive(Clone)]
pub struct Renderer {
    args: SoundArgs,
    loader: Loader,
    pub sounds: SoundSet,
    /// By the folder that a name is relative to, and the name.
    own_sounds: RefCell<BTreeMap<(PathBuf, PathBuf), SoundSet>>,
    hrtf: Hrtf,
    capture: CaptureBuilder,
    from_s: f64,
    is_compared: bool,
}

/// What can differ between renders of one input.
#[derive(Clone, Copy, Default)]
pub struct Finish {
    pub gain_db: f64,
    pub at_least_s: f64,
    /// The only character to be heard.
    pub alone: Option<u64>,
}

impl Renderer {
    pub fn starting_at(self, from_s: f64) -> Self {
        Self { from_s, capture: self.capture.from_s(from_s), ..self }
    }

    /// For clips that must differ only where their steps do.
    pub fn for_comparison(self) -> Self {
        Self { is_compared: true, ..self }
    }

    /// `--listener`, or else a scenario's own.
    pub fn hearing(&self, input: &Input) -> Option<Hearing> {
        let scripted = input.scenario().and_then(|scenario| scenario.listener());
        let scripted =
            scripted.map(|(point, yaw)| Hearing::From(Listener::at(point).yaw_degrees(yaw)));
        self.args.listener.or(scripted).filter(|_| !self.args.dry)
    }

    pub fn engine(&self, input: &Input, rules: &Rules) -> EngineBuilder {
        let SoundArgs { seed, dry, rustle, spatial, .. } = self.args;
        if Spatial::from(spatial) == Spatial::Binaural && self.hearing(input).is_none() {
            let cause = if dry { "--dry turns positioning off" } else { "there is no --listener" };
            output::warn_once(format!(
                "{cause}, so every step is centred and --spatial has no effect"
            ));
        }
        let engine = Engine::builder()
            .world(input.world())
            .rules(rules.clone())
            .spatial(spatial.into())
            .hrtf(self.hrtf.clone())
            .vary_by_time(self.is_compared)
            .bank(self.sounds.bank.clone());
        let engine = engine.seed(seed).limiter(!dry).rustle_gain(if rustle { 1.0 } else { 0.0 });
        // Dry, every take is to play as it is, so none gives way.
        if dry {
            return engine.voices(1 << 14);
        }
        input.level().cloned().into_iter().fold(engine, EngineBuilder::level)
    }

    /// A scenario's folders lie beside its file, and the command line overrides them.
    pub fn cast(&self, input: &Input) -> anyhow::Result<Cast> {
        let beside = input.folder();
        let scripted = input.scenario().into_iter().flat_map(|scenario| scenario.sounds());
        let scripted = scripted.map(|(character, name)| (character, (beside.into(), name.into())));
        let given = self.args.character_sounds.iter();
        let given = given.map(|role| (role.character, (PathBuf::new(), role.sounds.clone())));
        let (mut loaded, mut own) = (self.own_sounds.borrow_mut(), BTreeMap::new());
        for (character, place) in scripted.chain(given).collect::<BTreeMap<_, _>>() {
            let set = match loaded.entry(place) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let set = self.loader.load(Some(&new.key().1), &new.key().0);
                    new.insert(set.with_context(|| format!("the sounds of character {character}"))?)
                }
            };
            own.insert(character, set.clone());
        }
        Ok(Cast::new(self.sounds.clone(), own))
    }

    /// The length without tails. It reads the whole input, so a bad or overlong one fails before any audio.
    pub fn length_s(&self, input: &Input, rules: &Rules) -> anyhow::Result<f64> {
        let mut timeline = Timeline::new(self.from_s);
        let mut absent_listener = match self.hearing(input) {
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

    /// Checks and measures an input that can be read again, once for any number of renders.
    pub fn job<'a>(&'a self, input: &'a Input, rules: &'a Rules) -> anyhow::Result<Job<'a>> {
        let length_s = input.is_rereadable().then(|| self.length_s(input, rules)).transpose()?;
        Ok(Job { renderer: self, input, rules, length_s })
    }
}

/// One input under one rule set, ready to render.
pub struct Job<'a> {
    renderer: &'a Renderer,
    pub input: &'a Input,
    rules: &'a Rules,
    /// Without tails. A pipe has none.
    pub length_s: Option<f64>,
}

impl Job<'_> {
    /// Writes a stereo WAV.
    pub fn render(
        &self,
        Finish { gain_db, at_least_s, alone }: Finish,
        mut out: impl Write + Seek,
    ) -> anyhow::Result<Clip> {
        let Self { renderer, input, rules, length_s } = *self;
        let progress = progress_bar(input, length_s);
        let mut cast = renderer.cast(input)?;
        let engine = renderer.engine(input, rules).master_gain(10_f64.powf(gain_db / 20.0) as f32);
        let capture = match renderer.hearing(input) {
            None => renderer.capture,
            Some(Hearing::As(character)) => renderer.capture.listening_character(character),
            Some(Hearing::From(listener)) => renderer.capture.listener(listener),
        };
        let mut capture = capture.at_least_s(at_least_s).start(engine, &mut out)?;
        cast.own_banks().try_for_each(|(who, bank)| capture.set_character_bank(who, Some(bank)))?;
        let mut shown_s = 0;
        for row in input.frames()? {
            let (character, mut frame) = row?;
            cast.follow(character, &frame);
            // The others still place the clip and the listener. A plant by itself reads no support.
            if alone.is_some_and(|alone| alone != character) {
                if frame.get_position().or(frame.get_velocity()).is_none() {
                    continue;
                }
                frame = frame.support(Support::Off);
            }
            capture
                .send(character, frame)
                .map_err(|error| explain(error, input, frame.get_time_s()))?;
            if shown_s != capture.length_s() as u64 {
                shown_s = capture.length_s() as u64;
                progress.set_position(shown_s);
            }
        }
        let clip = capture.finish().context("cannot write the clip")?;
        output::tag_as_ours(out).context("cannot write the clip")?;
        cast.warn(&input.label());
        Ok(clip)
    }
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
