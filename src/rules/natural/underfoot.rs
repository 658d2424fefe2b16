//! The surface underfoot: one frame on an edge does not change it.

use super::Context;
use crate::movement::{Micros, Surface};
use crate::rules::Reason;
use crate::rules::decision_log::DecisionLog;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Underfoot {
    pub surface: Surface,
    /// Since when the frames have named another.
    pub other_since: Option<Micros>,
}

impl Underfoot {
    /// `at_once` is for a character who has just arrived on this ground.
    #[inline]
    pub(super) fn follow(&mut self, at_once: bool, context: &Context, log: &mut DecisionLog) {
        let Context { rules, body, now, named_surface, .. } = *context;
        if *named_surface == self.surface {
            return log.note(Reason::SurfaceEdge, self.other_since.take().is_some().into());
        }
        let since = *self.other_since.get_or_insert(now.time);
        if at_once
            || now.time - since >= Micros::from_ms(rules.surface_settle_ms() * body.time_scale)
        {
            *self = Self { surface: *named_surface, other_since: None };
        }
    }
}
