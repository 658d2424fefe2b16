//! The order in which takes stand in for each other, as the module's documentation states it.

use std::collections::BTreeMap;

use super::TakeLabel;
use super::label::UNNAMED_SURFACE;
use super::limits::MAX_TAKES_IN_SET;
use crate::{EventKind, Foot, Gait, Surface};

/// The indices of the takes that have each label.
pub(super) type Groups = BTreeMap<TakeLabel, Vec<u32>>;
pub(super) type Parents = BTreeMap<Surface, Surface>;
/// One surface's groups, by kind and gait and then by foot, so that a miss costs one search.
pub(super) type SurfaceGroups<'a> =
    BTreeMap<(EventKind, Option<Gait>), BTreeMap<Option<Foot>, &'a Vec<u32>>>;

/// The order in which takes stand in for any event, when nothing suits.
const LAST_RESORT: [EventKind; EventKind::ALL.len()] = {
    use EventKind::*;
    [Step, Late, Landing, Jump, Impact, Scuff, Stroke]
};

pub(super) fn by_surface(groups: &Groups) -> BTreeMap<Surface, SurfaceGroups<'_>> {
    let mut surfaces = BTreeMap::<_, SurfaceGroups>::new();
    for (&TakeLabel { surface, kind, gait, foot }, takes) in groups {
        surfaces.entry(surface).or_default().entry((kind, gait)).or_default().insert(foot, takes);
    }
    // With no steps beside them, takes that name no surface are no one floor's.
    let for_all = surfaces.get(&UNNAMED_SURFACE).filter(|it| !has(it, EventKind::Step)).cloned();
    for own in surfaces.values_mut().filter(|own| has(own, EventKind::Step)) {
        let lacked = for_all.iter().flatten().filter(|&(&(kind, _), _)| !has(own, kind));
        own.extend(lacked.map(|(&key, feet)| (key, feet.clone())).collect::<Vec<_>>());
    }
    surfaces
}

fn has(groups: &SurfaceGroups, kind: EventKind) -> bool {
    groups.keys().any(|&(other, _)| other == kind)
}

/// The surface, its parent, and so on up. It ends even if the parents form a loop.
pub(super) fn lineage(parents: &Parents, surface: Surface) -> impl Iterator<Item = Surface> {
    std::iter::successors(Some(surface), |surface| parents.get(surface).copied())
        .take(parents.len() + 1)
}

/// How near a bank comes to what an event asks. The lesser is the nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fit {
    /// Nothing of a suitable kind.
    is_last_resort: bool,
    /// Neither the surface nor a parent has any, so the default surface plays.
    pub(super) is_stand_in: bool,
    /// How many better kinds it lacks.
    kinds_lacked: u8,
}

impl Fit {
    pub(super) const EXACT: Self =
        Self { is_last_resort: false, is_stand_in: false, kinds_lacked: 0 };

    /// The first `own` of `surfaces` are the surface and its parents.
    pub(super) fn of(kind: EventKind, surfaces: &[&SurfaceGroups], own: usize) -> Self {
        let found = surfaces.iter().enumerate().find_map(|(index, surface)| {
            let lacked = suitable_kinds(kind).iter().position(|&kind| has(surface, kind))?;
            // A late step is a step, to the ear.
            let kinds_lacked = if kind == EventKind::Late { 0 } else { lacked as u8 };
            Some(Self { is_last_resort: false, is_stand_in: index >= own, kinds_lacked })
        });
        found.unwrap_or(Self { is_last_resort: true, is_stand_in: true, kinds_lacked: 0 })
    }

    /// As it is for a default surface that is meant for all others.
    pub(super) fn on_any_surface(self) -> Self {
        Self { is_stand_in: self.is_last_resort, ..self }
    }

    /// Whether the takes are for this surface, and of a kind that suits.
    pub fn suits(self) -> bool {
        !self.is_stand_in
    }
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
    pub fn resolve(self, surfaces: &[&SurfaceGroups], avoid_repeats: bool) -> Vec<u32> {
        let suitable = surfaces.iter().find_map(|&surface| {
            let mut sets = self.sets(surface, suitable_kinds(self.kind));
            let mut takes = sets.next()?.clone();
            if avoid_repeats && self.would_repeat(&takes, surface) {
                takes.extend(sets.next().into_iter().flatten().take(MAX_TAKES_IN_SET - 1));
            }
            Some(takes)
        });
        let last_resort =
            || surfaces.iter().find_map(|surface| self.sets(surface, &LAST_RESORT).next()).cloned();
        suitable.or_else(last_resort).unwrap_or_default()
    }

    /// Steps follow each other, on alternate feet. A lone landing or jump is left as it is: shared
    /// with the steps, it would hardly ever play.
    fn would_repeat(self, takes: &[u32], surface: &SurfaceGroups) -> bool {
        let next = Self { foot: self.foot.other(), ..self };
        takes.len() == 1
            && self.kind.alternates()
            && next.sets(surface, suitable_kinds(self.kind)).next().is_some_and(|n| n == takes)
    }

    /// The surface's takes of these kinds, best first.
    fn sets<'a>(
        self,
        surface: &SurfaceGroups<'a>,
        kinds: &[EventKind],
    ) -> impl Iterator<Item = &'a Vec<u32>> {
        kinds.iter().flat_map(move |&kind| {
            let needs_weight = kind == EventKind::Step && self.kind.is_heavy();
            let gaits = nearest_gaits(if needs_weight { Gait::Sprint } else { self.gait });
            gaits.into_iter().filter_map(move |gait| {
                let feet = surface.get(&(kind, gait))?;
                let (own, other) = (self.foot, self.foot.other());
                let nearest = if own.is_one_of_many() { own.of_pair(own.is_hind()) } else { own };
                let best = [Some(own), Some(nearest), Some(other.other()), None, Some(other)];
                best.iter().find_map(|foot| feet.get(foot)).or(feet.values().next()).copied()
            })
        })
    }
}

/// The kinds of take that suit this kind of event, best first.
fn suitable_kinds(kind: EventKind) -> &'static [EventKind] {
    use EventKind::*;
    match kind {
        Step => &[Step],
        Late => &[Late, Step],
        Landing => &[Landing, Step],
        Jump => &[Jump, Step],
        Impact => &[Impact, Landing, Step],
        Scuff => &[Scuff, Step],
        Stroke => &[Stroke, Step],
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
