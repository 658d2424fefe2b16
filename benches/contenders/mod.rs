//! What the benchmarks share: the voices to play, and the mixers that play them.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod crowd;
/// The `latency` command's own, which is no part of the library.
#[cfg(feature = "kira-0_12")]
#[path = "../../src/bin/footpace/latency/kira_backend.rs"]
pub mod kira_backend;
pub mod oddio_mixer;
#[cfg(all(feature = "kira-0_12", not(target_family = "wasm")))]
pub mod openal;
#[cfg(feature = "kira-0_12")]
pub mod others;
pub mod ours;
pub mod score;
