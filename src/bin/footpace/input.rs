//! INPUT and RULES, as every command takes them.

mod args;
mod house;
mod names;
mod site;
mod source;

pub use args::{InputArgs, LevelArg, RulesArg, WorldArg, number_for_a_frame, seconds};
pub use names::load_rules;
pub use site::{ObjUnits, Site, from_metric};
pub use source::Input;
