//! Walls and doors from meshes.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_mesh::{Indices, Mesh, Mesh3d};
use footpace::level::Geometry;

use super::pieces::{Gathering, Outline, any_mark};
use crate::mistakes::FootstepMistakes;
use crate::order::LevelStage;

pub(super) fn build(app: &mut App) {
    let is_wanted = resource_exists::<Assets<Mesh>>.and_then(any_mark);
    app.add_systems(PostUpdate, find.run_if(is_wanted).in_set(LevelStage::Gather));
}

/// Each mesh's outline, which all entities that have it share.
type Outlines = HashMap<AssetId<Mesh>, Outline>;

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
            if let Entry::Vacant(new) = outlines.entry(id) {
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
    let trace = move |geometry: &mut Geometry, surface| {
        bare.triangles()
            .into_iter()
            .flatten()
            .for_each(|it| geometry.add_triangle(it.vertices, surface));
    };
    Some(Outline { version, is_scaled: false, trace: Arc::new(trace) })
}
