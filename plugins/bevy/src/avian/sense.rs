//! Makes a frame of what physics shows, in each fixed tick.

use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Vec3};
use bevy_time::Time;
use footpace::Frame;

use super::body::{Bodies, Body};
use super::flight::{Ride, TakeOff};
use super::ground::{Colliders, Foothold, Ground, Sole, Upright};
use crate::character::Footsteps;
use crate::footing::Footing;
use crate::mistakes::FootstepMistakes;
use crate::rules::{BodySize, RulesInForce};
use crate::scale::name_scale;
use crate::space::Poses;
use crate::stepping::Sensed;

/// A collider that is outside this, for a person, is in some other unit.
const PLAUSIBLE_HEIGHT_M: std::ops::Range<f32> = 0.1..15.0;
/// Ground this near is named in the air too, and gives its velocity.
const NEAR_M: f32 = 0.6;
const RISING_M_PER_S: f32 = 0.5;

#[derive(Clone, Component, Debug, Default)]
#[require(Sensed)]
pub(super) struct Senses {
    sole: Sole,
    ride: Ride,
    take_off: TakeOff,
    foothold: Option<Foothold>,
    /// Of the ground that was last stood on, since a jump from a platform goes on with it.
    ground_velocity: Vec3,
    last_origin: Option<Vec3>,
}

pub(super) fn equip(
    new: Query<Entity, (With<Footsteps>, Without<Senses>)>,
    mut commands: Commands,
) {
    for entity in new {
        commands.entity(entity).try_insert(Senses::default());
    }
}

pub(super) fn sense(
    (time, physics): (Res<Time>, Res<Time<Physics>>),
    poses: Poses,
    bodies: Bodies,
    colliders: Colliders,
    characters: Query<(Entity, &RulesInForce, &Footing, &mut Senses, &mut Sensed), With<Footsteps>>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let (now, dt_s, space) = (Frame::new(time.elapsed_secs_f64()), time.delta_secs(), &poses.space);
    for (entity, rules, footing, mut senses, mut sensed) in characters {
        let Some(rules) = rules.get() else { continue };
        let up = footing.up.and_then(|up| Dir3::new(up).ok());
        let up = up.unwrap_or(Dir3::new_unchecked(space.up()));
        let metre = space.units.units_per_metre() * BodySize::ratio_in(rules);
        let mut look = Look {
            who: Upright { entity, up, metre },
            dt_s,
            colliders: &colliders,
            senses: &mut senses,
        };
        *sensed = match bodies.get(entity, *up) {
            Some(_) if physics.is_paused() => Sensed::Body(None),
            Some(body) => {
                if !PLAUSIBLE_HEIGHT_M.contains(&(2.0 * body.half_height / metre)) {
                    let height_m = 2.0 * body.half_height / space.units.units_per_metre();
                    name_scale(&mut mistakes, space, || {
                        format!("{entity} is {height_m:.2} m tall")
                    });
                }
                Sensed::Body(Some(look.at_body(now, &body, &mut mistakes)))
            }
            None => poses.of(entity).map_or(Sensed::Nothing, |pose| {
                let ground = colliders.under_point(look.who, pose.translation);
                Sensed::Surroundings(look.around(now, pose.translation, ground, &mut mistakes))
            }),
        };
    }
}

struct Look<'a, 'w, 's> {
    who: Upright,
    dt_s: f32,
    colliders: &'a Colliders<'w, 's>,
    senses: &'a mut Senses,
}

impl Look<'_, '_, '_> {
    fn at_body(&mut self, frame: Frame, body: &Body, mistakes: &mut FootstepMistakes) -> Frame {
        let (Upright { up, metre, .. }, dt_s) = (self.who, self.dt_s);
        let ground = self.colliders.under_body(self.who, body, &mut self.senses.sole);
        let last_origin = self.senses.last_origin.replace(body.origin);
        let moved = last_origin.map_or(body.linear_velocity, |last| (body.origin - last) / dt_s);
        let is_rising = (moved - self.senses.ground_velocity).dot(*up) > RISING_M_PER_S * metre;
        let gaps_m = ground.map(|ground| (ground.gap / metre, ground.middle_gap / metre));
        self.senses.ride.follow(gaps_m, is_rising, dt_s);
        let ride @ Ride { is_held_up, .. } = self.senses.ride;
        let ride_height = ride.height_m * metre;
        let near = ground.filter(|ground| is_held_up || ground.gap < ride_height + NEAR_M * metre);
        let feet = body.centre - up * (body.half_height + ride_height);
        let frame = self.around(frame, feet, near, mistakes).grounded(is_held_up);

        let senses = &mut *self.senses;
        let mut velocity = body.velocity(moved, senses.ground_velocity, *up);
        if let Some(velocity) = velocity.as_mut().filter(|_| ride.floats()) {
            // On bevy-tnua's spring, a body claims to sink twice as fast as it does.
            *velocity += (moved - *velocity).project_onto_normalized(*up);
        }
        let over_ground = (velocity.unwrap_or(moved) - senses.ground_velocity) / metre;
        let frame = frame.jump(senses.take_off.follow(over_ground, *up, is_held_up, dt_s));
        velocity.map_or(frame, |velocity| frame.velocity(velocity)).position(feet)
    }

    fn around(
        &mut self,
        mut frame: Frame,
        feet: Vec3,
        ground: Option<Ground>,
        mistakes: &mut FootstepMistakes,
    ) -> Frame {
        let Self { who, dt_s, colliders, ref mut senses } = *self;
        match ground {
            Some(ground) => {
                senses.ground_velocity = colliders.velocity_of(ground, &mut senses.foothold, dt_s);
                frame = frame.surface(colliders.surfaces.of_ground(ground.collider).read(mistakes));
            }
            None => senses.foothold = None,
        }
        frame.water(colliders.water_at(who, feet)).ground_velocity(senses.ground_velocity)
    }
}
