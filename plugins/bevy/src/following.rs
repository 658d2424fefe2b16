//! Finds where each character is, and whether this pass is its turn.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemChangeTick;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::*;

use crate::character::{FootstepState, Footsteps};
use crate::footing::Footing;
use crate::mistakes::FootstepMistakes;
use crate::motion::{Due, Follower, Grounds, Pass, Riding, Turnout};
use crate::rules::{BodySize, RulesInForce};
use crate::space::Poses;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Character {
    entity: Entity,
    transform: Option<&'static Transform>,
    parent: Option<&'static ChildOf>,
    rules: &'static RulesInForce,
    footing: &'static Footing,
    follower: &'static mut Follower,
    state: &'static mut FootstepState,
}

pub(crate) fn follow<P: Pass>(
    (time, fixed, changes): (Res<Time>, Res<Time<Fixed>>, SystemChangeTick),
    (poses, grounds): (Poses, Grounds),
    (mut characters, transforms): (
        Query<Character, With<Footsteps>>,
        Query<(Ref<Transform>, Has<ChildOf>), With<Footsteps>>,
    ),
    mut turnout: ResMut<Turnout>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    turnout.anyone = false;
    if time.delta().is_zero() {
        return;
    }
    let (game_s, delta_s) = (time.elapsed_secs_f64(), time.delta_secs_f64());
    let (tick_s, metres_per_unit) =
        (fixed.timestep().as_secs_f64(), poses.space.units.units_per_metre().recip());
    let last_pass = std::mem::replace(&mut turnout.last_pass, changes.this_run());
    let may_have_moved = |(own, is_child): (Ref<Transform>, bool)| {
        is_child || own.last_changed().is_newer_than(last_pass, changes.this_run())
    };
    let has_readers = P::READS && (!P::IS_FIXED || turnout.anyone_by_ticks);
    let anyone_placed = std::mem::take(&mut turnout.anyone_placed);
    if !has_readers
        && !anyone_placed
        && !transforms.iter().fold(false, |any, it| any | may_have_moved(it))
    {
        return;
    }
    let (mut anyone, mut anyone_by_ticks) = (false, false);
    characters.iter_mut().for_each(|mut character| {
        let Some(own) = character.transform else {
            let entity = character.entity;
            return mistakes.name("no transform", || {
                format!("{entity} has Footsteps but no Transform, so it makes no steps")
            });
        };
        let (position, place, carrier) = match character.parent {
            None if character.follower.riding.is_none() => {
                let position =
                    poses.space.flatten(character.follower.placed.unwrap_or(own.translation));
                (position, position, None)
            }
            _ => character.locate_child(&poses, &grounds),
        };
        let follower = &mut *character.follower;
        let is_fixed = follower.goes_by_ticks::<P>(place, metres_per_unit, delta_s as f32);
        anyone_by_ticks |= is_fixed;
        if !P::READS || is_fixed != P::IS_FIXED {
            return;
        }

        let state = &character.state;
        let Some(mut dt_s) = state.clock.since_read::<P>(game_s, delta_s, tick_s) else { return };
        let back_s = follower.latest_s - state.clock.now_s;
        if back_s > 0.0
            && state.walker.is_some()
            && follower.told.go_back(follower.latest_s, state.clock.now_s)
            && !P::IS_FIXED
            && has_caught_up([state.place, follower.latest_place, place], (delta_s / back_s) as f32)
        {
            dt_s += back_s;
        }
        if let Some((carrier, pose)) = carrier {
            let moved = character.state.senses().on_carrier.step_to(carrier, pose, position);
            character.state.findings().ground_velocity = moved / dt_s as f32;
        }
        (follower.due, anyone) = (Some(Due { position, dt_s }), true);
    });
    turnout.anyone = anyone;
    turnout.anyone_by_ticks = anyone_by_ticks;
}

impl CharacterItem<'_, '_> {
    /// Where it is in the world and on its carrier, and that carrier with its pose.
    #[inline(never)]
    fn locate_child(
        &mut self,
        poses: &Poses,
        grounds: &Grounds,
    ) -> (Vec3, Vec3, Option<(Entity, Transform)>) {
        let own = self.transform.copied().unwrap_or_default();
        let position =
            self.follower.placed.unwrap_or_else(|| poses.in_world(&own, self.parent).translation);
        let parent =
            self.parent.filter(|_| self.footing.ground_velocity.is_none()).map(ChildOf::parent);
        let riding = &mut self.follower.riding;
        if riding.as_ref().map(|it| it.parent) != parent {
            *riding = parent.map(|parent| Riding::new(parent, &own).into());
        }
        let size = self.rules.get().map_or(1.0, |rules| BodySize::ratio_in(rules));
        let metre = size * poses.space.units.units_per_metre();
        let carrier =
            riding.as_mut().and_then(|it| it.follow((&own, position), metre, (poses, grounds)));
        let place =
            carrier.map_or(position, |(_, it)| it.rotation.inverse() * (position - it.translation));
        (position, place, carrier)
    }
}

/// Whether a game that has rolled back replayed all of that between two frames, in a schedule of its own.
fn has_caught_up([restored, last, now]: [Vec3; 3], frames_share: f32) -> bool {
    let a_frame_ago = now - (last - restored) * frames_share;
    a_frame_ago.distance(last) <= a_frame_ago.distance(restored)
}
