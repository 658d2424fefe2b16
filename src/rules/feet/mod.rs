//! Finds where the feet come down, from their places alone. `docs/feet.md` states the rules.
//!
//! Places are relative to the body, so that feet may slide. Lengths are in legs, and times are
//! those of a person who moves as this body does.

pub(crate) mod course;
mod footfalls;
pub(crate) mod legs;
mod plane;
mod sight;
pub(crate) mod swing;
pub(crate) mod watch;

pub(super) use footfalls::{Footfall, Footfalls, Lead};
pub(super) use sight::Sight;
pub(crate) use watch::FootWatch;
