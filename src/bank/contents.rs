use std::fmt;
use std::sync::Arc;

use super::lookup::{Lookup, TakeSet};
use super::{Take, TakeLabel, Variation};
use crate::{Event, Surface};

/// Takes ready to play. It is never empty, and a clone shares the samples.
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// use footpace::Engine;
/// use footpace::bank::{Bank, Variation};
///
/// let heavy = Bank::builtin().with_variation(Variation::default().with_pitch_semitones(-3.0, -1.0)?);
/// let (steps, processor) = Engine::builder().bank(heavy).build()?;
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    pub(super) fn new(
        takes: Vec<Take>,
        labels: Vec<TakeLabel>,
        lookup: Lookup,
        default_surface: Surface,
    ) -> Self {
        let lengths_s = takes.iter().map(|take| take.len() as f32 / take.rate_hz() as f32);
        let longest_take_s = lengths_s.fold(0.0, f32::max);
        let contents = Contents { takes, labels, lookup, default_surface, longest_take_s };
        Self { contents: Arc::new(contents), variation: Variation::default() }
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
