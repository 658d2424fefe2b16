use super::{Micros, Support, Surface, Water};
use crate::enumeration::enumeration;

/// A cleaned frame: no gaps, speeds in m/s and relative to the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    pub time: Micros,
    pub horizontal_velocity: [f32; 2],
    pub ground_speed: f32,
    pub upward_speed: f32,
    /// How much lower the true speed may be, when it is estimated from positions.
    pub speed_doubt: f32,
    pub yaw_degrees: f32,
    pub support: Support,
    pub water: Water,
    pub crouch: bool,
    pub crouched: bool,
    pub walk: bool,
    pub aim: bool,
    pub sprint: bool,
    pub run_speed: f32,
    pub base_speed: f32,
}

enumeration! {
    /// In the order in which keys pressed together arm.
    pub(crate) enum QuietKey { Crouch "crouch", Walk "walk", Aim "aim", }
}

impl Motion {
    /// On dry ground, at rest, and with no key down.
    pub fn standing(time: Micros, run_speed: f32) -> Self {
        Self {
            time,
            horizontal_velocity: [0.0; 2],
            ground_speed: 0.0,
            upward_speed: 0.0,
            speed_doubt: 0.0,
            yaw_degrees: 0.0,
            support: Support::Ground,
            water: Water::Dry,
            crouch: false,
            crouched: false,
            walk: false,
            aim: false,
            sprint: false,
            run_speed,
            base_speed: run_speed,
        }
    }

    /// East, north and up.
    pub(super) fn set_velocity(&mut self, [east, north, upward]: [f32; 3]) {
        self.horizontal_velocity = [east, north];
        self.ground_speed = length([east, north]);
        self.upward_speed = upward;
        self.speed_doubt = 0.0;
    }

    /// Ground speed, but the full speed on a ladder.
    pub fn speed(&self) -> f32 {
        if self.on_ladder() {
            length([self.ground_speed, self.upward_speed])
        } else {
            self.ground_speed
        }
    }

    /// The ground speed that is beyond doubt, which is the one to hold against a sneak.
    pub fn proven_speed(&self) -> f32 {
        self.ground_speed - self.speed_doubt
    }

    /// The horizontal velocity, at that speed.
    #[inline]
    pub fn proven_velocity(&self) -> [f32; 2] {
        if self.speed_doubt == 0.0 {
            return self.horizontal_velocity;
        }
        let share = (self.proven_speed() / self.ground_speed).max(0.0);
        self.horizontal_velocity.map(|speed| speed * share)
    }

    pub fn on_ladder(&self) -> bool {
        self.support.is_climbing()
    }

    pub fn airborne(&self) -> bool {
        self.support.is_unsupported() && self.water.is_dry()
    }

    /// What a foot meets above this floor.
    pub fn step_surface(&self, floor: Surface) -> Surface {
        match self.water {
            _ if self.on_ladder() => Surface::LADDER,
            Water::Waist => Surface::WADE,
            Water::Feet => Surface::WATER,
            Water::Dry => floor,
        }
    }

    pub fn low(&self) -> bool {
        self.crouched || self.on_ladder()
    }

    pub fn is_near_floor(&self) -> bool {
        self.crouched || self.support.is_crawling()
    }

    pub fn in_quiet_mode(&self) -> bool {
        self.crouched || self.walk || self.aim
    }

    pub fn any_quiet_key_down(&self) -> bool {
        self.crouch || self.walk || self.aim
    }

    pub fn is_down(&self, key: QuietKey) -> bool {
        match key {
            QuietKey::Crouch => self.crouch,
            QuietKey::Walk => self.walk,
            QuietKey::Aim => self.aim,
        }
    }

    pub fn is_in_effect(&self, key: QuietKey) -> bool {
        match key {
            QuietKey::Crouch => self.crouched,
            QuietKey::Walk | QuietKey::Aim => self.is_down(key),
        }
    }
}

pub(crate) fn length<const N: usize>(vector: [f32; N]) -> f32 {
    vector.iter().map(|component| component * component).sum::<f32>().sqrt()
}

/// A speed that is on a threshold on paper stays on it after the change of units.
const ROUNDING: f32 = 1.0 + 4.0 * f32::EPSILON;

pub(crate) fn at_most(speed: f32, limit: f32) -> bool {
    speed <= limit * ROUNDING
}

pub(crate) fn at_least(speed: f32, limit: f32) -> bool {
    at_most(limit, speed)
}
