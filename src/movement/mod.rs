//! What a game says about a character, and the stage that makes it fit for the rules.

mod basis;
pub(crate) mod cleanup;
mod feet;
mod footing;
mod frame;
pub(crate) mod material;
mod micros;
mod motion;
mod surface;
mod surroundings;
mod tracker;
mod validation;
mod world;

pub(crate) use basis::{Basis, Tilt};
pub(crate) use cleanup::CleanupSettings;
pub(crate) use cleanup::vector::{Vector, greater, lesser};
pub(crate) use feet::{Feet, FootSet, MOST_FEET, Pose};
pub use footing::{Foot, Support, Water};
pub use frame::Frame;
pub(crate) use micros::{Micros, Order};
pub(crate) use motion::{Motion, QuietKey, at_least, at_most, length};
pub use surface::{InvalidSurface, Surface};
pub use surroundings::Surroundings;
pub(crate) use tracker::{Tick, Tracker, TrackerSettings};
pub use validation::InvalidFrame;
pub(crate) use validation::LARGEST_VALUE;
pub use world::{Axis, World};
