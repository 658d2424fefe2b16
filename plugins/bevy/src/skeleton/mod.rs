//! A character's feet, from its bones.

#[cfg(feature = "animation")]
mod guess;
mod limbs;
mod marks;
mod search;
#[cfg(feature = "animation")]
mod skin;

pub(crate) use limbs::{Limb, Limbs, Sole, place_feet};
pub use marks::{FootBone, IgnoreSkeleton};
pub(crate) use search::search;
