use crate::engine::channel::Refused;
use crate::engine::listener::Fault;
use crate::movement::InvalidFrame;

/// Why the engine turned a call down. Nothing was changed, and the call can be made again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// The processor has never been played, or the audio thread has not kept up with a small
    /// [`queue_capacity`](crate::EngineBuilder::queue_capacity). A setting is never refused for this.
    #[error(
        "the queue to the audio thread is full: is the processor playing, and queue_capacity large enough?"
    )]
    Full,
    /// The [`Processor`](crate::Processor) was dropped, as happens with the kira track that plays it.
    #[error("the processor was dropped, or the track that played it")]
    Closed,
    /// The character was removed, or belongs to another engine.
    #[error("the character was removed, or belongs to another engine")]
    UnknownCharacter,
    /// There are [`max_characters`](crate::EngineBuilder::max_characters) already.
    #[error("there are max_characters already: remove one, or raise that setting")]
    TooManyCharacters,
    /// The rules cannot use the frame.
    #[error(transparent)]
    InvalidFrame(#[from] InvalidFrame),
    /// The named value is NaN, infinite or outside its documented range.
    #[error("{0} is NaN, infinite or out of range")]
    OutOfRange(&'static str),
    /// The listener's settings do not go together.
    #[error("the listener cannot be used: {0}")]
    InvalidListener(&'static str),
    /// The level was built for another [`World`](crate::World) than the engine.
    #[error("the level's world is not the engine's")]
    OtherWorld,
}

impl From<Fault> for SendError {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::OutOfRange(name) => Self::OutOfRange(name),
            Fault::Mismatch(cause) => Self::InvalidListener(cause),
        }
    }
}

impl From<Refused> for SendError {
    fn from(refused: Refused) -> Self {
        match refused {
            Refused::Full => Self::Full,
            Refused::Closed => Self::Closed,
        }
    }
}
