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

    /// For each take, whether any event of these kinds that the rules can give would play it.
    #[cfg(feature = "sound-files")]
    pub(super) fn reachable_takes(&self, kinds: &[crate::EventKind]) -> Vec<bool> {
        use crate::{EventKind, Foot, Gait, Surface};

        // No game asks for `default` by name. It plays, if at all, for a surface that the bank lacks.
        let named = self.takes().map(|(label, ..)| label.surface);
        let named = named.filter(|&surface| surface != super::builder::UNNAMED_SURFACE);
        let surfaces: std::collections::BTreeSet<_> =
            named.chain([Surface::WADE, Surface::named("any other surface")]).collect();
        let mut is_reached = vec![false; self.takes().len()];
        for surface in surfaces {
            for &kind in
                kinds.iter().filter(|&&k| k != EventKind::Stroke || surface == Surface::WADE)
            {
                let event = Event::new(0.0, kind).with_surface(surface);
                let events = Gait::ALL.iter().map(|&gait| event.with_gait(gait));
                let events =
                    events.flat_map(|e| Foot::ALL.iter().map(move |&foot| e.with_foot(foot)));
                events
                    .flat_map(|event| self.choices(&event))
                    .for_each(|take| is_reached[take] = true);
            }
        }
        is_reached
    }
}
