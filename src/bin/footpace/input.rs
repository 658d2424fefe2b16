//! INPUT and RULES, as every command takes them.

mod args;
mod names;
mod source;

pub use args::{InputArgs, RulesArg, WorldArg, number_for_a_frame, seconds};
pub use names::load_rules;
pub use source::Input;
