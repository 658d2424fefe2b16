//! Drives an animation graph with the torso's weights.

use bevy_animation::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

use crate::character::Footsteps;
use crate::mistakes::FootstepMistakes;
use crate::space::lineage;
use crate::torso::TorsoPose;

/// The clips of the five upper-body poses, which are then looped and weighted by the character's [`TorsoPose`].
///
/// Put it beside the `AnimationPlayer`, on the character or a descendant. One clip may serve several poses.
#[derive(Clone, Copy, Component, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[type_path = "bevy_footpace::animation"] // As scenes have it.
#[require(AnimationPlayer)]
pub struct TorsoAnimation {
    /// Standing.
    pub idle: AnimationNodeIndex,
    /// Crouched and still.
    pub crouch_idle: AnimationNodeIndex,
    /// Moving.
    pub walk: AnimationNodeIndex,
    /// Moving, with [`Stance::sprint`](crate::Stance::sprint).
    pub run: AnimationNodeIndex,
    /// Moving, crouched.
    pub crouch_walk: AnimationNodeIndex,
}

pub(super) fn weigh_clips(
    mut players: Query<(Entity, &TorsoAnimation, &mut AnimationPlayer)>,
    parents: Query<&ChildOf>,
    characters: Query<(Entity, Option<&TorsoPose>), With<Footsteps>>,
    mut mistakes: ResMut<FootstepMistakes>,
    mut commands: Commands,
) {
    for (entity, clips, mut player) in &mut players {
        let found = lineage(entity, &parents).find_map(|it| characters.get(it).ok());
        let Some((character, torso)) = found else {
            mistakes.name("stray torso", || {
                format!(
                    "{entity} has a TorsoAnimation, but neither it nor an ancestor has Footsteps"
                )
            });
            continue;
        };
        if torso.is_none() {
            commands.entity(character).try_insert(TorsoPose::default());
        }
        let weights = torso.map(TorsoPose::weights).unwrap_or_default();
        let poses = [
            (clips.idle, weights.idle()),
            (clips.crouch_idle, weights.crouch_idle()),
            (clips.walk, weights.walk()),
            (clips.run, weights.run()),
            (clips.crouch_walk, weights.crouch_walk()),
        ];
        for (clip, _) in poses {
            let weight = poses.iter().filter(|pose| pose.0 == clip).map(|pose| pose.1).sum();
            player.play(clip).repeat().set_weight(weight);
        }
    }
}
