//! What both benchmarks share: the voices to play, and the peers that play them.

#[path = "../../src/bin/footpace/latency/kira_backend.rs"]
pub mod kira_backend;
pub mod oddio_mixer;
pub mod score;
