//! The conformance traces, which are kept beside the repository: `cargo test -- --ignored`.

#[cfg(feature = "builtin-sounds")]
mod audio_thread;
mod cases;
mod state_machine;
mod torso;
