use std::ffi::OsString;
use std::path::{Path, PathBuf};

use footpace::{Rules, World};

use super::{Input, ObjUnits, Site, load_rules};

/// INPUT and `--world`, for `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct InputArgs {
    /// A trace file (- for standard input), a scenario's name, or a scenario's .toml file
    input: OsString,
    #[command(flatten)]
    world: WorldArg,
}

impl InputArgs {
    pub fn open(&self) -> anyhow::Result<Input> {
        Input::open(&self.input, self.world.get())
    }
}

/// `--level`, for `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct LevelArg {
    /// The walls, rooms and floors' surfaces: an .obj, .gltf or .glb file, or house for the built-in one
    #[arg(long = "level", value_name = "FILE")]
    file: Option<PathBuf>,
}

impl LevelArg {
    /// Puts each input in this level, or else a scenario in its own.
    pub fn place(&self, inputs: &mut [Input]) -> anyhow::Result<()> {
        let mut last: Option<(_, Site)> = None;
        for input in inputs {
            let given = self.file.clone().map(|file| (file, PathBuf::new()));
            let scripted = || Some((input.scenario()?.level()?.into(), input.folder().into()));
            let Some((name, folder)) = given.or_else(scripted) else { continue };
            // Nobody models a level in a scenario's units.
            let units =
                if input.scenario().is_some() { ObjUnits::Metric } else { ObjUnits::TheWorlds };
            let key = (name, folder, input.world(), units);
            let site = match last.take().filter(|(known, _)| *known == key) {
                Some((_, site)) => site,
                None => Site::open(&key.0, &key.1, key.2, key.3)?.0,
            };
            input.site = Some(last.insert((key, site)).1.clone());
        }
        Ok(())
    }

    pub fn open(&self, input: &InputArgs) -> anyhow::Result<Input> {
        let mut inputs = [input.open()?];
        self.place(&mut inputs)?;
        let [input] = inputs;
        Ok(input)
    }
}

/// `--rules`, for `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct RulesArg {
    /// A preset (consistent, legacy, classic, natural or proposal) or a TOML file
    #[arg(long, default_value = "consistent")]
    rules: OsString,
}

impl RulesArg {
    pub fn load(&self) -> anyhow::Result<Rules> {
        load_rules(&self.rules)
    }

    /// The file, if it names one, which no output may replace.
    pub fn path(&self) -> &Path {
        Path::new(&self.rules)
    }
}

/// `--world` alone, for `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct WorldArg {
    /// A trace's units and up axis, in place of what its first line says
    #[arg(long, ignore_case = true)]
    world: Option<WorldName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum WorldName {
    /// Source units (40 to the metre), Z up
    Source,
    /// Metres, Y up
    Metric,
}

impl WorldArg {
    pub fn get(&self) -> Option<World> {
        self.world.map(|name| match name {
            WorldName::Source => World::SOURCE,
            WorldName::Metric => World::METRIC,
        })
    }
}

/// Parses `--from`.
pub fn seconds(text: &str) -> Result<f64, &'static str> {
    number_for_a_frame(text).ok_or("expected a number of seconds")
}

/// A time, a coordinate or an angle, within what a frame can hold.
pub fn number_for_a_frame(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() <= 1e12)
}
