//! Which takes an event can play.

use super::Bank;
use crate::Event;

impl Bank {
    /// The takes among which this event chooses, as places in [`Bank::takes`].
    ///
    /// ```
    /// use footpace::bank::{Bank, TakeLabel};
    /// use footpace::{Event, EventKind, Surface};
    ///
    /// let step = TakeLabel::new(Surface::WOOD);
    /// let bank = Bank::builder().samples(step, &[0.5], 48_000);
    /// let bank = bank.samples(step.with_kind(EventKind::Landing), &[1.0], 48_000).build()?;
    /// assert!(bank.choices(&Event::new(0.0, EventKind::Impact)).eq([1]));
    /// # Ok::<(), footpace::bank::BankError>(())
    /// ```
    pub fn choices(&self, event: &Event) -> impl ExactSizeIterator<Item = usize> + use<'_> {
        self.takes_for(event).takes.iter().map(|&index| index as usize)
    }
}

/// For each take of the bank and then of each layer, whether an event that the rules can give would
/// play it. `also_named` are surfaces with no takes of their own that a game may ask for.
#[cfg(feature = "sound-files")]
pub(super) fn reached_takes(
    bank: &Bank,
    also_named: impl Iterator<Item = crate::Surface>,
) -> Vec<bool> {
    use std::collections::BTreeSet;

    use super::Condition;
    use crate::{EventKind, Foot, Gait, Surface};

    let layers = bank.layers().iter().flat_map(|layer| &layer.takes.labels).copied();
    let labels = bank.takes().map(|(label, ..)| label).chain(layers);
    let others = [Surface::WADE, Surface::named("any other surface")];
    let mut surfaces: BTreeSet<_> =
        labels.map(|l| l.surface).chain(also_named).chain(others).collect();
    // No game asks for `default` by name. It plays, if at all, for a surface that the bank lacks.
    surfaces.remove(&super::label::UNNAMED_SURFACE);

    let events = surfaces.iter().flat_map(|&surface| {
        let kinds = EventKind::ALL
            .iter()
            .filter(move |&&k| k != EventKind::Stroke || surface == Surface::WADE);
        kinds.map(move |&kind| Event::new(0.0, kind).with_surface(surface))
    });
    let events = events.flat_map(|event| Gait::ALL.iter().map(move |&gait| event.with_gait(gait)));
    let events = events.flat_map(|event| Foot::ALL.iter().map(move |&foot| event.with_foot(foot)));

    let mut is_reached = vec![false; bank.takes().len()];
    events.clone().flat_map(|event| bank.choices(&event)).for_each(|take| is_reached[take] = true);
    for layer in bank.layers() {
        let first = is_reached.len();
        is_reached.resize(first + layer.takes.labels.len(), false);
        let is_dry = |event: &Event| !event.surface.is_water();
        let events =
            events.clone().filter(|event| layer.condition() != Condition::Wet || is_dry(event));
        for &take in events.filter_map(|event| layer.takes_for(&event)).flat_map(|set| set.takes) {
            is_reached[first + take as usize] = true;
        }
    }
    is_reached
}
