//! Live output through cpal, for a game with no other audio stack.
//!
//! ```no_run
//! use footpace::{Engine, host::device::Device};
//!
//! let (steps, processor) = Engine::builder().build()?;
//! let output = Device::open(None)?.buffer_frames(128).play(processor)?;
//! // Now and then. The sound comes back by itself.
//! if let Err(lost) = output.check() {
//!     eprintln!("{lost}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod keeper;
mod output;
mod stream;

use cpal::traits::{DeviceTrait, HostTrait};
pub use error::DeviceError;
use keeper::{Keeper, Reopen};
pub use output::Output;
pub use stream::Callback;
use stream::{SharedFill, Stream};

use crate::accessors::setters;
use crate::{Processor, web};

/// cpal's default can be seconds long.
const DEFAULT_BUFFER_FRAMES: u32 = 256;

/// An output device, and how to open it. It gets its own sample format and channel count.
///
/// ```no_run
/// for device in footpace::host::device::Device::all()? {
///     println!("{}: {}", device.name(), device.description());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Device {
    device: cpal::Device,
    sample_rate_hz: Option<u32>,
    buffer_frames: Option<u32>,
    /// Kept from the start, since a device that is gone may not tell it.
    id: Option<cpal::DeviceId>,
    is_default: bool,
    reopens: bool,
}

impl Device {
    /// Every output device.
    pub fn all() -> Result<Vec<Self>, DeviceError> {
        let Some(host) = host() else { return Ok(Vec::new()) };
        let devices = host.output_devices();
        let devices = devices.map_err(|error| DeviceError::CannotList(error.to_string()))?;
        let mut all: Vec<_> = devices.map(Self::new).collect();
        // ALSA does not always list its default, and has one even when nothing can play.
        if let Ok(default) = Self::open(None)
            && all.iter().all(|device| device.name() != default.name())
            && default.config().is_ok()
        {
            all.insert(0, Self { is_default: false, ..default });
        }
        Ok(all)
    }

    /// The device with this [name](Device::name) or [description](Device::description), or the system's default.
    ///
    /// The default follows the system's choice while it plays.
    pub fn open(name: Option<&str>) -> Result<Self, DeviceError> {
        let Some(name) = name else {
            return host()
                .and_then(|host| host.default_output_device())
                .map(|device| Self { is_default: true, ..Self::new(device) })
                .ok_or(DeviceError::NoDevice);
        };
        let all = Self::all()?;
        let named = |text: fn(&Self) -> String| {
            all.iter().find(|device| text(device).eq_ignore_ascii_case(name))
        };
        named(Self::name)
            .or_else(|| named(Self::description))
            .cloned()
            .ok_or_else(|| DeviceError::NotFound(name.into()))
    }

    fn new(device: cpal::Device) -> Self {
        Self {
            id: device.id().ok(),
            device,
            sample_rate_hz: None,
            buffer_frames: None,
            is_default: false,
            reopens: true,
        }
    }

    /// The system's own name for it, which stays the same between runs.
    pub fn name(&self) -> String {
        self.device.id().map_or_else(|_| self.description(), |id| id.id().to_owned())
    }

    /// Its name for people.
    pub fn description(&self) -> String {
        self.device
            .description()
            .map(|description| description.name().to_owned())
            .unwrap_or_default()
    }

    setters! {
        /// Asks for another sample rate than the device's own.
        #[must_use] sample_rate_hz(sample_rate_hz: u32) => sample_rate_hz = Some(sample_rate_hz);
        /// Asks for buffers of this many frames, or the nearest that the device has. Default: 256,
        /// except on Android, which tunes its own buffer unless it is asked for one.
        #[must_use] buffer_frames(buffer_frames: u32) => buffer_frames = Some(buffer_frames);
        /// Opens it again whenever it is lost, or for the default, whatever is the default then.
        /// The rate may then differ. Default: on.
        #[must_use] reopens(reopens: bool) => reopens = reopens;
    }

    /// The rate at which it will play.
    pub fn get_sample_rate_hz(&self) -> Result<u32, DeviceError> {
        Ok(self.config()?.sample_rate())
    }

    /// Plays the processor until the [`Output`] is dropped. On the web it is an error.
    pub fn play(&self, mut processor: Processor) -> Result<Output, DeviceError> {
        self.play_with(move |out, callback| {
            if callback.follows_a_loss() {
                processor.skip_backlog();
            }
            processor.fill(out, callback.sample_rate_hz());
        })
    }

    /// Calls `fill` on the audio thread to overwrite each buffer, for mixing other sound in.
    pub fn play_with(
        &self,
        fill: impl FnMut(&mut [[f32; 2]], Callback) + Send + 'static,
    ) -> Result<Output, DeviceError> {
        web::refuse("threads", "play through kira, rodio or an AudioWorklet")
            .map_err(|error| self.cannot_open(error))?;
        let (fill, settings) = (SharedFill::new(fill), self.clone());
        let stream = self.start(fill.clone(), false)?;
        let reopen: Reopen = Box::new(move || {
            let device = settings.found_again()?;
            // Sound at another rate is better than none.
            let at_own_rate =
                |_| Self { sample_rate_hz: None, ..device.clone() }.start(fill.clone(), true);
            device.start(fill.clone(), true).or_else(at_own_rate)
        });
        Output::start(Keeper::new(stream, self.reopens.then_some(reopen)))
            .map_err(|error| self.cannot_open(error))
    }

    /// A device that was unplugged comes back with a new handle.
    fn found_again(&self) -> Result<Self, DeviceError> {
        let host = host().ok_or(DeviceError::NoDevice)?;
        let device = match self.is_default {
            true => host.default_output_device(),
            false => self.id.as_ref().and_then(|id| host.device_by_id(id)),
        };
        Ok(Self { device: device.ok_or(DeviceError::NoDevice)?, ..self.clone() })
    }

    fn start(&self, fill: SharedFill, follows_a_loss: bool) -> Result<Stream, DeviceError> {
        let supported = self.config()?;
        let buffer_size =
            buffer_size(self.buffer_frames, *supported.buffer_size(), std::env::consts::OS);
        let config = cpal::StreamConfig { buffer_size, ..supported.config() };
        stream::start(
            (&self.device, self.name()),
            config,
            supported.sample_format(),
            fill,
            follows_a_loss,
        )
        .map_err(|error| self.cannot_open(error))
    }

    fn config(&self) -> Result<cpal::SupportedStreamConfig, DeviceError> {
        let own = self.device.default_output_config().map_err(|error| self.cannot_open(error))?;
        let Some(rate) = self.sample_rate_hz.filter(|&rate| rate != own.sample_rate()) else {
            return Ok(own);
        };
        let ranges =
            self.device.supported_output_configs().map_err(|error| self.cannot_open(error))?;
        ranges
            .filter_map(|range| range.try_with_sample_rate(rate))
            .max_by_key(|config| {
                (config.channels() == own.channels(), config.sample_format() == own.sample_format())
            })
            .ok_or_else(|| self.cannot_open(format!("it cannot play at {rate} Hz")))
    }

    fn cannot_open(&self, cause: impl ToString) -> DeviceError {
        DeviceError::CannotOpen { device: self.name(), cause: cause.to_string() }
    }
}

fn buffer_size(
    asked_frames: Option<u32>,
    supported: cpal::SupportedBufferSize,
    os: &str,
) -> cpal::BufferSize {
    // A fixed buffer there would no longer grow after an underrun.
    let frames = asked_frames.or((os != "android").then_some(DEFAULT_BUFFER_FRAMES));
    frames.map_or(cpal::BufferSize::Default, |frames| {
        cpal::BufferSize::Fixed(match supported {
            cpal::SupportedBufferSize::Range { min, max } => frames.min(max).max(min),
            cpal::SupportedBufferSize::Unknown => frames,
        })
    })
}

/// cpal panics where the web has no audio, as in a worker.
fn host() -> Option<cpal::Host> {
    (!web::IS_WEB || !cpal::available_hosts().is_empty()).then(cpal::default_host)
}

#[test]
fn android_keeps_its_own_buffer_unless_one_is_asked_for() {
    use cpal::BufferSize::{Default, Fixed};
    let supported = cpal::SupportedBufferSize::Range { min: 96, max: 4096 };
    let cases = [(None, "android"), (Some(64), "android"), (None, "linux")];
    assert_eq!(
        cases.map(|(asked, os)| buffer_size(asked, supported, os)),
        [Default, Fixed(96), Fixed(256)]
    );
}
