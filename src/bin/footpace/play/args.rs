use crate::render::SceneArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// An output from `footpace devices` [default: the system's]
    #[arg(long, value_name = "NAME")]
    pub device: Option<String>,
    /// When a step sounds
    #[arg(long, default_value = "steady")]
    pub timing: TimingName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum TimingName {
    /// With the smallest delay that keeps the rhythm
    Steady,
    /// As soon as its frame arrives
    Immediate,
}
