use super::{CaptureError, SampleFormat};
use crate::Listener;
use crate::accessors::setters;

const MOST_BYTES: f64 = ((1_u64 << 31) - 1024) as f64;

/// The settings of a [`Capture`](super::Capture).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CaptureBuilder {
    pub(super) sample_rate_hz: u32,
    pub(super) block_frames: usize,
    pub(super) format: SampleFormat,
    pub(super) from_s: f64,
    pub(super) at_least_s: f64,
    pub(super) listener: Option<Listener>,
    pub(super) listening_character: Option<u64>,
}

impl Default for CaptureBuilder {
    fn default() -> Self {
        Self {
            sample_rate_hz: 48_000,
            block_frames: 512,
            format: SampleFormat::default(),
            from_s: 0.0,
            at_least_s: 0.0,
            listener: None,
            listening_character: None,
        }
    }
}

impl CaptureBuilder {
    setters! {
        /// From 1 to 768,000. Default: 48,000.
        sample_rate_hz(sample_rate_hz: u32) => sample_rate_hz = sample_rate_hz;
        /// The most frames in one callback, from 1 to 1,048,576. It does not change the output. Default: 512.
        block_frames(block_frames: usize) => block_frames = block_frames;
        /// Default: [`SampleFormat::Int16`].
        format(format: SampleFormat) => format = format;
        /// The game time at which the clip begins. Earlier steps still ring into it. Default: 0.
        from_s(from_s: f64) => from_s = from_s;
        /// Pads the clip with silence to this length.
        at_least_s(at_least_s: f64) => at_least_s = at_least_s;
        /// Hears the steps from a fixed place. With no listener they are centred, at full volume.
        listener(listener: Listener) => listener = Some(listener);
        /// Hears the steps as this character does: it is local, and the listener follows its position and yaw.
        listening_character(number: u64) => listening_character = Some(number);
    }

    /// The longest clip that these settings allow.
    pub fn longest_s(&self) -> f64 {
        let frame_bytes = match self.format {
            SampleFormat::Int16 => 4.0,
            SampleFormat::Float32 => 8.0,
        };
        MOST_BYTES / frame_bytes / f64::from(self.sample_rate_hz)
    }

    /// Fails if a clip cannot be this long, so that a caller who knows the length need not start.
    pub fn check_length(&self, length_s: f64) -> Result<(), CaptureError> {
        let limit_s = self.longest_s();
        if length_s > limit_s { Err(CaptureError::TooLong { length_s, limit_s }) } else { Ok(()) }
    }
}
