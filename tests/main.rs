//! Every test of the library and the command, in one program, since each costs a compile and a link.
//!
//! A part runs by its module's name, as in `cargo test --features cli engine::`.

#[cfg(feature = "cli")]
mod cli {
    mod ab;
    mod audit;
    mod folder;
    mod level;
    mod render;
    mod sounds;
    mod text;
}
mod conformance;
mod digests;
mod engine;
mod feet;
mod fuzz;
mod hrtf;
mod level;
mod messy;
mod natural;
mod release;
mod rules;
mod saved_state;
mod sim;
mod situations;
mod sound_files;
mod support;
mod trace_files;
