//! Walls, doors and rooms: the game's colliders or meshes as a level, and the guards who hear through it.

mod building;
mod doors;
mod floors;
mod guards;
mod marks;
#[cfg(feature = "meshes")]
mod meshes;
#[allow(dead_code, reason = "a build may have neither meshes nor physics")]
mod pieces;
mod state;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub(crate) use floors::name_floors;
pub use guards::{HeardFootstep, HearsFootsteps};
pub use marks::{FootstepDoor, FootstepWalls, NotAWall};
#[allow(unused_imports, reason = "by which engines are built")]
pub(crate) use pieces::{AllColliders, Gathering, gather_colliders, watch};
pub use state::FootstepLevel;

use crate::footing::FootstepSurface;
use crate::order::{FootpaceSystems, LevelStage, Stage};

pub(crate) fn build(app: &mut App) {
    app.init_resource::<FootstepLevel>()
        .init_resource::<building::Site>()
        .init_resource::<pieces::Pieces>()
        .init_resource::<pieces::Stale>()
        .init_resource::<guards::Backlog>()
        .add_message::<HeardFootstep>()
        .register_type::<FootstepDoor>()
        .register_type::<FootstepWalls>()
        .register_type::<HearsFootsteps>()
        .register_type::<NotAWall>()
        .add_systems(PostUpdate, (building::build, doors::hang).chain().in_set(LevelStage::Build))
        .add_systems(FixedLast, guards::listen.after(Stage::Decide).in_set(FootpaceSystems::Step))
        .add_systems(PostUpdate, guards::listen.after(Stage::Decide).in_set(FootpaceSystems::Step));
    watch::<(FootstepDoor, FootstepWalls, NotAWall, FootstepSurface)>(app);
    #[cfg(feature = "meshes")]
    meshes::build(app);
}
