//! Steps that an animation times.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_time::Time;
use footpace::{Foot, Frame};

use crate::character::{FootstepState, Footsteps};
use crate::footstep::Announcer;
use crate::mistakes::FootstepMistakes;
use crate::rules::{AnimatedSteps, RulesInForce};
use crate::space::lineage;

/// A clip that is blended in less than this plants no foot.
const LEAST_WEIGHT: f32 = 0.25;

/// Trigger it to put a foot down, as from a sprite's frame. For an `AnimationClip`, see [`plant_foot`].
///
/// A character's first plant gives it [`AnimatedSteps`].
#[derive(Clone, Copy, Debug, EntityEvent, PartialEq, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub struct PlantFoot {
    /// The character, or any of its descendants.
    pub entity: Entity,
    /// Which foot.
    pub foot: Foot,
}

/// An event for an `AnimationClip` that plants this foot, unless the clip's weight is under 0.25.
///
/// ```
/// # #[cfg(feature = "animation")] {
/// # use bevy_footpace::prelude::*;
/// # let mut run = bevy_animation::AnimationClip::default();
/// run.add_event_fn(0.1, plant_foot(Foot::Left));
/// run.add_event_fn(0.4, plant_foot(Foot::Right));
/// # }
/// ```
pub fn plant_foot(foot: Foot) -> impl Fn(&mut Commands, Entity, f32, f32) + Send + Sync + 'static {
    move |commands, entity, _time_s, weight| {
        if weight >= LEAST_WEIGHT {
            commands.trigger(PlantFoot { entity, foot });
        }
    }
}

pub(crate) fn plant(
    plant: On<PlantFoot>,
    time: Res<Time>,
    parents: Query<&ChildOf>,
    mut characters: Query<(&RulesInForce, &mut FootstepState), With<Footsteps>>,
    mut mistakes: ResMut<FootstepMistakes>,
    mut announcer: Announcer,
    mut commands: Commands,
) {
    let Some(entity) = lineage(plant.entity, &parents).find(|&it| characters.contains(it)) else {
        return mistakes.name("stray plant", || {
            format!("{} planted a foot, but neither it nor an ancestor has Footsteps", plant.entity)
        });
    };
    commands.entity(entity).try_insert_if_new(AnimatedSteps);
    if let Ok((rules, mut state)) = characters.get_mut(entity)
        && let Some(rules) = rules.get()
        // Before its first frame a step would have no place, and be heard everywhere.
        && let Some(walker) = &mut state.walker
    {
        let frame = Frame::new(time.elapsed_secs_f64()).plant(plant.foot);
        announcer.announce(entity, &walker.advance(rules, &frame));
    }
}
