//! Walls and doors from meshes.

use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_mesh::{Indices, Mesh, Mesh3d};

use super::marks::{FootstepDoor, FootstepWalls};
use super::pieces::{Gathering, Outline, gather};
use crate::mistakes::FootstepMistakes;

pub(super) fn build(app: &mut App) {
    // It runs once more after the last mark has gone.
    let is_wanted = |marks: Query<(), Or<(With<FootstepWalls>, With<FootstepDoor>)>>,
                     mut had_any: Local<bool>| {
        std::mem::replace(&mut *had_any, !marks.is_empty()) || *had_any
    };
    gather(app, find.run_if(resource_exists::<Assets<Mesh>>.and_then(is_wanted)));
}

/// Each mesh's outline, which all entities that have it share.
type Outlines = std::collections::HashMap<AssetId<Mesh>, Outline>;

fn find(
    mut gathering: Gathering<Mesh3d>,
    (meshes, mut news): (Res<Assets<Mesh>>, MessageReader<AssetEvent<Mesh>>),
    users: Query<(Entity, &Mesh3d)>,
    (mut outlines, mut versions): (Local<Outlines>, Local<usize>),
) {
    let mut changed = Vec::new();
    for event in news.read() {
        match *event {
            AssetEvent::Added { id } if !outlines.contains_key(&id) => changed.push(id),
            AssetEvent::Modified { id } | AssetEvent::Unused { id } => {
                changed.extend(outlines.remove(&id).map(|_| id))
            }
            _ => {}
        }
    }
    let users_of_changed = users.iter().take_while(|_| !changed.is_empty());
    let also = users_of_changed.filter(|it| changed.contains(&it.1.id())).map(|it| it.0);
    gathering.run(
        also,
        |_, is_marked| is_marked,
        |entity, mistakes| {
            let id = users.get(entity).ok()?.1.id();
            if let std::collections::hash_map::Entry::Vacant(new) = outlines.entry(id) {
                *versions += 1;
                new.insert(outline(meshes.get(id)?, *versions, entity, mistakes)?);
            }
            outlines.get(&id).cloned()
        },
    );
}

fn outline(
    mesh: &Mesh,
    version: usize,
    entity: Entity,
    mistakes: &mut FootstepMistakes,
) -> Option<Outline> {
    let mut bare = Mesh::new(mesh.primitive_topology(), Default::default());
    let (Ok(positions), Ok(indices)) =
        (mesh.try_attribute(Mesh::ATTRIBUTE_POSITION), mesh.try_indices_option())
    else {
        mistakes.name("unread mesh", || {
            format!("{entity} is left out of the level, since its mesh has no positions in RenderAssetUsages::MAIN_WORLD")
        });
        return None;
    };
    bare.insert_indices(
        indices.cloned().unwrap_or_else(|| Indices::U32((0..positions.len() as u32).collect())),
    );
    bare.insert_attribute(Mesh::ATTRIBUTE_POSITION, positions.clone());
    let trace = move |geometry: &mut footpace::level::Geometry, surface| {
        bare.triangles()
            .into_iter()
            .flatten()
            .for_each(|it| geometry.add_triangle(it.vertices, surface));
    };
    Some(Outline { version, is_scaled: false, trace: Arc::new(trace) })
}
