//! avian's static colliders, as walls.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use super::avian::prelude::*;
use super::outline::trace;
use crate::level::{Gathering, gather_colliders, watch};

pub(in crate::physics) fn add_walls(app: &mut App) {
    watch::<(RigidBody, Sensor, ColliderDisabled)>(app);
    gather_colliders(app, find);
}

fn find(
    mut gathering: Gathering<Collider>,
    solids: Query<&Collider, (Without<Sensor>, Without<ColliderDisabled>)>,
    bodies: Query<&RigidBody>,
) {
    gathering.run_on_colliders(
        [],
        |lineage| bodies.iter_many(lineage).next().is_none_or(RigidBody::is_static),
        |entity| Some(solids.get(entity).ok()?.shape_scaled().0.clone()),
        |shape, to, surface| trace(shape, &Default::default(), to, surface),
    );
}
