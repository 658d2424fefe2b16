//! What avian3d knows of each character's motion and of the ground under it.

mod body;
mod flight;
mod ground;
mod occlusion;
mod sense;
mod surfaces;

use avian3d::collider_tree::ColliderTrees;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use occlusion::OcclusionRays;
pub use surfaces::SurfaceNames;

use crate::clock::EachTick;
use crate::plugin::FootpaceSystems;
use crate::{rules, stepping};

pub(crate) fn build(app: &mut App) {
    let has_physics = resource_exists::<ColliderTrees>;
    app.register_type::<OcclusionRays>()
        .register_type::<SurfaceNames>()
        .init_resource::<SurfaceNames>()
        .add_systems(
            FixedLast,
            (sense::equip, sense::sense)
                .chain()
                .run_if(has_physics)
                .after(rules::resolve)
                .before(stepping::step::<EachTick>)
                .in_set(FootpaceSystems::Step),
        )
        .add_systems(
            PostUpdate,
            occlusion::cast_rays
                .run_if(has_physics)
                .run_if(resource_exists::<OcclusionRays>)
                .after(FootpaceSystems::Step)
                .before(FootpaceSystems::Play),
        );
}
