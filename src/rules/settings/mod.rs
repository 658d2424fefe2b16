//! [`Rules`]: every constant and switch, the presets, and the file format.

mod body;
mod choices;
mod format;
mod invalid;
mod loudness;
mod presets;
mod readers;
mod rule_set;
mod table;
mod values;

pub(crate) use body::Body;
pub use choices::{AirborneStep, LoudWhen, QuietRule, Trigger};
pub use invalid::InvalidSetting;
pub use presets::Preset;
pub use rule_set::{Rules, RulesBuilder};
