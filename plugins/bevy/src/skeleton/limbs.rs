//! The feet that were found, and where they are in each pass.

use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Vec3};
use footpace::{Foot, Frame, Surface};

use crate::motion::Follower;
use crate::space::Poses;

/// A leg that has grown or shrunk by this factor has a new length.
const RESIZED_BY: f32 = 1.05;

/// On a character that has a skeleton or marked feet. With no limbs, none were found.
#[derive(Clone, Component, Debug, Default)]
pub(crate) struct Limbs {
    pub all: Vec<Limb>,
    /// The bone from which a leg hangs, and the leg's length in that bone's own units.
    pub hip: Option<(Entity, f32)>,
    /// The same in the world's, as the rules last took it.
    pub leg_length: Option<f32>,
    /// The rules have yet to take the legs' length and number.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limb {
    pub foot: Foot,
    pub bone: Entity,
    /// The way that the foot points, in the bone's own space.
    pub toward: Vec3,
    /// These two are in the world, once it has been placed.
    pub place: Option<Vec3>,
    pub heading: Vec3,
    pub sole: Sole,
}

/// What is under a foot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sole {
    /// Where the foot was when physics was last asked.
    pub asked_at: Option<Vec3>,
    /// A point of the ground, and its normal.
    pub ground: Option<(Vec3, Dir3)>,
    pub surface: Option<Surface>,
}

impl Limb {
    pub fn new(foot: Foot, bone: Entity, toward: Vec3) -> Self {
        Self { foot, bone, toward, place: None, heading: Vec3::ZERO, sole: Sole::default() }
    }
}

impl Limbs {
    pub fn of(&self, foot: Foot) -> Option<&Limb> {
        self.all.iter().find(|it| it.foot == foot)
    }

    /// `names_surfaces` is false where the game has named one for the whole character.
    pub fn add_to(&self, mut frame: Frame, names_surfaces: bool) -> Frame {
        for &Limb { foot, place, sole, .. } in &self.all {
            let Some(place) = place else { continue };
            let own = sole.surface.filter(|_| names_surfaces);
            frame = frame.foot(foot, place).foot_surface(foot, own);
        }
        frame
    }
}

pub(crate) fn place_feet(poses: Poses, characters: Query<(Entity, &Follower, &mut Limbs)>) {
    for (entity, follower, mut limbs) in characters {
        let (Some(due), Some(body)) = (follower.due, poses.of(entity)) else { continue };
        for limb in &mut limbs.all {
            let bone = poses.of(limb.bone);
            // A surface from a map is named afresh in each pass.
            limb.sole.surface.take_if(|_| limb.sole.ground.is_none());
            // Physics may have the body ahead of its transform.
            limb.place = bone.map(|it| due.position + (it.translation - body.translation));
            limb.heading = bone.map_or(Vec3::ZERO, |it| it.rotation * (it.scale * limb.toward));
        }
        let length = limbs.hip.and_then(|(hip, it)| Some(it * poses.scale_of(hip)?));
        let is_like = |(new, old): (f32, f32)| new.max(old) <= RESIZED_BY * new.min(old);
        if length.is_some() && !length.zip(limbs.leg_length).is_some_and(is_like) {
            (limbs.leg_length, limbs.is_new) = (length, true);
        }
    }
}
