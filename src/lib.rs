//! Footsteps for games: movement frames in; exact, explainable steps and their sound out.
//!
//! A game describes each character with a [`Frame`] every tick. The [`Rules`] decide whether, when
//! and how loud a step plays, and each step comes back as an [`Event`] for guards, dust and captions.
//!
//! | to | use | feature |
//! | --- | --- | --- |
//! | hear steps | `Engine`, with its `Processor` on a `host` | default: kira and the built-in sounds |
//! | decide steps with no audio, as on a server | [`Walker`] | none |
//! | blend upper-body animations | [`TorsoBlend`] | none |
//! | play your own recordings | `bank::Bank::load_dir` | `sound-files` |
//! | render a WAV | `offline::Capture` | `offline` |
//! | read and write recorded play | [`trace`] | none |
//! | script movement | [`sim`] | none |
//!
//! ```
//! # #[cfg(all(feature = "kira-0_12", feature = "builtin-sounds"))] {
//! # use footpace::host::kira_0_12 as kira;
//! # let mut audio = kira::AudioManager::<kira::backend::mock::MockBackend>::new(Default::default()).unwrap();
//! # let mut sfx_track = audio.add_sub_track(kira::track::TrackBuilder::new())?;
//! # let (now, position, velocity) = (0.0, [0.0; 3], [5.0, 0.0, 0.0]);
//! use footpace::{Engine, Frame, Surface};
//!
//! let (mut steps, sound) = Engine::builder().build()?;
//! sfx_track.play(sound)?; // the game's own kira track
//! let player = steps.add_character()?;
//!
//! // Every tick:
//! let frame = Frame::new(now).position(position).velocity(velocity).grounded(true);
//! steps.send(player, frame.surface(Surface::GRAVEL))?;
//! for (who, step) in steps.events() {
//!     println!("{who:?} can be heard within {} m", step.hearing_radius());
//! }
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The manual is in the package's `docs` folder; start with `integration.md`.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod accessors;
#[cfg(feature = "engine")]
pub mod bank;
#[cfg(feature = "engine")]
mod engine;
mod enumeration;
mod file;
#[cfg(feature = "engine")]
pub mod host;
mod movement;
#[cfg(feature = "offline")]
#[path = "host/offline/mod.rs"]
pub mod offline;
mod rules;
mod saved;
pub mod sim;
mod torso;
pub mod trace;

#[cfg(feature = "engine")]
pub use engine::{
    BuildError, CharacterId, Engine, EngineBuilder, Listener, OfflineEngine, Processor, SendError,
    Stats, Timing,
};
pub use file::FileError;
pub use movement::{
    Axis, Foot, Frame, InvalidFrame, InvalidSurface, Support, Surface, Water, World,
};
pub use rules::{
    AirborneStep, Decision, Event, EventKind, Gait, InvalidSetting, LoudWhen, Outcome, Preset,
    QuietRule, Reason, Rules, RulesBuilder, Trigger, Walker,
};
pub use torso::{TorsoBlend, TorsoWeights};

#[cfg(all(doctest, feature = "builtin-sounds", feature = "sound-files"))]
#[doc = include_str!("../docs/integration.md")]
struct IntegrationGuide;
