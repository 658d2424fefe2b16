//! Velocity from positions alone: cutting them into legs, and telling walking from all else.

use serde::{Deserialize, Serialize};

use super::CleanupSettings;
use super::path::{Leg, Path};
use super::sighting::Sighting;
use super::vector::Vector;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Estimate {
    phase: Phase,
    /// From the start of this leg; at rest, from the middle of the noise.
    offset_m: Vector,
    elapsed_s: f32,
    repeated_for_s: f32,
    last_leg_m: Vector,
    pub path: Path,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    #[default]
    Resting,
    /// The position has moved once. Only a second move tells walking from a teleport or noise.
    Leaving,
    Moving,
    /// Moving, but the last leg was left out as a teleport. A second like it is real speed.
    Jumped,
    /// The next position is late: a stop, or a lost packet.
    Overdue,
}

/// Within 60°.
const ONWARD_COSINE: f32 = 0.5;
/// A second move less than this share of the first makes the first a teleport.
const LEAST_SECOND_MOVE_SHARE: f32 = 0.25;
/// A late position that shows less than this share of the old speed follows a real stop.
const LEAST_RESUMED_SHARE: f32 = 0.6;

impl Estimate {
    /// Takes over from a velocity that was trusted until now.
    pub fn continuing(velocity: Vector, dt_s: f32, settings: &CleanupSettings) -> Self {
        let mut estimate = Self::default();
        estimate.path.clear();
        if velocity.length() * settings.longest_gap_s > settings.noise_m {
            estimate.phase = Phase::Moving;
            estimate.last_leg_m = velocity * dt_s;
            estimate.path.push(Leg { metres: velocity.length() * dt_s, seconds: dt_s }, settings);
        }
        estimate
    }

    pub fn velocity(&self) -> Vector {
        match self.phase {
            Phase::Moving | Phase::Jumped => self.last_leg_m.with_length(self.path.speed_m_per_s()),
            Phase::Resting | Phase::Leaving | Phase::Overdue => Vector::ZERO,
        }
    }

    /// Whether a first move, too little for an estimate, is what this velocity would have made.
    pub fn bears_out(&self, velocity: Vector, settings: &CleanupSettings) -> bool {
        let moved_m = self.last_leg_m.length();
        self.phase == Phase::Leaving
            && moved_m > settings.beyond_noise_m().max(velocity.length() * self.elapsed_s)
            && self.last_leg_m.points_along(velocity, settings.follow_share)
    }

    pub fn follow(&mut self, sighting: &Sighting, settings: &CleanupSettings) {
        self.offset_m = self.offset_m + sighting.walked_m;
        self.elapsed_s += sighting.dt_s;
        self.repeated_for_s =
            if sighting.repeated { self.repeated_for_s + sighting.dt_s } else { 0.0 };
        if sighting.marked_teleport {
            let was_moving = self.phase == Phase::Moving;
            return self.begin(if was_moving { Phase::Jumped } else { Phase::Resting });
        }
        let is_news = !sighting.repeated || self.repeated_for_s > settings.longest_gap_s;
        let has_moved = is_news
            && sighting.walked_m != Vector::ZERO
            && self.offset_m.length() > settings.noise_m;
        match self.phase {
            Phase::Resting if has_moved => self.begin(Phase::Leaving),
            Phase::Resting if is_news => self.drift_to_middle(settings),
            Phase::Resting => {}
            _ if has_moved && self.elapsed_s >= settings.shortest_leg_s() => self.end_leg(settings),
            _ if is_news && !has_moved && self.elapsed_s > settings.longest_gap_s => {
                self.begin(Phase::Resting);
            }
            Phase::Moving | Phase::Jumped if self.elapsed_s > self.path.patience_s(settings) => {
                self.phase = Phase::Overdue;
            }
            _ => {}
        }
    }

    fn drift_to_middle(&mut self, settings: &CleanupSettings) {
        let memory_s = 2.0 * settings.window_s;
        self.offset_m = self.offset_m * (memory_s / (memory_s + self.elapsed_s));
        self.elapsed_s = 0.0;
        // Ending at zero avoids slow subnormal numbers.
        if self.offset_m.length() < 1e-6 {
            self.offset_m = Vector::ZERO;
        }
    }

    fn end_leg(&mut self, settings: &CleanupSettings) {
        let leg = Leg { metres: self.offset_m.length(), seconds: self.elapsed_s };
        let speed = self.path.speed_m_per_s();
        let turns_back = self.offset_m.dot(self.last_leg_m) < 0.0;
        // A late packet makes a leg longer, but does not turn it round.
        let lateness_s = if turns_back { 0.0 } else { settings.jitter_s };
        let outruns = |m_per_s: f32| {
            let reach_m = m_per_s * (leg.seconds + lateness_s) + settings.noise_m / 2.0;
            settings.detect_teleports && leg.metres > reach_m
        };
        let is_teleport = outruns(settings.teleport_m_per_s);
        let goes_on = self.offset_m.points_along(self.last_leg_m, ONWARD_COSINE) && !is_teleport;
        let may_be_noise = leg.metres < settings.beyond_noise_m();
        let is_walking = match self.phase {
            Phase::Leaving => {
                goes_on && leg.metres >= LEAST_SECOND_MOVE_SHARE * self.last_leg_m.length()
            }
            Phase::Overdue => {
                goes_on && !outruns(speed) && leg.speed() >= LEAST_RESUMED_SHARE * speed
            }
            Phase::Moving if is_teleport || outruns(speed) => return self.begin(Phase::Jumped),
            _ => !(is_teleport || (may_be_noise && turns_back)),
        };
        if is_walking {
            self.path.push(leg, settings);
            self.begin(Phase::Moving);
        } else if may_be_noise && turns_back {
            let from_middle_m = self.offset_m * 0.5;
            self.begin(Phase::Resting);
            self.offset_m = from_middle_m;
        } else {
            self.begin(Phase::Leaving);
        }
    }

    /// Starts a leg at the present position.
    fn begin(&mut self, phase: Phase) {
        if matches!(phase, Phase::Resting | Phase::Leaving) {
            self.path.clear();
        }
        if phase != Phase::Jumped {
            self.last_leg_m = self.offset_m;
        }
        self.phase = phase;
        self.offset_m = Vector::ZERO;
        self.elapsed_s = 0.0;
    }
}
