//! A trace or a scenario, as a source of frames.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use anyhow::{Context, bail};
use footpace::level::Level;
use footpace::sim::Scenario;
use footpace::trace::TraceReader;
use footpace::{Foot, Frame, Support, Surface, World};

use super::{Site, names};
use crate::output;

/// Each character's state is kept to the end, so this is what bounds a run's memory.
const MAX_CHARACTERS: usize = 100_000;
const STANDARD_INPUT: &str = "-";

/// Frames with their characters' numbers.
pub type Frames<'a> = Box<dyn Iterator<Item = anyhow::Result<(u64, Frame)>> + 'a>;
type Reader = TraceReader<Box<dyn Read + Send>>;

/// A trace or a scenario.
pub struct Input {
    name: String,
    world: World,
    path: Option<PathBuf>,
    source: Source,
    warned: Once,
    pub(super) site: Option<Site>,
    /// In place of every floor that the frames or the level name.
    floor: Option<Surface>,
}

enum Source {
    Scenario(Box<Scenario>),
    File { path: PathBuf, world: Option<World> },
    Pipe { path: PathBuf, unread: Mutex<Option<Box<Reader>>> },
}

impl Input {
    /// Reads as far as a trace's header. `world` overrides a trace's own, but not a scenario's.
    pub fn open(input: impl AsRef<OsStr>, world: Option<World>) -> anyhow::Result<Self> {
        let path = Path::new(input.as_ref());
        let is_missing = path != STANDARD_INPUT && matches!(path.try_exists(), Ok(false));
        if is_missing || path.is_dir() {
            return names::built_in_scenario(path).map(Self::from);
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return Ok(Self { path: Some(path.into()), ..Scenario::from_file(path)?.into() });
        }
        let reader = open_trace(path, world)?;
        let trace_world = reader.world();
        let source = match can_reopen(path) {
            true => Source::File { path: path.into(), world },
            false => Source::Pipe { path: path.into(), unread: Mutex::new(Some(reader.into())) },
        };
        let stem = path.file_stem().filter(|&stem| stem != STANDARD_INPUT);
        let name = stem.map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned());
        Ok(Self {
            name,
            world: trace_world,
            path: Some(path.into()),
            source,
            warned: Once::new(),
            site: None,
            floor: None,
        })
    }

    /// The same movement, all on one surface.
    pub fn on(self, floor: Surface) -> Self {
        Self { name: format!("{}-on-{floor}", self.name), floor: Some(floor), ..self }
    }

    pub fn has_its_own_floors(&self) -> bool {
        self.floor.is_none()
    }

    /// A scenario's name, or a trace's file name without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What an error calls it.
    pub fn label(&self) -> String {
        self.path().map_or_else(|| self.name.clone(), label)
    }

    pub fn world(&self) -> World {
        self.world
    }

    pub fn scenario(&self) -> Option<&Scenario> {
        match &self.source {
            Source::Scenario(scenario) => Some(scenario),
            _ => None,
        }
    }

    /// The file that it came from, which no output may replace.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// That file and its level's.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.path().into_iter().chain(self.site.as_ref().and_then(|site| site.path.as_deref()))
    }

    /// What a scenario's files are relative to.
    pub fn folder(&self) -> &Path {
        self.path().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub fn level(&self) -> Option<&Level> {
        self.site.as_ref().map(|site| &site.level)
    }

    /// Whether [`Input::frames`] can be called more than once: not on a pipe.
    pub fn is_rereadable(&self) -> bool {
        !matches!(self.source, Source::Pipe { .. })
    }

    /// The frames from the start. Errors name the file and the line.
    pub fn frames(&self) -> anyhow::Result<Frames<'_>> {
        let frames = self.frames_as_written()?;
        if let Some(floor) = self.floor {
            return Ok(Box::new(frames.map(move |row| row.map(|(who, it)| (who, on(floor, it))))));
        }
        let Some(level) = self.level() else { return Ok(frames) };
        // A scenario's frames say concrete until its script names a surface.
        let unnamed = self.scenario().map(|_| Surface::default());
        let mut have_named = HashSet::new();
        Ok(Box::new(frames.map(move |row| {
            let (character, frame) = row?;
            have_named.extend((frame.get_surface() != unnamed).then_some(character));
            Ok(match frame.get_position().filter(|_| !have_named.contains(&character)) {
                Some(position) => {
                    (character, frame.surface(level.surface_under(position)?.unwrap_or_default()))
                }
                None => (character, frame),
            })
        })))
    }

    fn frames_as_written(&self) -> anyhow::Result<Frames<'_>> {
        Ok(match &self.source {
            Source::Scenario(scenario) => Box::new(scenario.frames().map(Ok)),
            Source::File { path, world } => {
                trace_frames(path, open_trace(path, *world)?, &self.warned)
            }
            Source::Pipe { path, unread } => {
                let reader = unread.lock().ok().and_then(|mut unread| unread.take());
                let spent = || format!("{}: a pipe can be read only once", label(path));
                trace_frames(path, *reader.with_context(spent)?, &self.warned)
            }
        })
    }

    /// Reads all that can be read again, so that a bad last row fails before any output.
    pub fn check(&self) -> anyhow::Result<()> {
        if self.is_rereadable() && self.scenario().is_none() {
            self.frames()?.try_for_each(|row| row.map(drop))?;
        }
        Ok(())
    }
}

impl From<Scenario> for Input {
    fn from(scenario: Scenario) -> Self {
        let (name, world) = (scenario.name().to_owned(), scenario.world());
        Self {
            name,
            world,
            path: None,
            source: Source::Scenario(scenario.into()),
            warned: Once::new(),
            site: None,
            floor: None,
        }
    }
}

fn on(floor: Surface, mut frame: Frame) -> Frame {
    for &foot in Foot::ALL {
        let named = frame.get_foot_surface(foot).map(|_| floor);
        frame = frame.foot_surface(foot, named);
    }
    // A surface under a character in the air would say that the flag is false.
    let touches = frame.get_surface().is_some() || frame.get_support() == Support::Ground;
    frame.surface(touches.then_some(floor)).second_surface(floor, 0.0)
}

fn can_reopen(path: &Path) -> bool {
    // On some systems these share their place in the file with the shell's descriptor.
    let is_descriptor = path.starts_with("/dev/stdin") || path.starts_with("/dev/fd");
    path != STANDARD_INPUT && !is_descriptor && path.is_file()
}

fn label(path: &Path) -> String {
    if path == STANDARD_INPUT { "standard input".into() } else { path.display().to_string() }
}

fn open_trace(path: &Path, world: Option<World>) -> anyhow::Result<Reader> {
    let source: Box<dyn Read + Send> = match path == STANDARD_INPUT {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).with_context(|| label(path))?),
    };
    let reader = TraceReader::new(source, world).with_context(|| label(path))?;
    Ok(if world.is_some() { reader } else { reader.checking_speeds() })
}

fn trace_frames<'a>(path: &'a Path, mut reader: Reader, warned: &'a Once) -> Frames<'a> {
    let mut characters = HashSet::new();
    Box::new(std::iter::from_fn(move || {
        let Some(row) = reader.next() else {
            // Only now, so that a run that fails says one thing.
            let warn = |warning| output::warn(format_args!("{}: {warning}", label(path)));
            warned.call_once(|| reader.warnings().for_each(warn));
            return None;
        };
        let row = row.map_err(anyhow::Error::from).and_then(|(character, frame)| {
            if characters.insert(character) && characters.len() > MAX_CHARACTERS {
                bail!("line {}: over the limit of {MAX_CHARACTERS} characters", reader.line());
            }
            Ok((character, frame))
        });
        Some(row.with_context(|| label(path)))
    }))
}
