//! Footsteps for games.
#![allow(dead_code)]

#[cfg(feature = "engine")]
pub mod bank;
#[cfg(feature = "engine")]
mod engine;
mod file;
#[cfg(feature = "engine")]
pub mod host;
mod movement;
#[cfg(feature = "offline")]
#[path = "host/offline/mod.rs"]
pub mod offline;
mod rules;
pub mod sim;
mod torso;
pub mod trace;

#[cfg(feature = "engine")]
pub use engine::{BuildError, CharacterId, Engine, EngineBuilder, Listener, Processor, SendError, Stats, Timing};
pub use file::FileError;
pub use movement::{
    Axis, Foot, Frame, InvalidFrame, InvalidSurface, Support, Surface, Water, World,
};
pub use rules::{
    AirborneStep, Decision, Event, EventKind, Gait, InvalidSetting, LoudWhen, Outcome, Preset,
    QuietRule, Reason, Rules, RulesBuilder, Trigger, Walker,
};
pub use torso::{TorsoBlend, TorsoWeights};
