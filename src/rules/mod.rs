//! The footstep state machine. `docs/rules.md` states the shooter rules; each has a file of its name
//! here. Those of the `natural` preset are in `natural`.
//!
//! Nothing in this layer knows of audio, clocks, threads or randomness, and nothing allocates once
//! the [`Rules`] are built.

pub(crate) mod cadence;
mod context;
pub(crate) mod decision_log;
mod event;
pub(crate) mod feet;
pub(crate) mod forgiveness;
pub(crate) mod held_step;
pub(crate) mod landing;
pub(crate) mod natural;
mod outcome;
pub(crate) mod pace;
mod pass;
mod reason;
mod settings;
pub(crate) mod shooter;
pub(crate) mod threshold;
pub(crate) mod trigger;
pub(crate) mod walker;

pub use event::{Event, EventKind, Gait};
pub use outcome::{Decision, Outcome};
pub(crate) use reason::Effect;
pub use reason::Reason;
pub(crate) use settings::Body;
pub use settings::{
    AirborneStep, InvalidSetting, LoudWhen, Preset, QuietRule, Rules, RulesBuilder, Trigger,
};
pub use walker::Walker;
