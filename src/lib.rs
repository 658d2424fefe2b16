//! Footsteps for games.
#![allow(dead_code)]

#[cfg(feature = "engine")]
pub mod bank;
mod file;
mod movement;
mod rules;
pub mod sim;
mod torso;
pub mod trace;

pub use file::FileError;
pub use movement::{
    Axis, Foot, Frame, InvalidFrame, InvalidSurface, Support, Surface, Water, World,
};
pub use rules::{
    AirborneStep, Decision, Event, EventKind, Gait, InvalidSetting, LoudWhen, Outcome, Preset,
    QuietRule, Reason, Rules, RulesBuilder, Trigger, Walker,
};
pub use torso::{TorsoBlend, TorsoWeights};
