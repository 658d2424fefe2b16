//! Runs the rules for each character, on the game's thread, so that its events come at once.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::Time;
use bevy_transform::prelude::*;
use footpace::Frame;

use crate::character::{CharacterCount, FootstepState, Footsteps};
use crate::clock::{Follower, Pass, SlowestClock};
use crate::footing::Footing;
use crate::footstep::Announcer;
use crate::mistakes::FootstepMistakes;
use crate::rules::RulesInForce;
use crate::space::Poses;
use crate::stance::Stance;
use crate::torso::TorsoPose;

/// What physics found in the last fixed tick.
#[derive(Clone, Component, Debug, Default)]
#[cfg_attr(not(feature = "avian"), expect(dead_code))]
pub(crate) enum Sensed {
    #[default]
    Nothing,
    /// The ground and the water under a character that moves by its transform.
    Surroundings(Frame),
    /// All of a rigid body's frame, or none while physics is paused.
    Body(Option<Frame>),
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Character {
    entity: Entity,
    transform: Option<&'static Transform>,
    parent: Option<&'static ChildOf>,
    sensed: Option<&'static Sensed>,
    rules: &'static RulesInForce,
    footing: &'static Footing,
    stance: &'static mut Stance,
    follower: &'static mut Follower,
    state: &'static mut FootstepState,
    torso: Option<&'static mut TorsoPose>,
}

pub(crate) fn step<P: Pass>(
    time: Res<Time>,
    poses: Poses,
    mut characters: Query<Character, With<Footsteps>>,
    mut slowest: ResMut<SlowestClock>,
    mut count: ResMut<CharacterCount>,
    mut mistakes: ResMut<FootstepMistakes>,
    mut announcer: Announcer,
) {
    if time.delta().is_zero() {
        return;
    }
    let (now, space) = (Frame::new(time.elapsed_secs_f64()), *poses.space);
    let mut any_are_left = false;
    characters.iter_mut().for_each(|mut character| {
        let entity = character.entity;
        let Some(transform) = character.transform else {
            return mistakes.name("no transform", || {
                format!("{entity} has Footsteps but no Transform, so it makes no steps")
            });
        };
        let pose = poses.in_world(transform, character.parent);
        let is_due = character.follower.is_due::<P>(pose.translation);
        let frame = match character.sensed {
            Some(&Sensed::Body(Some(frame))) if P::IS_FIXED => frame,
            Some(Sensed::Surroundings(around)) if is_due => now
                .position(pose.translation)
                .surface(around.get_surface())
                .water(around.get_water())
                .ground_velocity(around.get_ground_velocity()),
            Some(Sensed::Nothing) | None if is_due => now.position(pose.translation),
            _ => return any_are_left = true,
        };
        let Some(rules) = character.rules.get() else { return };
        let mut frame = character.footing.add_to(frame, &mut mistakes);
        if !rules.natural_rules() {
            frame = frame.yaw_degrees(space.yaw_degrees(pose.rotation));
        }
        let frame = Stance::add_to(&mut character.stance, frame);
        let outcome = character.state.walker(space.units, &mut count).advance(rules, &frame);
        if outcome.is_ignored()
            && let Err(cause) = frame.validate()
        {
            mistakes.name("bad frame", || format!("{entity} makes no steps, since its {cause}"));
        }
        announcer.announce(entity, &outcome);
        if let Some(torso) = &mut character.torso {
            torso.advance(space.units, rules, &frame);
        }
    });
    if !P::IS_FIXED {
        slowest.is_fixed = any_are_left;
    }
}
