//! The game's side of the engine. It may allocate and free, and never waits for the audio thread.

mod error;
mod handle;
mod recorder;
mod roster;
mod stall;
mod tuning;

pub use error::SendError;
pub use handle::Engine;
pub(super) use recorder::Recorder;
