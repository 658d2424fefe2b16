//! The engine: a handle on the game's thread, a processor on the audio thread, and the queue between.
//!
//! A frame goes through four stages, each of which hands values to the next: `decider` runs the rules,
//! `timing` says when an event sounds, `voicing` picks its takes, and `mixer` plays them. The first runs
//! on either thread. `pipeline` joins the other three.
//!
//! It knows no host, and keeps nothing `pub(crate)` for one: ours use the API that anyone's can.
//!
//! # The real-time contract
//!
//! Nothing that the `processor` calls may allocate, free, lock, spin, do I/O or panic once built:
//!
//! - Every collection there is made at its full capacity, and checked before each push.
//! - Banks, rules, HRTFs and levels arrive as `Arc`s of which the game's `ReleasePool` holds a clone until the audio thread
//!   has let go, so the audio thread never drops the last one.
//! - `channel` touches crossbeam only when the operation is sure to succeed at once.

mod channel;
mod characters;
mod config;
mod decider;
mod game;
mod hrtf;
mod listener;
mod message;
mod mixer;
mod offline;
mod pipeline;
mod pose;
mod prefetch;
mod processor;
mod queue;
mod release_pool;
mod stats;
mod timing;
mod voicing;

pub use characters::CharacterId;
pub use config::{Spatial, Thread, Timing};
pub use game::{BuildError, Engine, EngineBuilder, SendError};
pub use hrtf::Hrtf;
pub use listener::Listener;
pub use offline::OfflineEngine;
pub use processor::Processor;
pub use stats::Stats;
