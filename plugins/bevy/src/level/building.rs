//! Builds the walls that have changed into the level, on another thread.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use bevy_ecs::prelude::*;
use footpace::level::{Geometry, Level, LevelError};

use super::pieces::{Key, Piece, Pieces, Stale};
use super::state::FootstepLevel;
use crate::mistakes::FootstepMistakes;
use crate::space::Space;

#[derive(Resource)]
pub(super) struct Site {
    /// The level without its doors.
    walls: Level,
    /// Each wall's number in it.
    parts: BTreeMap<Key, u64>,
    next_part: u64,
    under_way: Option<Arc<OnceLock<Built>>>,
}

struct Built {
    walls: Level,
    refused: Vec<(Entity, LevelError)>,
}

impl FromWorld for Site {
    fn from_world(world: &mut World) -> Self {
        let walls = world.resource::<FootstepLevel>().level.clone();
        Self { walls, parts: BTreeMap::new(), next_part: 0, under_way: None }
    }
}

pub(super) fn build(
    (mut site, mut level): (ResMut<Site>, ResMut<FootstepLevel>),
    (mut pieces, mut stale): (ResMut<Pieces>, ResMut<Stale>),
    space: Res<Space>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    stale.0.clear();
    if let Some(done) = site.under_way.take_if(|it| it.get().is_some())
        && let Some(Built { walls, refused }) = done.get()
    {
        site.walls = walls.clone();
        *level = FootstepLevel {
            level: walls.clone(),
            is_building: false,
            has_walls: !site.parts.is_empty(),
        };
        let Pieces { changed_doors, of_doors, .. } = &mut *pieces;
        changed_doors.extend(of_doors.iter().map(|&(door, _)| door));
        for (entity, cause) in refused {
            mistakes.name("bad wall", || format!("{entity} is left out of the level: {cause}"));
        }
    }
    if site.under_way.is_some() || pieces.changed_walls.is_empty() {
        return;
    }
    let changed = std::mem::take(&mut pieces.changed_walls).into_iter().map(|key| {
        let piece = pieces.all.get(&key).filter(|piece| piece.door.is_none()).cloned();
        site.next_part += 1;
        let part = site.parts.remove(&key).unwrap_or(site.next_part);
        site.parts.extend(piece.as_ref().map(|_| (key, part)));
        (key.0, part, piece)
    });
    let (changed, is_flat): (Vec<_>, _) = (changed.collect(), space.is_flat);
    let (walls, result) = (site.walls.clone(), site.under_way.insert(Arc::default()).clone());
    let work = move || _ = result.set(built(walls, &changed, is_flat));
    level.is_building = true;
    // The web has no threads.
    if cfg!(target_family = "wasm") { work() } else { drop(std::thread::spawn(work)) }
}

fn built(walls: Level, changed: &[(Entity, u64, Option<Piece>)], is_flat: bool) -> Built {
    let geometry =
        |piece: &Option<Piece>| piece.as_ref().map(|it| it.geometry(is_flat)).unwrap_or_default();
    let parts: Vec<_> =
        changed.iter().map(|(entity, part, piece)| (*entity, *part, geometry(piece))).collect();
    let mut built = Built { walls, refused: Vec::new() };
    built.add(&parts);
    built
}

impl Built {
    /// If they are refused together, it tries each half, so that one bad wall costs no other.
    fn add(&mut self, parts: &[(Entity, u64, Geometry)]) {
        match (
            self.walls.set_parts(parts.iter().map(|(_, part, geometry)| (*part, geometry))),
            parts,
        ) {
            (Ok(()), _) => {}
            (Err(cause), [(entity, ..)]) => self.refused.push((*entity, cause)),
            (Err(_), _) => parts.chunks(parts.len().div_ceil(2)).for_each(|half| self.add(half)),
        }
    }
}
