//! Tells each guard of the steps that it hears.

use std::ops::Deref;

use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_transform::prelude::*;
use footpace::level::Way;

use super::state::FootstepLevel;
use crate::footstep::Footstep;
use crate::mistakes::FootstepMistakes;
use crate::space::Poses;

/// Makes an entity a guard, who gets a [`HeardFootstep`] for each step that reaches its origin, but for its own.
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct HearsFootsteps;

/// A step that a guard has heard. It derefs to the [`Way`] that the sound took.
///
/// It is triggered on the guard and written as a message, in the tick that decided the step. While
/// a level's first walls are being built, it waits for them.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footpace::prelude::*;
/// App::new().add_observer(|heard: On<HeardFootstep>| {
///     info!("{} heard {} from {}", heard.entity, heard.step.entity, heard.seems_from());
/// });
/// ```
#[derive(Clone, Copy, Debug, EntityEvent, Message, PartialEq)]
pub struct HeardFootstep {
    /// The guard.
    pub entity: Entity,
    /// What it heard.
    pub step: Footstep,
    way: Way,
}

impl HeardFootstep {
    /// Where to go and look: the last doorway or corner that the sound came round, or else the step's own place.
    pub fn seems_from(&self) -> Vec3 {
        self.way.seems_from().into()
    }
}

impl Deref for HeardFootstep {
    type Target = Way;

    fn deref(&self) -> &Way {
        &self.way
    }
}

/// The steps that no guard has been told of yet. Ticks and frames share it, so that each step is told once.
#[derive(Default, Resource)]
pub(super) struct Backlog {
    cursor: MessageCursor<Footstep>,
    steps: Vec<Footstep>,
}

pub(super) fn listen(
    (steps, mut backlog): (Res<Messages<Footstep>>, ResMut<Backlog>),
    (level, poses): (Res<FootstepLevel>, Poses),
    guards: Query<Entity, With<HearsFootsteps>>,
    (mut commands, mut messages): (Commands, MessageWriter<HeardFootstep>),
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let Backlog { cursor, steps: waiting } = &mut *backlog;
    waiting.extend(cursor.read(&steps).filter(|_| !guards.is_empty()));
    if waiting.is_empty() || (level.is_building && !level.has_walls) {
        return;
    }
    let ears: Vec<_> =
        guards.iter().filter_map(|it| Some((it, poses.of(it)?.translation))).collect();
    for step in waiting.drain(..) {
        for &(guard, ear) in &ears {
            match level.hear(&step, ear) {
                Ok(Some(way)) if poses.lineage(guard).all(|it| it != step.entity) => {
                    let heard = HeardFootstep { entity: guard, step, way };
                    messages.write(heard);
                    commands.trigger(heard);
                }
                Ok(_) => {}
                Err(cause) => mistakes
                    .name("deaf guard", || format!("{guard} cannot hear {}: {cause}", step.entity)),
            }
        }
    }
}
