//! The engine: a handle on the game's thread, a processor on the audio thread, and the channels between.
//!
//! It knows no host, and keeps nothing `pub(crate)` for one: ours use the API that anyone's can.
//!
//! # The real-time contract
//!
//! Nothing under `audio` and `mixer` may allocate, free, lock, spin, do I/O or panic once built:
//!
//! - Every collection there is made at its full capacity, and checked before each push.
//! - Banks, rules and HRTFs arrive as `Arc`s of which the game's `ReleasePool` holds a clone until the audio thread
//!   has let go, so the audio thread never drops the last one.
//! - `channel` touches crossbeam only when the operation is sure to succeed at once.

mod audio;
mod builder;
mod channel;
mod character_id;
mod config;
mod game;
mod hrtf;
mod listener;
mod message;
mod mixer;
mod offline;
mod pose;
mod prefetch;
mod release_pool;
mod stats;

pub use audio::Processor;
pub use builder::{BuildError, EngineBuilder};
pub use character_id::CharacterId;
pub use config::{Spatial, Timing};
pub use game::{Engine, SendError};
pub use hrtf::Hrtf;
pub use listener::Listener;
pub use offline::OfflineEngine;
pub use stats::Stats;
