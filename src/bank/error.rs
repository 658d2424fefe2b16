use super::TakeLabel;
use super::limits::{MAX_BANK_MIB, MAX_LAYERS, MAX_TAKES_IN_SET};
use crate::{FileError, InvalidSetting, Surface};

/// Why there is no bank. It displays as one line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BankError {
    /// No take was added.
    #[error("a bank needs at least one take")]
    Empty,
    /// Raw samples are empty, too long, too large, not finite, or at an impossible rate.
    #[error("a take for {label} is unusable: {cause}")]
    #[non_exhaustive]
    InvalidTake {
        /// What the take was for.
        label: TakeLabel,
        /// What is wrong, for people.
        cause: String,
    },
    /// More than 256 takes have this label.
    #[error("there are more than {MAX_TAKES_IN_SET} takes for {0}")]
    TooManyTakes(TakeLabel),
    /// The samples would need more than 256 MiB.
    #[error("the takes are over the limit of {MAX_BANK_MIB} MiB for a bank")]
    TooLarge,
    /// Following this surface's parents leads back to it.
    #[error("{0} is its own parent, or its parent's")]
    ParentLoop(Surface),
    /// Neither the default surface nor any parent of it has a take.
    #[error("the default surface, {0}, has no takes")]
    SilentDefault(Surface),
    /// There are more than 8 layers.
    #[error("there are more than the limit of {MAX_LAYERS} layers")]
    TooManyLayers,
    /// The layer of this name could never play: it has no takes, or is for no kind of event.
    #[error("the layer {0} has no takes for any kind of event that it plays with")]
    SilentLayer(String),
    /// An option is out of range.
    #[error(transparent)]
    Setting(#[from] InvalidSetting),
    /// No file could be loaded. The report says why not, for each.
    #[cfg(feature = "sound-files")]
    #[error("{}", .0.why_nothing_loaded())]
    NothingUsable(Box<super::LoadReport>),
    /// The folder cannot be read or is over a limit, or its `bank.toml` is at fault.
    #[error(transparent)]
    File(#[from] FileError),
}
