use super::{CaptureError, SampleFormat};
use crate::Listener;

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
    /// From 1 to 768,000. Default: 48,000.
    pub fn sample_rate_hz(self, sample_rate_hz: u32) -> Self {
        Self { sample_rate_hz, ..self }
    }

    /// The most frames in one callback, from 1 to 1,048,576. It does not change the output. Default: 512.
    pub fn block_frames(self, block_frames: usize) -> Self {
        Self { block_frames, ..self }
    }

    /// Default: [`SampleFormat::Int16`].
    pub fn format(self, format: SampleFormat) -> Self {
        Self { format, ..self }
    }

    /// The game time at which the clip begins. Earlier steps still ring into it. Default: 0.
    pub fn from_s(self, from_s: f64) -> Self {
        Self { from_s, ..self }
    }

    /// Pads the clip with silence to this length.
    pub fn at_least_s(self, at_least_s: f64) -> Self {
        Self { at_least_s, ..self }
    }

    /// Hears the steps from a fixed place. With no listener they are centred, at full volume.
    pub fn listener(self, listener: Listener) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Hears the steps as this character does: it is local, and the listener follows its position and yaw.
    pub fn listening_character(self, number: u64) -> Self {
        Self { listening_character: Some(number), ..self }
    }

    /// The longest clip that these settings allow.
    pub fn longest_s(&self) -> f64 {
        let frame_bytes = 2.0 * f64::from(self.format.bits() / 8);
        MOST_BYTES / frame_bytes / f64::from(self.sample_rate_hz)
    }

    /// Fails if a clip cannot be this long, so that a caller who knows the length need not start.
    pub fn check_length(&self, length_s: f64) -> Result<(), CaptureError> {
        let limit_s = self.longest_s();
        if length_s > limit_s { Err(CaptureError::TooLong { length_s, limit_s }) } else { Ok(()) }
    }
}
