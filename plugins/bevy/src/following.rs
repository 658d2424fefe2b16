//! Finds where each character is, and whether this pass is its turn.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::*;

use crate::character::{FootstepState, Footsteps};
use crate::footing::Footing;
use crate::mistakes::FootstepMistakes;
use crate::motion::{Due, Follower, Grounds, Pass, Riding, Told, Turnout};
use crate::rules::{BodySize, RulesInForce};
use crate::sensed::Sensed;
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
    sensed: &'static mut Sensed,
    told: &'static mut Told,
}

pub(crate) fn follow<P: Pass>(
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    (poses, grounds): (Poses, Grounds),
    mut characters: Query<Character, With<Footsteps>>,
    mut turnout: ResMut<Turnout>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    turnout.anyone = false;
    if time.delta().is_zero() {
        return;
    }
    let (delta_s, units_per_metre) = (time.delta_secs_f64(), poses.space.units.units_per_metre());
    let (game_s, tick_s) = (time.elapsed_secs_f64(), fixed.timestep().as_secs_f64());
    let (mut anyone, mut anyone_else) = (false, false);
    characters.iter_mut().for_each(|mut character| {
        let (entity, follower) = (character.entity, &mut *character.follower);
        follower.due = None;
        let Some(own) = character.transform else {
            return mistakes.name("no transform", || {
                format!("{entity} has Footsteps but no Transform, so it makes no steps")
            });
        };
        let position = poses.in_world(own, character.parent).translation;
        let parent = character.parent.filter(|_| character.footing.ground_velocity.is_none());
        let parent = parent.map(ChildOf::parent);
        if follower.riding.as_ref().map(|it| it.parent) != parent {
            follower.riding = parent.map(|parent| Riding::new(parent, own).into());
        }
        let carrier = follower.riding.as_mut().and_then(|riding| {
            let size = character.rules.get().map_or(1.0, |rules| BodySize::ratio_in(rules));
            riding.follow((own, position), size * units_per_metre, (&poses, &grounds))
        });
        let place =
            carrier.map_or(position, |(_, it)| it.rotation.inverse() * (position - it.translation));
        let last_place = follower.position.unwrap_or(place);
        if !follower.is_due::<P>(place, units_per_metre.recip(), delta_s as f32) {
            return anyone_else = true;
        }

        let state = &character.state;
        let Some(mut dt_s) = state.clock.since_read::<P>(game_s, delta_s, tick_s) else { return };
        let back_s = follower.latest_s - state.clock.now_s;
        if back_s > 0.0
            && state.walker.is_some()
            && character.told.go_back(follower.latest_s, state.clock.now_s)
            && !P::IS_FIXED
            && has_caught_up([state.place, last_place, place], (delta_s / back_s) as f32)
        {
            dt_s += back_s;
        }
        if let Some((carrier, pose)) = carrier {
            let moved = character.state.senses().on_carrier.step_to(carrier, pose, position);
            character.sensed.get_mut().ground_velocity = moved / dt_s as f32;
        }
        (follower.due, anyone) = (Some(Due { position, dt_s }), true);
    });
    turnout.anyone = anyone;
    if !P::IS_FIXED {
        turnout.anyone_by_ticks = anyone_else;
    }
}

/// Whether a game that has rolled back replayed all of that between two frames, in a schedule of its own.
fn has_caught_up([restored, last, now]: [Vec3; 3], frames_share: f32) -> bool {
    let a_frame_ago = now - (last - restored) * frames_share;
    a_frame_ago.distance(last) <= a_frame_ago.distance(restored)
}
