//! `footpace devices`: the outputs that `play` and `latency` can use.

#[derive(clap::Args)]
pub struct Args {}

#[cfg(feature = "device")]
pub fn run(_: Args) -> anyhow::Result<()> {
    use std::io::Write;

    use footpace::host::device::{Device, DeviceError};

    let devices = Device::all()?;
    if devices.is_empty() {
        return Err(DeviceError::NoDevice.into());
    }
    let default = Device::open(None).map(|device| device.name()).ok();
    let mut out = crate::output::stdout();
    for device in devices {
        let mark = if Some(device.name()) == default { " (default)" } else { "" };
        writeln!(out, "{:<24} {}{mark}", device.name(), device.description())?;
    }
    Ok(out.flush()?)
}

#[cfg(not(feature = "device"))]
pub fn run(_: Args) -> anyhow::Result<()> {
    anyhow::bail!(NOT_BUILT_IN)
}

#[cfg(not(feature = "device"))]
pub const NOT_BUILT_IN: &str = "this build has no live output; build or install it with `--features cli,device` \
    (on Linux that needs ALSA's headers: libasound2-dev or alsa-lib-devel)";
