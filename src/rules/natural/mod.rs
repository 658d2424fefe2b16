//! The rules of the `natural` preset. `docs/natural.md` states them; each has a file here.
//!
//! A game that sends only a transform often moves it at another rate than its frames, so each
//! height is up to a frame older than it seems. The speed of such a fall is measured for as long as
//! it takes to tell gravity from that error.

mod contact;
mod context;
pub(crate) mod flight;
pub(crate) mod kick;
pub(crate) mod machine;
pub(crate) mod plants;
pub(crate) mod scuff;
pub(crate) mod sounds;
pub(crate) mod speedometer;
pub(crate) mod stepping;
mod strides;
pub(crate) mod underfoot;
pub(crate) mod vertical;

pub(super) use context::Context;
pub(crate) use machine::Natural;
