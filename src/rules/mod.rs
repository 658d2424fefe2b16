//! The footstep state machine. `docs/rules.md` states the rules; each has a file of its name here.
//!
//! Nothing in this layer knows of audio, clocks, threads or randomness, and nothing allocates once
//! the [`Rules`] are built.

mod cadence;
mod event;
mod forgiveness;
mod held_step;
mod landing;
mod moment;
mod outcome;
mod reason;
mod settings;
mod threshold;
mod trigger;
mod voicing;
mod walker;

pub use event::{Event, EventKind, Gait};
pub use outcome::{Decision, Outcome};
pub(crate) use reason::Effect;
pub use reason::Reason;
pub use settings::{
    AirborneStep, InvalidSetting, LoudWhen, Preset, QuietRule, Rules, RulesBuilder, Trigger,
};
pub use walker::Walker;
