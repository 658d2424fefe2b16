//! The conformance traces, which are kept beside the repository: `cargo test -- --ignored`.

mod cases;
mod state_machine;
mod torso;
