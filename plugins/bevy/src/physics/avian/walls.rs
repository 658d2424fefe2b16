//! avian's static colliders, as walls.

use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use super::avian::prelude::*;
use super::outline::trace;
use crate::level::{AllColliders, Gathering, Outline, gather_colliders, watch};

pub(in crate::physics) fn add_walls(app: &mut App) {
    watch::<(RigidBody, Sensor, ColliderDisabled)>(app);
    gather_colliders(app, find);
}

fn find(
    mut gathering: Gathering<Collider>,
    all: Option<Res<AllColliders>>,
    solids: Query<&Collider, (Without<Sensor>, Without<ColliderDisabled>)>,
    bodies: Query<&RigidBody>,
) {
    gathering.run(
        [],
        |lineage, is_marked| {
            (is_marked || all.is_some())
                && bodies.iter_many(lineage).next().is_none_or(RigidBody::is_static)
        },
        |entity, _| {
            let shape = solids.get(entity).ok()?.shape_scaled().clone();
            let version = Arc::as_ptr(&shape.0).addr();
            let trace = move |to: &mut _, surface| trace(&*shape, &Default::default(), to, surface);
            Some(Outline { version, is_scaled: true, trace: Arc::new(trace) })
        },
    );
}
