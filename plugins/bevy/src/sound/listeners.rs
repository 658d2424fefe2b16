//! Tells the engine where the listeners are.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use footpace::Listener;

use super::engine::FootstepEngine;
use crate::hearing::{FootstepListener, FootstepScreen};
use crate::mistakes::FootstepMistakes;
use crate::space::Poses;

pub(super) fn place(
    mut sound: ResMut<FootstepEngine>,
    poses: Poses,
    listeners: Query<(Entity, Option<&FootstepScreen>), With<FootstepListener>>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let FootstepEngine { engine, listeners: told, .. } = &mut *sound;
    // Sorted, so that each keeps its place when another gains a component.
    let mut listeners = listeners.iter().sort::<Entity>();
    for (index, told) in told.iter_mut().enumerate() {
        let listener = listeners.next().and_then(|(entity, screen)| {
            let pose = poses.of(entity);
            if pose.is_none() {
                mistakes
                    .name("lost listener", || format!("the listener {entity} has no Transform"));
            }
            Some(listener_at(pose?, screen))
        });
        told.set(listener, &mut mistakes, |_| engine.set_nth_listener(index, listener));
    }
    if let Some((entity, _)) = listeners.next() {
        mistakes.name("many listeners", || {
            format!("there can be {} listeners, so {entity} is left out", Listener::MAX_COUNT)
        });
    }
}

fn listener_at(pose: Transform, screen: Option<&FootstepScreen>) -> Listener {
    let listener = match screen.map(|screen| screen.0 * pose.scale.truncate().abs()) {
        Some(size) => Listener::screen(pose.translation, size.x).height(size.y),
        None => Listener::at(pose.translation),
    };
    listener.right(pose.rotation * Vec3::X).up(pose.rotation * Vec3::Y)
}
