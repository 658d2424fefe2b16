//! `footpace play`: a trace or scenario on an audio device, in real time.

#[cfg(feature = "device")]
mod live;

#[cfg(feature = "device")]
pub use live::run;

use crate::render::SceneArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// An output from `footpace devices` [default: the system's]
    #[arg(long, value_name = "NAME")]
    device: Option<String>,
    /// When a step sounds
    #[arg(long, default_value = "steady")]
    timing: TimingName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TimingName {
    /// With the smallest delay that keeps the rhythm
    Steady,
    /// As soon as its frame arrives
    Immediate,
}

#[cfg(not(feature = "device"))]
pub fn run(_: Args) -> anyhow::Result<()> {
    anyhow::bail!(crate::devices::NOT_BUILT_IN)
}
