//! What a physics engine knows of each character's motion and of the ground under it.
//!
//! The 2D and the 3D crate of an engine have the same names, so each engine's adapter is compiled for both.
#![allow(clippy::duplicate_mod)]

#[cfg(feature = "avian2d")]
#[path = "avian/flat.rs"]
mod avian2d;
#[cfg(feature = "avian3d")]
#[path = "avian/solid.rs"]
mod avian3d;
mod body;
mod flight;
mod ground;
mod interface;
mod look;
mod occlusion;
#[cfg(any(feature = "avian2d", feature = "avian3d", feature = "rapier2d", feature = "rapier3d"))]
mod parts;
#[cfg(feature = "rapier2d")]
#[path = "rapier/flat.rs"]
mod rapier2d;
#[cfg(feature = "rapier3d")]
#[path = "rapier/solid.rs"]
mod rapier3d;
mod rays;
mod sense;
mod senses;
mod sensors;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{StaticSystemParam, SystemParam};
pub use interface::{FootstepPhysics, PhysicsBody, PhysicsHit};
pub use rays::OcclusionRays;
pub(crate) use senses::Senses;

use crate::level::AllColliders;
use crate::mistakes::FootstepMistakes;
use crate::motion::Turnout;
use crate::order::Stage;

/// Each does nothing in an app that lacks its engine's plugin.
pub(crate) const BUILT_IN: &[fn(&mut App)] = &[
    #[cfg(feature = "avian3d")]
    add::<avian3d::Avian>,
    #[cfg(feature = "avian2d")]
    add::<avian2d::Avian>,
    #[cfg(feature = "rapier3d")]
    add::<rapier3d::Rapier>,
    #[cfg(feature = "rapier2d")]
    add::<rapier2d::Rapier>,
];

/// Each makes walls of one engine's static colliders.
const WALLS: &[fn(&mut App)] = &[
    #[cfg(feature = "avian3d")]
    avian3d::add_walls,
    #[cfg(feature = "avian2d")]
    avian2d::add_walls,
    #[cfg(feature = "rapier3d")]
    rapier3d::add_walls,
    #[cfg(feature = "rapier2d")]
    rapier2d::add_walls,
];

pub(crate) fn add_walls(app: &mut App, from_all_colliders: bool) {
    WALLS.iter().for_each(|add| add(app));
    if from_all_colliders && !WALLS.is_empty() {
        app.insert_resource(AllColliders);
    } else if from_all_colliders {
        app.world_mut().resource_mut::<FootstepMistakes>().name("no colliders", || {
            "walls_from_colliders finds no walls: turn on the feature for avian or rapier".into()
        });
    }
}

pub(crate) fn add<P>(app: &mut App)
where
    P: for<'w, 's> SystemParam<Item<'w, 's>: FootstepPhysics> + 'static,
{
    let sense = || {
        let sense = |it: StaticSystemParam<P>, mut sensing: sense::Sensing| sensing.run(&*it);
        sense.run_if(|turnout: Res<Turnout>| turnout.anyone).in_set(Stage::Sense)
    };
    let occlude = |it: StaticSystemParam<P>, mut rays: occlusion::Occluding| rays.run(&*it);
    let occlude = occlude.run_if(resource_exists::<OcclusionRays>).in_set(Stage::Watch);
    let place = || sense::place::<P>.in_set(Stage::Place);
    app.add_systems(RunFixedMainLoop, place())
        .add_systems(FixedLast, (place(), sense()))
        .add_systems(PostUpdate, (place(), sense(), occlude));
}
