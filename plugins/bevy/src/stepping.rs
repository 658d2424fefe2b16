//! Runs the rules for each character, on the game's thread, so that its events come at once.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::Time;
use footpace::{Frame, Walker};

use crate::character::{FootstepState, Footsteps};
use crate::footing::Footing;
use crate::footstep::Announcer;
use crate::mistakes::FootstepMistakes;
use crate::motion::{Follower, OwnClock, Pass};
use crate::rules::{AnimatedSteps, BodySize, RulesInForce};
use crate::skeleton::Limbs;
use crate::space::Poses;
use crate::spot::Bearings;
use crate::stance::Stance;
use crate::torso::TorsoPose;

/// Numbers characters as they come, so that their drift does not depend on what else a game spawns.
#[derive(Default, Resource)]
pub(crate) struct CharacterCount(u64);

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Character {
    entity: Entity,
    rules: &'static RulesInForce,
    footing: &'static Footing,
    stance: &'static mut Stance,
    follower: &'static mut Follower,
    state: &'static mut FootstepState,
    limbs: Option<&'static Limbs>,
    is_planted: Has<AnimatedSteps>,
    torso: Option<&'static mut TorsoPose>,
}

pub(crate) fn step<P: Pass>(
    time: Res<Time>,
    poses: Poses,
    mut characters: Query<Character, With<Footsteps>>,
    mut count: ResMut<CharacterCount>,
    mut mistakes: ResMut<FootstepMistakes>,
    mut announcer: Announcer,
) {
    let (game_s, space) = (time.elapsed_secs_f64(), *poses.space);
    characters.iter_mut().for_each(|mut character| {
        let (entity, follower) = (character.entity, &mut *character.follower);
        let Some(due) = follower.due.take() else { return };
        let state = &mut *character.state;
        let found = state.senses.as_ref().and_then(|it| it.findings.as_ref());
        let speed = found.and_then(|it| it.speed).map_or(1.0, f64::from);
        let Some(rules) = character.rules.get().filter(|_| speed > 0.0) else {
            return state.senses().findings = None;
        };
        let mut now_s = state.clock.now_s + due.dt_s * speed;
        if state.walker.is_none() {
            let next_number = || {
                count.0 += 1;
                count.0 - 1
            };
            let number;
            (number, now_s) = follower.told.birth(follower.latest_s, game_s, next_number);
            state.walker = Some(Walker::new(space.units).numbered(number));
        }
        state.clock = OwnClock { now_s, game_s, speed, was_fixed: Some(P::IS_FIXED) };
        let last_place = std::mem::replace(&mut state.place, follower.position.unwrap_or_default());
        (follower.latest_s, follower.latest_place) = (now_s, state.place);

        let mut frame = Frame::new(now_s).position(due.position);
        if let Some(senses) = &mut state.senses {
            let mut found = senses.findings.take().unwrap_or_default();
            // The shooter rules see no falls, and want no smoothing.
            found.is_on_ground &= rules.natural_rules();
            let up = *character.footing.up_in(&space);
            let metre = space.units.units_per_metre() * BodySize::ratio_in(rules);
            let pace =
                senses.pace.follow(due.position, &found, (up, metre), (due.dt_s * speed) as f32);
            found.velocity = found.velocity.or(pace);
            senses.second_surface = found.underfoot.and_then(|it| it.second);
            senses.to_feet = found.feet.map(|feet| feet - due.position).unwrap_or_default();
            frame = found.add_to(frame);
        }
        frame = character.footing.add_to(frame, &mut mistakes);
        if !rules.natural_rules() {
            let pose = poses.of(entity).unwrap_or_default();
            frame = frame.yaw_degrees(space.yaw_degrees(pose.rotation));
        }
        frame = Stance::add_to(&mut character.stance, frame);
        if let Some(limbs) = character.limbs.filter(|_| !character.is_planted) {
            frame = limbs.add_to(frame, character.footing.surface.is_none());
        }
        let Some(walker) = &mut state.walker else { return };
        let outcome = walker.advance(rules, &frame);
        if outcome.is_ignored()
            && let Err(cause) = frame.validate()
        {
            mistakes.name("bad frame", || format!("{entity} makes no steps, since its {cause}"));
        }
        if outcome.decisions().next().is_some() {
            // On a carrier its place is in that one's space.
            let carrier = follower.riding.as_ref().and_then(|it| poses.of(it.carrier?));
            let moved = carrier.unwrap_or_default().rotation * (state.place - last_place);
            let bearings =
                Bearings::of((entity, character.footing, state), moved, character.limbs, &poses);
            announcer.announce(
                entity,
                &outcome,
                &state.clock,
                &mut follower.told,
                (&bearings, false),
            );
        }
        if let Some(torso) = &mut character.torso {
            torso.advance(space.units, rules, &frame);
        }
    });
}
