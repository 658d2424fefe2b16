//! The terms that the rules are written in, for one frame.

use super::feet::{Footfalls, Lead};
use super::{Gait, LoudWhen, Rules, Trigger};
use crate::movement::{Foot, Frame, Micros, Motion, Surface, at_least, at_most};

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub rules: &'a Rules,
    pub frame: &'a Frame,
    pub now: &'a Motion,
    pub previous: &'a Motion,
    pub dt_s: f32,
    /// A teleport has ended a flight.
    pub is_rescued: bool,
    pub feet: &'a Footfalls,
    pub frame_surface: &'a Surface,
}

impl Context<'_> {
    /// The timer stands in for feet that are not animated.
    #[inline]
    pub fn trigger(&self) -> Trigger {
        if self.feet.lead == Lead::Speed { Trigger::Timer } else { self.rules.trigger() }
    }

    /// The foot that has come down, and when.
    pub fn plant(&self) -> Option<(Foot, Micros)> {
        let planted = self.frame.plant.map(|foot| (foot, self.now.time));
        planted.or_else(|| self.feet.steps.first().map(|it| (it.foot, it.time)))
    }

    pub fn has_lasted(&self, since: Option<Micros>, ms: f32) -> bool {
        since.is_some_and(|since| self.now.time - since >= Micros::from_ms(ms))
    }

    pub fn base_threshold(&self, motion: &Motion) -> f32 {
        self.rules.threshold_share() * motion.run_speed
    }

    pub fn over_base_threshold(&self, motion: &Motion) -> bool {
        !at_most(motion.ground_speed, self.base_threshold(motion))
    }

    pub fn under_floor(&self, motion: &Motion) -> bool {
        let mut floor = if motion.low() {
            self.rules.floor_when_low_m_per_s()
        } else {
            self.rules.floor_m_per_s()
        };
        if self.rules.floor_follows_run_speed() {
            floor = floor.min(self.rules.floor_share() * motion.run_speed);
        }
        let speed = motion.speed();
        speed == 0.0 || !at_least(speed, floor)
    }

    fn fast(&self) -> bool {
        let from = if self.now.low() {
            self.rules.fast_when_low_m_per_s()
        } else {
            self.rules.fast_m_per_s()
        };
        at_least(self.now.speed(), from)
    }

    pub fn interval(&self) -> Micros {
        let interval_ms = if self.now.on_ladder() {
            self.rules.ladder_interval_ms()
        } else if self.now.water.is_deep() {
            self.rules.wade_interval_ms()
        } else if self.fast() {
            self.rules.fast_interval_ms()
        } else {
            self.rules.interval_ms()
        };
        let extra_ms = if self.now.low() { self.rules.low_extra_interval_ms() } else { 0.0 };
        Micros::from_ms(interval_ms + extra_ms)
    }

    pub fn step_volume(&self) -> f32 {
        self.volume_on(*self.frame_surface)
    }

    /// On the surface under this foot, if the frame names one.
    pub fn step_volume_of(&self, foot: Foot) -> f32 {
        self.volume_on(self.feet.surface_under(foot, self.frame).unwrap_or(*self.frame_surface))
    }

    fn volume_on(&self, floor: Surface) -> f32 {
        let [quiet, loud] = self.rules.surface_volumes(self.now.step_surface(floor));
        let is_loud = match self.rules.loud_when() {
            LoudWhen::Sprinting => self.now.sprint,
            LoudWhen::Fast => self.fast(),
        };
        let volume = if is_loud { loud } else { quiet };
        if self.now.crouched { volume * self.rules.crouched_volume_factor() } else { volume }
    }

    pub fn gait(&self) -> Gait {
        if self.now.crouched {
            Gait::Crouch
        } else if self.now.sprint {
            Gait::Sprint
        } else if self.now.in_quiet_mode() {
            Gait::Walk
        } else {
            Gait::Run
        }
    }
}

/// Runs a "has lasted" clock from the first frame of an unbroken stretch.
pub(super) fn keep_clock(since: &mut Option<Micros>, holds: bool, now: Micros) {
    *since = holds.then(|| since.unwrap_or(now));
}
