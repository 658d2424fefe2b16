//! The parts of the native benchmark that need no kira, under the names that they expect.

#[path = "../../../benches/support/oddio_mixer.rs"]
pub mod oddio_mixer;
#[path = "../../../benches/support/score.rs"]
#[allow(dead_code)]
pub mod score;
