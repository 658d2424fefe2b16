//! Where entities are, in the game's units.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::*;
use footpace::Axis;

#[derive(Clone, Copy, Debug, Default, Resource)]
pub(crate) struct Space {
    pub units: footpace::World,
    /// In a 2D game Z only orders the sprites.
    pub is_flat: bool,
}

impl Space {
    pub fn up(&self) -> Vec3 {
        match self.units.up() {
            Axis::Z => Vec3::Z,
            Axis::NegativeY => Vec3::NEG_Y,
            _ => Vec3::Y,
        }
    }

    /// From no particular direction, since the rules read only how fast it changes.
    pub fn yaw_degrees(&self, rotation: Quat) -> f32 {
        let right = rotation * Vec3::X;
        bevy_math::ops::atan2(self.up().cross(Vec3::X).dot(right), right.x).to_degrees()
    }
}

/// `GlobalTransform` is a frame old in a fixed tick, and a server may never work it out.
#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's> {
    pub space: Res<'w, Space>,
    nodes: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
}

impl Poses<'_, '_> {
    #[cfg(any(feature = "sound", feature = "avian"))]
    pub fn of(&self, entity: Entity) -> Option<Transform> {
        self.nodes.get(entity).ok().map(|(own, parent)| self.in_world(own, parent))
    }

    #[inline]
    pub fn in_world(&self, own: &Transform, parent: Option<&ChildOf>) -> Transform {
        let (mut pose, mut parent) = (*own, parent.map(ChildOf::parent));
        while let Some((outer, next)) = parent.and_then(|parent| self.nodes.get(parent).ok()) {
            (pose, parent) = (*outer * pose, next.map(ChildOf::parent));
        }
        if self.space.is_flat {
            pose.translation.z = 0.0;
        }
        pose
    }
}

/// The entity, and then its ancestors.
pub(crate) fn lineage(entity: Entity, parents: &Query<&ChildOf>) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&entity| Some(parents.get(entity).ok()?.parent()))
}
