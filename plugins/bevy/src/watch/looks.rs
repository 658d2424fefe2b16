//! Looks at every character twice a second.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::Time;
use bevy_transform::prelude::*;
use footpace::Trigger;

use super::scale::name_scale;
use super::travel::Travel;
use crate::character::{FootstepState, Footsteps};
use crate::footstep::Footstep;
use crate::mistakes::FootstepMistakes;
use crate::motion::{Follower, Riding};
use crate::rules::{AnimatedSteps, BodySize, RulesInForce};
use crate::skeleton::Limbs;
use crate::space::Poses;
use crate::stance::{Locomotion, Stance};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Slower than this is a body at rest, settling.
const STILL_M_PER_S: f32 = 0.001;

#[derive(Default)]
pub(crate) struct Watch {
    since: Duration,
    anyone_stepped: bool,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Character {
    entity: Entity,
    transform: &'static Transform,
    parent: Option<&'static ChildOf>,
    follower: &'static Follower,
    rules: &'static RulesInForce,
    stance: &'static Stance,
    state: &'static FootstepState,
    limbs: Option<&'static Limbs>,
    is_planted: Has<AnimatedSteps>,
    travel: &'static mut Travel,
}

pub(crate) fn look(
    (time, poses): (Res<Time>, Poses),
    mut watch: Local<Watch>,
    mut steps: MessageReader<Footstep>,
    characters: Query<Character, With<Footsteps>>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    watch.anyone_stepped |= steps.read().count() > 0;
    watch.since += time.delta();
    if watch.since < LOOK_EVERY {
        return;
    }
    let space = &poses.space;
    let units_per_m_per_s =
        std::mem::take(&mut watch.since).as_secs_f32() * space.units.units_per_metre();
    for character in characters {
        #[rustfmt::skip]
        let CharacterItem {
            entity, transform, parent, follower, rules, stance, state, limbs, is_planted, mut travel,
        } = character;
        let (Some(on_carrier), Some(rules)) = (follower.position, rules.get()) else { continue };
        let to = [on_carrier, poses.in_world(transform, parent).translation];
        let stood =
            std::mem::replace(&mut travel.place, transform.translation) == transform.translation;
        let planted_s = state.last_plant.map(|it| it.time_s);
        let has_planted = std::mem::replace(&mut travel.planted_s, planted_s) != planted_s;
        let Some(from) = travel.from.replace(to) else { continue };
        let [m_per_s, in_world_m_per_s] =
            [0, 1].map(|it| space.level(to[it] - from[it]).length() / units_per_m_per_s);
        let as_a_person = m_per_s / BodySize::ratio_in(rules).sqrt() / state.clock.speed as f32;
        let is_on_foot = stance.locomotion == Locomotion::OnFoot;

        let crawls = (STILL_M_PER_S..rules.floor_m_per_s()).contains(&as_a_person);
        if travel.too_fast.is_long(is_on_foot && as_a_person > rules.teleport_m_per_s())
            | travel.too_slow.is_long(is_on_foot && crawls && !watch.anyone_stepped)
        {
            name_scale(&mut mistakes, space, || {
                format!("{entity} keeps moving at {m_per_s:.2} m/s")
            });
        }

        let walks = is_on_foot && as_a_person > rules.floor_m_per_s() && state.is_making_noise();
        let has_feet = limbs.filter(|_| !is_planted).map(|it| !it.all.is_empty());
        if has_feet == Some(false) && rules.natural_rules() && rules.trigger() != Trigger::Plant {
            mistakes.name("no feet", || {
                format!(
                    "no feet were found in {entity}'s skeleton, so it steps by its speed. Put a FootBone \
                     on each foot, or IgnoreSkeleton on the character"
                )
            });
        }
        let needs_plants = rules.trigger() == Trigger::Plant && has_feet != Some(true);
        if travel.unplanted.is_long(walks && needs_plants && !has_planted) {
            mistakes.name("no plants", || {
                format!(
                    "{entity} moves but makes no steps, since no foot is planted. Add plant_foot \
                     events to its clips and turn on the feature `animation`, or remove its AnimatedSteps"
                )
            });
        }

        let has_ground = state.senses.as_ref().is_some_and(|it| it.has_ground);
        let guess = follower.riding.as_deref().filter(|it| it.is_a_guess && !has_ground);
        let is_moved = is_on_foot && stood && in_world_m_per_s > rules.floor_m_per_s();
        if let (true, Some(riding)) = (travel.carried.is_long(is_moved), guess) {
            name_parent(&mut mistakes, entity, riding, m_per_s > rules.floor_m_per_s());
        }
    }
}

fn name_parent(mistakes: &mut FootstepMistakes, entity: Entity, riding: &Riding, steps: bool) {
    let taken_for = match riding.carrier == Some(riding.parent) {
        true => "a ship, so it makes no steps",
        false if steps => "its own body, so it steps",
        false => return,
    };
    mistakes.name("moving parent", || {
        format!(
            "{entity} is moved by its parent {}, which is taken for {taken_for}. Give a ship a \
             FootstepSurface; for a body, set the character's Footing::ground_velocity to zero",
            riding.parent
        )
    });
}
