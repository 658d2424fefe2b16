//! Looks for a character's feet whenever its skeleton may have changed.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;

use super::limbs::{Limb, Limbs};
use super::marks::{FootBone, IgnoreSkeleton};
#[cfg(feature = "animation")]
use super::skin::Skins;
use crate::character::Footsteps;
use crate::footing::Footing;
use crate::space::Poses;

type Rebuilt = Or<(Added<Footsteps>, Changed<Children>, Added<IgnoreSkeleton>)>;

#[derive(SystemParam)]
pub(crate) struct Changes<'w, 's> {
    rebuilt: Query<'w, 's, Entity, (With<Footsteps>, Rebuilt)>,
    marked: Query<'w, 's, Entity, Changed<FootBone>>,
    unmarked: RemovedComponents<'w, 's, FootBone>,
    heeded: RemovedComponents<'w, 's, IgnoreSkeleton>,
}

#[derive(SystemParam)]
pub(crate) struct Bones<'w, 's> {
    poses: Poses<'w, 's>,
    characters: Query<'w, 's, (&'static Footing, Has<IgnoreSkeleton>), With<Footsteps>>,
    children: Query<'w, 's, &'static Children>,
    marks: Query<'w, 's, &'static FootBone>,
    #[cfg(feature = "animation")]
    skins: Skins<'w, 's>,
}

pub(crate) fn search(
    mut changes: Changes,
    bones: Bones,
    mut found: Query<(Entity, &mut Limbs)>,
    mut commands: Commands,
) {
    let changed = changes.rebuilt.iter().chain(&changes.marked);
    let changed = changed.chain(changes.unmarked.read()).chain(changes.heeded.read());
    #[cfg(feature = "animation")]
    let changed = changed.chain(&bones.skins.changed);
    let owner = |it| bones.poses.lineage(it).find(|&it| bones.characters.contains(it));
    let mut stale: Vec<_> = changed.filter_map(owner).collect();
    let is_lost = |(entity, limbs): &(Entity, &Limbs)| {
        limbs.all.first().is_some_and(|it| owner(it.bone) != Some(*entity))
    };
    stale.extend(found.iter().filter(is_lost).map(|it| it.0));
    stale.sort_unstable();
    stale.dedup();
    for entity in stale {
        let bones_of =
            |limbs: &Limbs| limbs.all.iter().map(|it| (it.foot, it.bone)).collect::<Vec<_>>();
        match (bones.limbs_of(entity), found.get_mut(entity)) {
            (Some(new), Ok((_, old))) if bones_of(&new) == bones_of(&old) => {}
            (Some(new), _) => _ = commands.entity(entity).try_insert(Limbs { is_new: true, ..new }),
            (None, Ok(_)) => _ = commands.entity(entity).try_remove::<Limbs>(),
            (None, Err(_)) => {}
        }
    }
}

impl Bones<'_, '_> {
    /// `None` if it has no skeleton and no marks.
    fn limbs_of(&self, character: Entity) -> Option<Limbs> {
        let (footing, false) = self.characters.get(character).ok()? else { return None };
        let up = *footing.up_in(&self.poses.space);
        // A rider that has steps of its own keeps its bones.
        let (mut parts, mut next) = (vec![character], 0);
        while let Some(&part) = parts.get(next) {
            let children = self.children.get(part).into_iter().flatten();
            parts.extend(children.filter(|&&it| !self.characters.contains(it)));
            next += 1;
        }
        let guess = self.guess(character, &parts, up);

        let marked = parts.iter().filter_map(|&bone| Some((self.marks.get(bone).ok()?.0, bone)));
        let marked: Vec<_> = marked.collect();
        let Some(&(_, first)) = marked.first() else { return guess };
        let mut limbs = guess.unwrap_or_default();
        let forward = match limbs.all.first() {
            Some(limb) => self.poses.of(limb.bone)?.rotation * limb.toward,
            None => *self.poses.of(character)?.forward(),
        };
        if marked.iter().any(|it| limbs.of(it.0).is_none()) {
            limbs.all.clear();
        }
        for (foot, bone) in marked {
            let toward = self.poses.of(bone).unwrap_or_default().rotation.inverse() * forward;
            limbs.all.retain(|it| it.foot != foot && it.bone != bone);
            limbs.all.push(Limb::new(foot, bone, toward));
        }
        limbs.hip = limbs.hip.or_else(|| self.hip_over(first, character, up));
        Some(limbs)
    }

    #[cfg(feature = "animation")]
    fn guess(&self, character: Entity, parts: &[Entity], up: Vec3) -> Option<Limbs> {
        self.skins.guess(character, parts, up, &self.poses)
    }

    #[cfg(not(feature = "animation"))]
    fn guess(&self, _: Entity, _: &[Entity], _: Vec3) -> Option<Limbs> {
        None
    }

    /// The highest bone that a marked foot hangs from, if that is well above it and the character's origin.
    fn hip_over(&self, foot: Entity, character: Entity, up: Vec3) -> Option<(Entity, f32)> {
        let height = |it| self.poses.of(it).unwrap_or_default().translation.dot(up);
        let chain = self.poses.lineage(foot).take_while(|&it| it != character);
        let hip = chain.max_by(|&a, &b| height(a).total_cmp(&height(b)))?;
        let length = height(hip) - height(foot).min(height(character));
        let scale = self.poses.scale_of(hip)?;
        (height(hip) - height(foot) > length / 2.0).then_some((hip, length / scale))
    }
}
