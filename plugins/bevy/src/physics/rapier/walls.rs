//! rapier's fixed colliders, as walls.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use super::bevy_rapier::prelude::{
    Collider, ColliderDisabled, KinematicCharacterController, RigidBody, Sensor,
};
use super::outline::trace;
use crate::level::{Gathering, gather_colliders, watch};

pub(in crate::physics) fn add_walls(app: &mut App) {
    watch::<(RigidBody, Sensor, ColliderDisabled)>(app);
    gather_colliders(app, find);
}

fn find(
    mut gathering: Gathering<Collider>,
    // A character controller needs no body to move.
    solids: Query<
        &Collider,
        (Without<Sensor>, Without<ColliderDisabled>, Without<KinematicCharacterController>),
    >,
    (bodies, changed): (Query<&RigidBody>, Query<Entity, Changed<RigidBody>>),
) {
    gathering.run_on_colliders(
        changed,
        |lineage| bodies.iter_many(lineage).next().is_none_or(|it| *it == RigidBody::Fixed),
        |entity| Some(solids.get(entity).ok()?.raw.0.clone()),
        |shape, to, surface| trace(shape, &Default::default(), to, surface),
    );
}
