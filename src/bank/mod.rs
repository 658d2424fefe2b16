//! The sounds: takes for each surface, and how they vary.
//!
//! A [`Bank`] is the built-in one, a folder of sound files, or raw samples through a
//! [`BankBuilder`]. Whatever it holds, every event on every surface sounds.
//!
//! # What plays
//!
//! 1. **Kind.** An impact falls back to a landing, and a landing to the heaviest step there is,
//!    starting from a sprint. A jump and a late step fall back to a step.
//! 2. **Gait.** The event's own, then the nearest; "any" is a take with no gait.
//!    - sprint: sprint, run, any, walk, crouch
//!    - run: run, any, walk, sprint, crouch
//!    - walk: walk, any, run, crouch, sprint
//!    - crouch: crouch, walk, any, run, sprint
//! 3. **Foot.** The event's own, then takes with no foot, then the other foot's.
//! 4. **Surface.** If none of those exists: the surface's parent, and so on up, then the bank's
//!    default surface.
//!
//! While takes are shuffled, a gait with only one step take shares the next gait's, so that a
//! character need not repeat itself.

#[cfg(feature = "sound-files")]
mod audio;
mod builder;
#[cfg(feature = "builtin-sounds")]
mod builtin;
mod error;
mod fallback;
mod label;
mod limits;
#[cfg(feature = "sound-files")]
mod load;
mod lookup;
#[cfg(feature = "sound-files")]
mod naming;
mod take;
#[cfg(test)]
mod tests;
mod variation;

use std::fmt;
use std::sync::Arc;

pub use builder::BankBuilder;
pub use error::BankError;
pub use label::TakeLabel;
#[cfg(feature = "sound-files")]
pub use load::{LoadOptions, LoadReport, LoadedFile, SkippedFile};
use lookup::{Lookup, TakeSet};
pub(crate) use take::Take;
pub use variation::Variation;

use crate::{Event, Surface};

/// Takes ready to play. It is never empty, and a clone shares the samples.
#[derive(Clone)]
pub struct Bank {
    contents: Arc<Contents>,
    variation: Variation,
}

struct Contents {
    takes: Vec<Take>,
    labels: Vec<TakeLabel>,
    lookup: Lookup,
    default_surface: Surface,
    longest_take_s: f32,
}

impl Bank {
    /// Starts a bank of raw samples.
    pub fn builder() -> BankBuilder {
        BankBuilder::default()
    }

    /// How takes vary from step to step.
    pub fn variation(&self) -> Variation {
        self.variation
    }

    /// The same takes with another variation.
    #[must_use]
    pub fn with_variation(self, variation: Variation) -> Self {
        Self { variation, ..self }
    }

    /// The surface that stands in for those with no takes and no parent.
    pub fn default_surface(&self) -> Surface {
        self.contents.default_surface
    }

    /// Every take's label, mono samples and sample rate in Hz, in the order they were added.
    pub fn takes(&self) -> impl ExactSizeIterator<Item = (TakeLabel, &[f32], u32)> {
        let Contents { labels, takes, .. } = &*self.contents;
        labels.iter().zip(takes).map(|(label, take)| (*label, take.samples(), take.rate_hz()))
    }

    /// The memory that the samples occupy.
    pub fn size_bytes(&self) -> usize {
        self.contents.takes.iter().map(|take| size_of_val(take.padded())).sum()
    }

    /// Real-time safe: every fallback was resolved when the bank was built.
    pub(crate) fn takes_for(&self, event: &Event) -> TakeSet<'_> {
        self.contents.lookup.takes_for(event, self.variation.shuffle())
    }

    pub(crate) fn take(&self, index: u32) -> Option<&Take> {
        self.contents.takes.get(index as usize)
    }

    #[cfg_attr(not(feature = "offline"), allow(dead_code, reason = "only a capture runs up"))]
    pub(crate) fn longest_take_s(&self) -> f32 {
        self.contents.longest_take_s
    }
}

impl fmt::Debug for Bank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bank")
            .field("takes", &self.contents.takes.len())
            .field("default_surface", &self.default_surface())
            .field("variation", &self.variation)
            .finish_non_exhaustive()
    }
}
