//! Reads a skeleton as it was bound to its mesh, so that the pose of the moment does not matter.

use std::collections::HashMap;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Mat4, Vec3};
use bevy_mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};

use super::guess::{Joint, find_legs};
use super::limbs::{Limb, Limbs};
use crate::space::Poses;

#[derive(SystemParam)]
pub(crate) struct Skins<'w, 's> {
    pub changed: Query<'w, 's, Entity, Changed<SkinnedMesh>>,
    skins: Query<'w, 's, &'static SkinnedMesh>,
    bindings: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
    names: Query<'w, 's, &'static Name>,
}

impl Skins<'_, '_> {
    /// From the largest skin that has feet. `None` if there is no skin.
    pub fn guess(
        &self,
        character: Entity,
        parts: &[Entity],
        up: Vec3,
        poses: &Poses,
    ) -> Option<Limbs> {
        let mut skins: Vec<_> = self.skins.iter_many(parts).collect();
        skins.sort_by_key(|it| std::cmp::Reverse(it.joints.len()));
        skins.dedup_by_key(|it| &it.joints);
        let found = skins.iter().find_map(|skin| self.limbs_in(skin, character, up, poses));
        skins.first().map(|_| found.unwrap_or_default())
    }

    fn limbs_in(
        &self,
        skin: &SkinnedMesh,
        character: Entity,
        up: Vec3,
        poses: &Poses,
    ) -> Option<Limbs> {
        let bones = &skin.joints;
        let in_world = |bone| Some(poses.with_depth(bone)?.to_matrix());
        // From the space in which the mesh was bound, to each bone's own.
        let to_bones: Vec<Mat4> =
            match self.bindings.as_ref().and_then(|it| it.get(&skin.inverse_bindposes)) {
                Some(bindings) if bindings.len() == bones.len() => bindings.to_vec(),
                _ => bones
                    .iter()
                    .map(|&bone| Some(in_world(bone)?.inverse()))
                    .collect::<Option<_>>()?,
            };
        let indices: HashMap<_, _> = bones.iter().zip(0..).collect();
        let joint = |(&bone, to_bone): (&Entity, &Mat4)| Joint {
            name: self.names.get(bone).map_or("", Name::as_str),
            parent: poses.lineage(bone).skip(1).find_map(|it| indices.get(&it).copied()),
            place: to_bone.inverse().transform_point3(Vec3::ZERO),
        };
        let joints: Vec<_> = bones.iter().zip(&to_bones).map(joint).collect();

        // By the rotations alone, since a character may be spawned with no size. An animation tilts its root only a little.
        let root = joints.iter().position(|it| it.parent.is_none())?;
        let turned = poses.with_depth(bones[root])?.rotation
            * to_bones[root].to_scale_rotation_translation().1;
        let legs = find_legs(&joints, turned.inverse() * up)?;

        let limb = |&(foot, index): &(_, usize)| {
            Limb::new(foot, bones[index], to_bones[index].transform_vector3(legs.forward))
        };
        let hip = (
            bones[legs.hip],
            to_bones[legs.hip].transform_vector3(legs.forward * legs.length).length(),
        );
        // What the character holds up, such as a crossbow, has no feet.
        let (foot, body) = (poses.of(bones[legs.feet[0].1])?, poses.of(character)?);
        let length = hip.1 * poses.scale_of(hip.0)?;
        let is_held = (foot.translation - body.translation).dot(up) > 2.0 * length;
        (!is_held).then(|| Limbs {
            all: legs.feet.iter().map(limb).collect(),
            hip: Some(hip),
            ..Limbs::default()
        })
    }
}
