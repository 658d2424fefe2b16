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
    /// The game has named a surface, so a frame without one is a ray that missed.
    pub is_named: bool,
}

impl Underfoot {
    /// `at_once` is for a character who has just arrived on this ground.
    #[inline]
    pub(super) fn follow(&mut self, at_once: bool, context: &Context, log: &mut DecisionLog) {
        let Context { rules, body, now, named_surface, .. } = *context;
        self.is_named |= context.frame.names_surface();
        if *named_surface == self.surface {
            return log.note(Reason::SurfaceEdge, self.other_since.take().is_some().into());
        }
        let since = *self.other_since.get_or_insert(now.time);
        if at_once
            || now.time - since >= Micros::from_ms(rules.surface_settle_ms() * body.time_scale)
        {
            (self.surface, self.other_since) = (*named_surface, None);
        }
    }

    /// Whether the ray may yet find the ground that was reached at this time.
    pub(super) fn is_awaited(&self, since: Micros, context: &Context) -> bool {
        let Context { rules, frame, now, dt_s, .. } = *context;
        let settle_s = rules.surface_settle_ms() * 1e-3;
        let two_frames_s = (1.5 * dt_s).min(2.0 * settle_s);
        self.is_named
            && !frame.names_surface()
            && now.water.is_dry()
            && context.seconds_since(since) < (settle_s - dt_s).max(two_frames_s)
    }
}
