//! The level, as a game sees it.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use footpace::level::{Geometry, Level};

use crate::space::Space;

/// The game's walls and doors. It derefs to a [`Level`], which answers for any sound, such as a gunshot.
///
/// With no walls it is open ground.
#[derive(Debug, Resource)]
pub struct FootstepLevel {
    pub(super) level: Level,
    pub(super) is_building: bool,
    pub(super) has_walls: bool,
}

impl FootstepLevel {
    /// Whether another thread is still adding walls or taking them away, which a loading screen can wait for.
    pub fn is_building(&self) -> bool {
        self.is_building
    }

    /// Unless it is open ground.
    pub(crate) fn with_walls(&self) -> Option<&Level> {
        self.has_walls.then_some(&self.level)
    }
}

impl FromWorld for FootstepLevel {
    fn from_world(world: &mut World) -> Self {
        let level = Level::new(world.resource::<Space>().units, &Geometry::new());
        Self {
            level: level.expect("no triangles break no limit"),
            is_building: false,
            has_walls: false,
        }
    }
}

impl Deref for FootstepLevel {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}
