//! rapier's fixed colliders, as walls.

use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use super::bevy_rapier::prelude::{
    Collider, ColliderDisabled, KinematicCharacterController, RigidBody, Sensor,
};
use super::outline::trace;
use crate::level::{AllColliders, Gathering, Outline, gather_colliders, watch};

pub(in crate::physics) fn add_walls(app: &mut App) {
    watch::<(RigidBody, Sensor, ColliderDisabled)>(app);
    gather_colliders(app, find);
}

fn find(
    mut gathering: Gathering<Collider>,
    all: Option<Res<AllColliders>>,
    // A character controller needs no body to move.
    solids: Query<
        &Collider,
        (Without<Sensor>, Without<ColliderDisabled>, Without<KinematicCharacterController>),
    >,
    (bodies, changed): (Query<&RigidBody>, Query<Entity, Changed<RigidBody>>),
) {
    gathering.run(
        changed,
        |lineage, is_marked| {
            (is_marked || all.is_some())
                && bodies.iter_many(lineage).next().is_none_or(|it| *it == RigidBody::Fixed)
        },
        |entity, _| {
            let shape = solids.get(entity).ok()?.raw.clone();
            let version = Arc::as_ptr(&shape.0).addr();
            let trace = move |to: &mut _, surface| trace(&*shape, &Default::default(), to, surface);
            Some(Outline { version, is_scaled: true, trace: Arc::new(trace) })
        },
    );
}
