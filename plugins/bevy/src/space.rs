//! Where entities are, in the game's units.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Quat, Vec2, Vec3, Vec3Swizzles};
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

    pub fn is_top_down(&self) -> bool {
        self.is_flat && self.up() == Vec3::Z
    }

    #[inline]
    pub fn flatten(&self, point: Vec3) -> Vec3 {
        if self.is_flat { point.with_z(0.0) } else { point }
    }

    /// Without its part along the way up.
    pub fn level(&self, way: Vec3) -> Vec3 {
        way.reject_from_normalized(self.up())
    }

    pub fn on_a_map(&self, point: Vec3) -> Vec2 {
        if self.is_flat || self.up() == Vec3::Z { point.xy() } else { point.xz() }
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
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Poses<'_, '_> {
    pub fn of(&self, entity: Entity) -> Option<Transform> {
        self.nodes.get(entity).ok().map(|(own, parent)| self.in_world(own, parent))
    }

    /// The largest along any axis.
    pub fn scale_of(&self, entity: Entity) -> Option<f32> {
        Some(self.of(entity)?.scale.abs().max_element())
    }

    /// With the Z that orders a 2D game's sprites.
    pub fn with_depth(&self, entity: Entity) -> Option<Transform> {
        self.nodes.get(entity).ok().map(|(own, parent)| self.under_ancestors(own, parent))
    }

    #[inline]
    pub fn in_world(&self, own: &Transform, parent: Option<&ChildOf>) -> Transform {
        let pose = self.under_ancestors(own, parent);
        pose.with_translation(self.space.flatten(pose.translation))
    }

    #[inline]
    fn under_ancestors(&self, own: &Transform, parent: Option<&ChildOf>) -> Transform {
        let (mut pose, mut parent) = (*own, parent.map(ChildOf::parent));
        while let Some((outer, next)) = parent.and_then(|parent| self.nodes.get(parent).ok()) {
            (pose, parent) = (*outer * pose, next.map(ChildOf::parent));
        }
        pose
    }

    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        lineage(entity, &self.parents)
    }
}

/// The entity, and then its ancestors.
pub(crate) fn lineage(entity: Entity, parents: &Query<&ChildOf>) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&entity| Some(parents.get(entity).ok()?.parent()))
}
