use std::ffi::OsString;

use footpace::World;

use super::Input;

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
