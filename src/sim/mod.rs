//! A Quake-style mover that turns scripted keys into frames, and a named scenario for each rule.
//!
//! It needs no audio, and gives the same frames on every platform.
//!
//! ```
//! use footpace::sim::Scenario;
//! use footpace::{Rules, Walker};
//!
//! let scenario = Scenario::from_toml(r#"script = [{ ms = 1000, keys = "forward sprint" }]"#)?;
//! let (rules, mut walker) = (Rules::default(), Walker::new(scenario.world()));
//! let mut volumes = Vec::new();
//! for (_character, frame) in scenario.frames() {
//!     volumes.extend(walker.advance(&rules, &frame).events().map(|event| event.volume()));
//! }
//! assert_eq!(volumes, [0.5; 3]);
//! # Ok::<(), footpace::FileError>(())
//! ```

mod built_in;
mod format;
mod keys;
mod mover;
mod number;
mod playback;
mod scenario;
mod script;
mod settings;

pub use scenario::Scenario;
