//! The takes of a bank or of a layer, which their clones share.

use super::fallback::Fit;
use super::lookup::{Lookup, TakeSet};
use super::{Take, TakeLabel};
use crate::{Event, Surface};

pub(super) struct Takes {
    pub takes: Vec<Take>,
    pub labels: Vec<TakeLabel>,
    pub lookup: Lookup,
    /// The highest [`Take::audible_rate_hz`].
    pub rate_hz: u32,
    pub default_surface: Surface,
    /// The default surface was chosen, so it is meant for all that is lacking.
    pub is_whole: bool,
    /// It is no real surface, so its takes suit any.
    pub is_for_any_surface: bool,
}

impl Takes {
    pub fn for_event(&self, event: &Event, avoid_repeats: bool) -> TakeSet<'_> {
        let set = self.lookup.takes_for(event, avoid_repeats);
        let is_for_any = self.is_whole || self.is_for_any_surface;
        TakeSet { fit: if is_for_any { Fit::on_any_surface(set.fit) } else { set.fit }, ..set }
    }

    pub fn size_bytes(&self) -> usize {
        self.takes.iter().map(Take::size_bytes).sum()
    }

    pub fn longest_s(&self) -> f32 {
        self.takes.iter().map(|take| take.len() as f32 / take.rate_hz() as f32).fold(0.0, f32::max)
    }
}

impl std::fmt::Debug for Takes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.takes.len().fmt(f)
    }
}
