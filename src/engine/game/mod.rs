//! The game's side of the engine. It may allocate and free, and never waits for the audio thread.

mod builder;
mod error;
mod handle;
mod recorder;
mod roster;
mod settings;

pub use builder::{BuildError, EngineBuilder};
pub use error::SendError;
pub use handle::Engine;
