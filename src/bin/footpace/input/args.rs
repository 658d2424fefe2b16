use std::ffi::OsString;
use std::path::Path;

use footpace::{Rules, World};

use super::{Input, load_rules};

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
