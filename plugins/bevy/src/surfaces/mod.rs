//! What a level's ground is made of.

mod lookup;
mod map;
mod material;
mod names;
mod uncovered;

pub(crate) use lookup::{Surfaces, Underfoot};
pub use map::{GroundSpot, SurfaceMap};
pub use material::GroundMaterial;
pub use names::SurfaceNames;
pub(crate) use uncovered::name_the_rest;
