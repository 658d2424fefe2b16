//! `footpace play`: a trace or scenario on an audio device, in real time.

mod args;
#[cfg(feature = "device")]
mod live;

pub use args::Args;
#[cfg(feature = "device")]
pub use live::run;

#[cfg(not(feature = "device"))]
pub fn run(_: Args) -> anyhow::Result<()> {
    anyhow::bail!(crate::devices::NOT_BUILT_IN)
}
