/// Why there is no sound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// The system has no output device.
    #[error("there is no audio output device")]
    NoDevice,
    /// No output device has this name.
    #[error("there is no audio output device named `{0}`")]
    NotFound(String),
    /// The system could not list its devices, for this cause.
    #[error("cannot list the audio devices: {0}")]
    CannotList(String),
    /// The device would not open or start.
    #[error("cannot open the audio device `{device}`: {cause}")]
    #[non_exhaustive]
    CannotOpen {
        /// Its name.
        device: String,
        /// What the system said.
        cause: String,
    },
    /// The named device was unplugged, or has stopped asking for sound.
    #[error("the audio device `{0}` was lost: it has stopped asking for sound")]
    Lost(String),
}
