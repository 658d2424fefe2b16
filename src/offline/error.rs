use crate::{BuildError, InvalidSetting, SendError};

/// Why a capture failed. What it had written by then is no complete clip.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CaptureError {
    /// A setting of the capture is out of range.
    #[error(transparent)]
    Setting(#[from] InvalidSetting),
    /// The engine could not be built.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A frame or the listener cannot be used.
    #[error(transparent)]
    Refused(#[from] SendError),
    /// The clip would pass 2 GiB, beyond which many programs misread a WAV.
    #[error(
        "the clip would last {length_s:.0} s, over the limit of {limit_s:.0} s (2 GiB at this rate)"
    )]
    #[non_exhaustive]
    TooLong {
        /// How long it would be, at least.
        length_s: f64,
        /// [`CaptureBuilder::longest_s`](super::CaptureBuilder::longest_s).
        limit_s: f64,
    },
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
