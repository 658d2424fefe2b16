//! The sounds: takes for each surface, and how they vary.
//!
//! A [`Bank`] is the built-in one, a folder of sound files, or raw samples through a
//! [`BankBuilder`]. Whatever it holds, every event on every surface sounds.
//!
//! # What plays
//!
//! 1. **Kind.** An impact falls back to a landing, and a landing to the heaviest step there is,
//!    starting from a sprint. A jump, a late step, a scuff and a stroke fall back to a step.
//! 2. **Gait.** The event's own, then the nearest; "any" is a take with no gait.
//!    - sprint: sprint, run, any, walk, crouch
//!    - run: run, any, walk, sprint, crouch
//!    - walk: walk, any, run, crouch, sprint
//!    - crouch: crouch, walk, any, run, sprint
//! 3. **Foot.** The event's own, then its side's, then takes with no foot, then the other side's.
//! 4. **Surface.** If none of those exists: the surface's parent, and so on up, then the bank's
//!    default surface. A surface whose name begins with `ladder`, and that the bank lacks, is `ladder`.
//!
//! If the surface `default` has no steps, its takes of other kinds count as those of each surface that
//! has none of the kind.
//!
//! While takes are shuffled, a gait with only one step take shares the next gait's, so that a
//! character need not repeat itself.

#[cfg(feature = "sound-files")]
mod audio;
mod builder;
#[cfg(feature = "builtin-sounds")]
mod builtin;
mod contents;
mod error;
mod fallback;
mod label;
mod layer;
mod limits;
#[cfg(feature = "sound-files")]
mod load;
mod lookup;
#[cfg(feature = "sound-files")]
mod naming;
mod reach;
mod take;
mod takes;
#[cfg(test)]
mod tests;
mod variation;

pub use builder::BankBuilder;
pub use contents::Bank;
pub use error::BankError;
pub use label::TakeLabel;
pub use layer::{Condition, Layer};
pub(crate) use limits::MAX_LAYERS;
#[cfg(feature = "sound-files")]
pub use load::{ListedTake, LoadOptions, LoadReport, LoadedFile, SkippedFile};
pub(crate) use lookup::TakeSet;
pub(crate) use take::Take;
pub use variation::Variation;
