//! Notices ears that are too high up to hear anyone.

use bevy_ecs::prelude::*;

use crate::footstep::Footstep;
use crate::hearing::{FootstepListener, FootstepScreen, LocalFootsteps};
use crate::mistakes::FootstepMistakes;
use crate::rules::RulesInForce;
use crate::space::Poses;

const UNHEARD_STEPS: u8 = 4;

#[derive(Default)]
pub(crate) struct Listening {
    unheard: u8,
    /// Each listener that has heard someone, so that it may climb a tower later.
    has_heard: Vec<Entity>,
}

pub(crate) fn listen(
    mut steps: MessageReader<Footstep>,
    poses: Poses,
    listeners: Query<Entity, (With<FootstepListener>, Without<FootstepScreen>)>,
    characters: Query<&RulesInForce, Without<LocalFootsteps>>,
    mut listening: Local<Listening>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let Listening { unheard, has_heard } = &mut *listening;
    has_heard.retain(|&it| listeners.contains(it));
    if !has_heard.is_empty() {
        return steps.clear();
    }
    for step in steps.read() {
        let Some(rules) = characters.get(step.entity).ok().and_then(RulesInForce::get) else {
            continue;
        };
        let earshot = match rules.earshot_m() {
            0.0 => step.hearing_radius(),
            earshot_m => step.hearing_radius() * earshot_m / rules.hearing_radius_m(),
        };
        for (listener, pose) in listeners.iter().filter_map(|it| Some((it, poses.of(it)?))) {
            let way = pose.translation - step.position();
            // The last of the earshot is all but silent.
            if way.length() < 0.75 * earshot {
                has_heard.push(listener);
                return steps.clear();
            }
            let height = way.dot(poses.space.up());
            let metre = poses.space.units.units_per_metre();
            *unheard = unheard.saturating_add((height > 0.5 * earshot.max(20.0 * metre)).into());
            if *unheard >= UNHEARD_STEPS {
                mistakes.name("high listener", || {
                    format!(
                        "the listener {listener} is {:.0} m above the steps, which fade out within {:.0} m. Put \
                         FootstepListener on the player, or on an entity near the ground that the camera looks at",
                        height / metre,
                        earshot / metre,
                    )
                });
            }
        }
    }
}
