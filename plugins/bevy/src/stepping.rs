//! Runs the rules for each character, on the game's thread, so that its events come at once.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::Time;
use footpace::{Frame, Walker};

use crate::character::{FootstepState, Footsteps};
use crate::footing::Footing;
use crate::footstep::Announcer;
use crate::mistakes::FootstepMistakes;
use crate::motion::{Follower, OwnClock, Pass, Told};
use crate::rules::RulesInForce;
use crate::sensed::Sensed;
use crate::space::Poses;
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
    sensed: &'static mut Sensed,
    stance: &'static mut Stance,
    follower: &'static mut Follower,
    state: &'static mut FootstepState,
    told: &'static mut Told,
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
        let Some(due) = character.follower.due else { return };
        let (entity, follower) = (character.entity, &mut *character.follower);
        let found = character.sensed.0.as_ref();
        let speed = found.and_then(|it| it.speed).map_or(1.0, f64::from);
        let Some(rules) = character.rules.get().filter(|_| speed > 0.0) else {
            return character.sensed.0 = None;
        };
        let state = &mut *character.state;
        let mut now_s = state.clock.now_s + due.dt_s * speed;
        if state.walker.is_none() {
            let number;
            (number, now_s) = birth(&mut character.told, follower.latest_s, game_s, &mut count);
            state.walker = Some(Walker::new(space.units).numbered(number));
        }
        state.clock = OwnClock { now_s, game_s, speed, was_fixed: Some(P::IS_FIXED) };
        follower.latest_s = now_s;
        state.place = follower.position.unwrap_or_default();

        let mut frame = Frame::new(now_s).position(due.position);
        if let Some(found) = found {
            frame = found.add_to(frame);
            let senses = state.senses();
            senses.second_surface = found.underfoot.and_then(|it| it.second);
            senses.to_feet = found.feet.map(|feet| feet - due.position).unwrap_or_default();
            character.sensed.0 = None;
        }
        frame = character.footing.add_to(frame, &mut mistakes);
        if !rules.natural_rules() {
            let pose = poses.of(entity).unwrap_or_default();
            frame = frame.yaw_degrees(space.yaw_degrees(pose.rotation));
        }
        let frame = Stance::add_to(&mut character.stance, frame);
        let Some(walker) = &mut state.walker else { return };
        let outcome = walker.advance(rules, &frame);
        if outcome.is_ignored()
            && let Err(cause) = frame.validate()
        {
            mistakes.name("bad frame", || format!("{entity} makes no steps, since its {cause}"));
        }
        announcer.announce(entity, &outcome, &state.clock, &mut character.told);
        if let Some(torso) = &mut character.torso {
            torso.advance(space.units, rules, &frame);
        }
    });
}

/// A fresh state's number, and the time on its clock.
#[cold]
fn birth(told: &mut Told, latest_s: f64, game_s: f64, count: &mut CharacterCount) -> (u64, f64) {
    let earlier = told.birth;
    let birth = match earlier {
        Some((number, born_s)) if told.go_back(latest_s, born_s.next_down()) => (number, born_s),
        Some((number, _)) => (number, game_s),
        None => {
            count.0 += 1;
            (count.0 - 1, game_s)
        }
    };
    *told.birth.insert(birth)
}
