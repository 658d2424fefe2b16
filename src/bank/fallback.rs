//! The order in which takes stand in for each other, as the module's documentation states it.

use std::collections::BTreeMap;

use super::TakeLabel;
use super::limits::MAX_TAKES_IN_SET;
use crate::{EventKind, Foot, Gait, Surface};

/// The indices of the takes that have each label.
pub(super) type Groups = BTreeMap<TakeLabel, Vec<u32>>;
pub(super) type Parents = BTreeMap<Surface, Surface>;

/// The surface, its parent, and so on up. It ends even if the parents form a loop.
pub(super) fn lineage(parents: &Parents, surface: Surface) -> impl Iterator<Item = Surface> {
    std::iter::successors(Some(surface), |surface| parents.get(surface).copied())
        .take(parents.len() + 1)
}

/// What an event asks of a bank, apart from its surface.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub kind: EventKind,
    pub gait: Gait,
    pub foot: Foot,
}

impl Request {
    /// The takes to play, from the first of `surfaces` that has any to suit.
    pub fn resolve(self, groups: &Groups, surfaces: &[Surface], avoid_repeats: bool) -> Vec<u32> {
        let suitable = surfaces.iter().find_map(|&surface| {
            let mut sets = self.sets(groups, surface, stand_ins(self.kind).0);
            let mut takes = sets.next()?.clone();
            if avoid_repeats && self.would_repeat(&takes, groups, surface) {
                takes.extend(sets.next().into_iter().flatten().take(MAX_TAKES_IN_SET - 1));
            }
            Some(takes)
        });
        let last_resort = || {
            let mut kinds = EventKind::ALL.to_vec();
            kinds.sort_by_key(|&kind| stand_ins(kind).1);
            let first = |&surface| self.sets(groups, surface, &kinds).next();
            surfaces.iter().find_map(first).cloned()
        };
        suitable.or_else(last_resort).unwrap_or_default()
    }

    /// Steps follow each other, on alternate feet. A lone landing or jump is left as it is: shared
    /// with the steps, it would hardly ever play.
    fn would_repeat(self, takes: &[u32], groups: &Groups, surface: Surface) -> bool {
        let next = Self { foot: self.foot.other(), ..self };
        takes.len() == 1
            && self.kind.alternates()
            && next.sets(groups, surface, stand_ins(self.kind).0).next().is_some_and(|n| n == takes)
    }

    /// The surface's takes of these kinds, best first.
    fn sets<'a>(
        self,
        groups: &'a Groups,
        surface: Surface,
        kinds: &[EventKind],
    ) -> impl Iterator<Item = &'a Vec<u32>> {
        kinds.iter().flat_map(move |&kind| {
            let needs_weight = kind == EventKind::Step && self.kind.is_heavy();
            let gaits = nearest_gaits(if needs_weight { Gait::Sprint } else { self.gait });
            gaits.into_iter().filter_map(move |gait| {
                let (own, other) = (self.foot, self.foot.other());
                [Some(own), Some(other.other()), None, Some(other)]
                    .into_iter()
                    .chain(Foot::ALL.iter().copied().map(Some))
                    .find_map(|foot| groups.get(&TakeLabel { surface, kind, gait, foot }))
            })
        })
    }
}

/// The kinds of take that suit this kind of event, best first; and the place of its own takes
/// among those that stand in for any event, when nothing suits.
fn stand_ins(kind: EventKind) -> (&'static [EventKind], u8) {
    use EventKind::*;
    match kind {
        Step => (&[Step], 0),
        Late => (&[Late, Step], 1),
        Landing => (&[Landing, Step], 2),
        Jump => (&[Jump, Step], 3),
        Impact => (&[Impact, Landing, Step], 4),
        Scuff => (&[Scuff, Step], 5),
        Stroke => (&[Stroke, Step], 6),
    }
}

fn nearest_gaits(gait: Gait) -> [Option<Gait>; Gait::ALL.len() + 1] {
    let [crouch, walk, run, sprint] = [Gait::Crouch, Gait::Walk, Gait::Run, Gait::Sprint].map(Some);
    match gait {
        Gait::Crouch => [crouch, walk, None, run, sprint],
        Gait::Walk => [walk, None, run, crouch, sprint],
        Gait::Run => [run, None, walk, sprint, crouch],
        Gait::Sprint => [sprint, run, None, walk, crouch],
    }
}
