//! The engine: a handle on the game's thread, a processor on the audio thread, and the channels between.
//!
//! # The real-time contract
//!
//! Nothing under `audio` and `mixer` may allocate, free, lock, spin, do I/O or panic once built:
//!
//! - Every collection there is made at its full capacity, and checked before each push.
//! - Banks and rules arrive as `Arc`s of which `game::keeper` holds a clone until the audio thread
//!   has let go, so the audio thread never drops the last one.
//! - `channel` touches crossbeam only when the operation is sure to succeed at once.

mod audio;
mod builder;
mod channel;
mod game;
mod listener;
mod message;
mod mixer;
mod stats;

pub use audio::Processor;
pub use builder::{BuildError, EngineBuilder, Timing};
pub use game::{CharacterId, Engine, SendError};
pub use listener::Listener;
pub use stats::Stats;
