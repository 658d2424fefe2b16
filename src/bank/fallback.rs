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
            let mut sets = self.sets(groups, surface, self.suitable_kinds());
            let mut takes = sets.next()?.clone();
            if avoid_repeats && self.would_repeat(&takes, groups, surface) {
                takes.extend(sets.next().into_iter().flatten().take(MAX_TAKES_IN_SET - 1));
            }
            Some(takes)
        });
        let last_resort = || {
            use EventKind::{Impact, Jump, Landing, Late};
            let first =
                |&surface| self.sets(groups, surface, &[Late, Landing, Jump, Impact]).next();
            surfaces.iter().find_map(first).cloned()
        };
        suitable.or_else(last_resort).unwrap_or_default()
    }

    /// Steps follow each other, on alternate feet. A lone landing or jump is left as it is: shared
    /// with the steps, it would hardly ever play.
    fn would_repeat(self, takes: &[u32], groups: &Groups, surface: Surface) -> bool {
        let next = Self { foot: self.foot.other(), ..self };
        takes.len() == 1
            && matches!(self.kind, EventKind::Step | EventKind::Late)
            && next.sets(groups, surface, self.suitable_kinds()).next().is_some_and(|n| n == takes)
    }

    /// The surface's takes of these kinds, best first.
    fn sets<'a>(
        self,
        groups: &'a Groups,
        surface: Surface,
        kinds: &'static [EventKind],
    ) -> impl Iterator<Item = &'a Vec<u32>> {
        kinds.iter().flat_map(move |&kind| {
            let needs_weight = kind == EventKind::Step
                && matches!(self.kind, EventKind::Landing | EventKind::Impact);
            let gaits = nearest_gaits(if needs_weight { Gait::Sprint } else { self.gait });
            gaits.into_iter().filter_map(move |gait| {
                [Some(self.foot), None, Some(self.foot.other())]
                    .into_iter()
                    .find_map(|foot| groups.get(&TakeLabel { surface, kind, gait, foot }))
            })
        })
    }

    fn suitable_kinds(self) -> &'static [EventKind] {
        use EventKind::{Impact, Jump, Landing, Late, Step};
        match self.kind {
            Step => &[Step],
            Late => &[Late, Step],
            Landing => &[Landing, Step],
            Impact => &[Impact, Landing, Step],
            Jump => &[Jump, Step],
        }
    }
}

fn nearest_gaits(gait: Gait) -> [Option<Gait>; 5] {
    let [crouch, walk, run, sprint] = [Gait::Crouch, Gait::Walk, Gait::Run, Gait::Sprint].map(Some);
    match gait {
        Gait::Crouch => [crouch, walk, None, run, sprint],
        Gait::Walk => [walk, None, run, crouch, sprint],
        Gait::Run => [run, None, walk, sprint, crouch],
        Gait::Sprint => [sprint, run, None, walk, crouch],
    }
}
