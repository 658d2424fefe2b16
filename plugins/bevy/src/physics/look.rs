//! One look at one character: what it stands on, and how it moves over that.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use footpace::Water;

use super::body::Body;
use super::flight::{Ride, TakeOff};
use super::ground::{Ground, Probe};
use super::senses::Senses;
use crate::findings::Findings;
use crate::mistakes::FootstepMistakes;
use crate::motion::Foothold;
use crate::skeleton::{Limb, Sole};
use crate::surfaces::Underfoot;

/// Ground this near is named in the air too, and gives its velocity.
const NEAR_M: f32 = 0.6;
const RISING_M_PER_S: f32 = 0.5;
/// A body that is this far from where its velocity led has been put there.
const LEAP_M: f32 = 1.0;
/// So that a planted foot costs no rays.
const FOOT_MOVES_M: f32 = 0.03;

pub(super) struct Look<'a> {
    pub probe: Probe<'a>,
    /// By the character's clock, as is the speed.
    pub dt_s: f32,
    pub physics_speed: f32,
    pub is_a_character: &'a dyn Fn(Entity) -> bool,
    pub senses: &'a mut Senses,
    pub found: &'a mut Findings,
    pub mistakes: &'a mut FootstepMistakes,
}

impl Look<'_> {
    pub fn at_point(&mut self, feet: Vec3) {
        self.around(feet, self.probe.under_point(feet), true);
    }

    /// Looks again under a foot that has moved.
    pub fn under_foot(&mut self, limb: &mut Limb) {
        let metre = self.probe.metre;
        let has_moved = |place: &Vec3| {
            limb.sole.asked_at.is_none_or(|it| it.distance(*place) > FOOT_MOVES_M * metre)
        };
        let Some(place) = limb.place.filter(has_moved) else { return };
        // A foot over a ledge has the body's surface.
        let ground = self.probe.under_point(place).filter(|it| it.gap < NEAR_M * metre);
        let underfoot = ground.and_then(|Ground { collider, point, .. }| {
            self.underfoot(Some((collider, point)), self.probe.cover_of(Some(collider), point))
        });
        let (ground, surface) =
            (ground.map(|it| (it.point, it.normal)), underfoot.map(|it| it.first));
        limb.sole = Sole { asked_at: Some(place), ground, surface };
    }

    pub fn down_at(&mut self, body: Option<&Body>, origin: Vec3) {
        let feet = body.map_or(origin, |body| body.centre.with_z(origin.z));
        let floor = self.probe.floor_from_above(feet).map(|it| (it, feet));
        self.senses.ground_velocity = Vec3::ZERO;
        self.stand_on(floor, floor);
        if let Some(body) = body {
            let moved = self.moved(body);
            self.found.velocity = body.velocity(moved, self.found.ground_velocity, Vec3::Z);
            self.found.feet = Some(feet);
        }
    }

    pub fn at_body(&mut self, body: &Body) {
        let (Probe { up, metre, .. }, dt_s) = (self.probe, self.dt_s);
        let (ground, moved) = (self.probe.under_body(body), self.moved(body));
        let is_rising = (moved - self.senses.ground_velocity).dot(*up) > RISING_M_PER_S * metre;
        let gaps_m = ground.map(|ground| (ground.gap / metre, ground.middle_gap / metre));
        self.senses.ride.follow(gaps_m, is_rising, dt_s);
        let ride @ Ride { mut is_held_up, .. } = self.senses.ride;
        let ride_height = ride.height_m * metre;
        let near = ground.filter(|ground| is_held_up || ground.gap < ride_height + NEAR_M * metre);
        let feet = body.centre - up * (body.half_height + ride_height);
        let (rise, along) = (moved.dot(*up), moved.reject_from_normalized(*up).length());
        self.senses.has_seen_ground |= ground.is_some_and(|it| !(self.is_a_character)(it.collider));
        let has_seen_ground = self.senses.has_seen_ground;
        if has_seen_ground {
            self.around(feet, near, is_held_up);
        } else {
            // Its game may have no floor for it, so it walks unless it drops.
            is_held_up = -rise <= along;
            self.at_point(feet);
        }

        let (senses, ground_velocity) = (&mut *self.senses, self.found.ground_velocity);
        let hovers = !is_held_up && rise.abs() < 0.01 * along && self.found.water == Water::Dry;
        senses.hovered_s = if hovers { senses.hovered_s + dt_s } else { 0.0 };
        let mut velocity = body.velocity(moved, ground_velocity, *up);
        if let Some(velocity) = velocity.as_mut().filter(|_| ride.floats()) {
            // On bevy-tnua's spring, a body claims to sink twice as fast as it does.
            *velocity += (moved - *velocity).project_onto_normalized(*up);
        }
        let m_per_s = [velocity.unwrap_or(moved), ground_velocity].map(|it| it / metre);
        let has_jumped = senses.take_off.follow(m_per_s, *up, is_held_up, dt_s);
        let (feet, is_in_the_air) = (Some(feet), !is_held_up);
        let is_on_ground = is_held_up && has_seen_ground;
        *self.found =
            Findings { feet, velocity, is_on_ground, is_in_the_air, has_jumped, ..*self.found };
    }

    /// How fast its origin has moved.
    fn moved(&mut self, body: &Body) -> Vec3 {
        let expected = body.linear_velocity * self.dt_s;
        let moved = self
            .senses
            .last_origin
            .replace(body.origin)
            .map_or(expected, |last| body.origin - last);
        if moved.distance(expected) > LEAP_M * self.probe.metre {
            self.senses.take_off = TakeOff::default();
        }
        moved / self.dt_s
    }

    fn around(&mut self, feet: Vec3, ground: Option<Ground>, is_on_foot: bool) {
        self.senses.normal = ground.map(|it| it.normal);
        let ground = ground.map(|it| (it.collider, it.point));
        let floor_point = ground.map(|it| it.1).or(is_on_foot.then_some(feet));
        let cover = floor_point.and_then(|point| self.probe.cover_of(ground.map(|it| it.0), point));
        self.stand_on(ground, cover);
        self.found.water = self.probe.water_at(feet);
    }

    /// Each is a collider, and the point of it that is under the feet.
    fn underfoot(
        &mut self,
        ground: Option<(Entity, Vec3)>,
        cover: Option<(Entity, Vec3)>,
    ) -> Option<Underfoot> {
        let Self { probe: Probe { physics, surfaces, .. }, mistakes, .. } = self;
        let named = cover.into_iter().chain(ground).find_map(|(collider, point)| {
            surfaces.of(collider, point, &|| physics.part_at(collider, point), mistakes)
        });
        let Some((_, point)) = ground else { return named };
        // A 2D level's colliders are often made apart from its tiles.
        let is_flat = surfaces.poses.space.is_flat;
        named
            .or_else(|| is_flat.then(|| surfaces.on_any_map(point, mistakes))?)
            .or_else(|| surfaces.otherwise(mistakes))
    }

    fn stand_on(&mut self, ground: Option<(Entity, Vec3)>, cover: Option<(Entity, Vec3)>) {
        self.found.underfoot = self.underfoot(ground, cover);
        let Self { probe: Probe { physics, surfaces, .. }, senses, found, .. } = self;
        senses.has_ground = ground.is_some();
        match ground {
            Some((collider, point)) => {
                let pose = surfaces.poses.of(collider).unwrap_or_default();
                let moved = senses.on_ground.step_to(collider, pose, point) / self.dt_s;
                let said = physics.velocity_at(collider, point) * self.physics_speed;
                senses.ground_velocity = if said == Vec3::ZERO { moved } else { said };
            }
            None => senses.on_ground = Foothold::default(),
        }
        // A parent that moves carries it, whatever floor passes under them.
        if found.ground_velocity == Vec3::ZERO {
            found.ground_velocity = senses.ground_velocity;
        }
    }
}
