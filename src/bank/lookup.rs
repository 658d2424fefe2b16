//! Every fallback, worked out in advance, so that the audio thread only has to index.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use super::fallback::{Fit, Groups, Parents, Request, by_surface, lineage};
use crate::{Event, EventKind, Foot, Gait, Surface};

/// The id of a set, by kind, gait, foot, and whether repeats are avoided. A variant's
/// discriminant is its place in `ALL`.
type Ids = [[[[u32; 2]; Foot::ALL.len()]; Gait::ALL.len()]; EventKind::ALL.len()];

struct Row {
    ids: Ids,
    fits: [Fit; EventKind::ALL.len()],
}

/// The takes among which one event chooses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TakeSet<'a> {
    /// The same for the same takes, within one bank.
    pub id: u32,
    /// Up to 256 indices for `Bank::take`. Only a bank of layers alone gives none.
    pub takes: &'a [u32],
    pub fit: Fit,
}

pub(super) struct Lookup {
    /// Sorted by surface.
    rows: Vec<(Surface, Row)>,
    default_row: Row,
    sets: Vec<Vec<u32>>,
}

impl Lookup {
    /// If there are takes, the default surface or a parent of it must have one.
    pub fn new(groups: &Groups, parents: &Parents, default_surface: Surface) -> Self {
        let mut sets = Vec::new();
        let mut ids = BTreeMap::new();
        let mut id_of = |takes: Vec<u32>| {
            *ids.entry(takes).or_insert_with_key(|takes| {
                sets.push(takes.clone());
                sets.len() as u32 - 1
            })
        };
        let with_takes = by_surface(groups);
        let groups_of = |surface| lineage(parents, surface).filter_map(|it| with_takes.get(&it));
        let mut row_of = |surface: Option<Surface>| {
            let mut surfaces: Vec<_> = surface.into_iter().flat_map(groups_of).collect();
            let own = surfaces.len();
            surfaces.extend(groups_of(default_surface));
            let mut cell = |kind: usize, gait: usize, foot: usize| {
                let (kind, gait, foot) = (EventKind::ALL[kind], Gait::ALL[gait], Foot::ALL[foot]);
                let request = Request { kind, gait, foot };
                [false, true].map(|avoid| id_of(request.resolve(&surfaces, avoid)))
            };
            Row {
                ids: from_fn(|kind| from_fn(|gait| from_fn(|foot| cell(kind, gait, foot)))),
                fits: from_fn(|kind| Fit::of(EventKind::ALL[kind], &surfaces, own)),
            }
        };
        let known: BTreeSet<_> = with_takes.keys().chain(parents.keys()).copied().collect();
        let rows = known.into_iter().map(|surface| (surface, row_of(Some(surface)))).collect();
        let default_row = row_of(None);
        Self { rows, default_row, sets }
    }

    pub fn takes_for(&self, event: &Event, avoid_repeats: bool) -> TakeSet<'_> {
        let find = |wanted| self.rows.binary_search_by(|(surface, _)| surface.cmp(wanted)).ok();
        let any_ladder = || event.surface.is_ladder().then(|| find(&Surface::LADDER))?;
        let row = find(&event.surface)
            .or_else(any_ladder)
            .map_or(&self.default_row, |it| &self.rows[it].1);
        let ids = row.ids[event.kind as usize][event.gait as usize][event.foot as usize];
        let id = ids[usize::from(avoid_repeats)];
        TakeSet { id, takes: &self.sets[id as usize], fit: row.fits[event.kind as usize] }
    }
}
