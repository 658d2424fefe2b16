//! Every fallback, worked out in advance, so that the audio thread only has to index.

use std::collections::{BTreeMap, BTreeSet};

use super::TakeSet;
use super::fallback::{Groups, Parents, Request, lineage};
use crate::{Event, EventKind, Foot, Gait, Surface};

// Each in the order of its declaration, so that a discriminant is an index.
const KINDS: [EventKind; 5] =
    [EventKind::Step, EventKind::Late, EventKind::Landing, EventKind::Impact, EventKind::Jump];
const GAITS: [Gait; 4] = [Gait::Crouch, Gait::Walk, Gait::Run, Gait::Sprint];
const FEET: [Foot; 2] = [Foot::Left, Foot::Right];

/// The id of a set, by kind, gait, foot, and whether repeats are avoided.
type Row = [[[[u32; 2]; FEET.len()]; GAITS.len()]; KINDS.len()];

pub(super) struct Lookup {
    /// Sorted by surface.
    rows: Vec<(Surface, Row)>,
    default_row: Row,
    sets: Vec<Vec<u32>>,
}

impl Lookup {
    /// The default surface, or a parent of it, must have a take.
    pub fn new(groups: &Groups, parents: &Parents, default_surface: Surface) -> Self {
        let mut sets = Vec::new();
        let mut ids = BTreeMap::new();
        let mut id_of = |takes: Vec<u32>| {
            *ids.entry(takes).or_insert_with_key(|takes| {
                sets.push(takes.clone());
                sets.len() as u32 - 1
            })
        };
        let with_takes: BTreeSet<_> = groups.keys().map(|label| label.surface).collect();
        let mut row_of = |surface| -> Row {
            let surfaces: Vec<_> = lineage(parents, surface)
                .chain(lineage(parents, default_surface))
                .filter(|surface| with_takes.contains(surface))
                .collect();
            let mut cell = |request: Request| {
                [false, true].map(|avoid| id_of(request.resolve(groups, &surfaces, avoid)))
            };
            KINDS.map(|kind| GAITS.map(|gait| FEET.map(|foot| cell(Request { kind, gait, foot }))))
        };
        let known: BTreeSet<_> = with_takes.iter().chain(parents.keys()).copied().collect();
        let rows = known.into_iter().map(|surface| (surface, row_of(surface))).collect();
        let default_row = row_of(default_surface);
        Self { rows, default_row, sets }
    }

    pub fn takes_for(&self, event: &Event, avoid_repeats: bool) -> TakeSet<'_> {
        let row = match self.rows.binary_search_by(|(surface, _)| surface.cmp(&event.surface)) {
            Ok(index) => &self.rows[index].1,
            Err(_) => &self.default_row,
        };
        let ids = row[event.kind as usize][event.gait as usize][event.foot as usize];
        let id = ids[usize::from(avoid_repeats)];
        TakeSet { id, takes: &self.sets[id as usize] }
    }
}
