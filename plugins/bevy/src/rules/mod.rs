//! Which rules each character steps by.

mod asset;
mod choice;
mod in_force;

pub use asset::RulesAsset;
pub(crate) use asset::add_loader;
pub use choice::{AnimatedSteps, BodySize, DefaultFootstepRules, FootstepRules};
pub(crate) use in_force::{RulesInForce, resolve};
