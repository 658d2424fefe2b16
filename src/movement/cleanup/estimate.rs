//! Velocity from positions alone: cutting them into segments, and telling walking from all else.

use super::CleanupSettings;
use super::delta::PositionDelta;
use super::path::{Path, Segment};
use super::vector::Vector;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Estimate {
    pub phase: Phase,
    /// From the start of this segment; at rest, from the middle of the noise.
    pub offset_m: Vector,
    pub elapsed_s: f32,
    pub repeated_for_s: f32,
    pub last_segment_m: Vector,
    pub path: Path,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Resting,
    /// The position has moved once. Only a second move tells walking from a teleport or noise.
    Leaving,
    Moving,
    /// Moving, but the last segment was left out as a teleport. A second like it is real speed.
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
/// A diagonal is √2 times a tile.
const MOST_HOP_RATIO: f32 = 1.5;

impl Estimate {
    /// Takes over from a velocity that was trusted until now.
    pub fn continuing(velocity: Vector, dt_s: f32, settings: &CleanupSettings) -> Self {
        let mut estimate = Self::default();
        estimate.path.clear();
        if velocity.length() * settings.longest_gap_s > settings.noise_m {
            estimate.phase = Phase::Moving;
            estimate.last_segment_m = velocity * dt_s;
            let segment = Segment { metres: velocity.length() * dt_s, seconds: dt_s };
            estimate.path.push(segment, settings);
        }
        estimate
    }

    pub fn velocity(&self) -> Vector {
        match self.is_moving() {
            true => self.last_segment_m.with_length(self.path.speed_m_per_s),
            false => Vector::ZERO,
        }
    }

    pub fn is_moving(&self) -> bool {
        matches!(self.phase, Phase::Moving | Phase::Jumped)
    }

    /// Whether a first move, too little for an estimate, is what this velocity would have made.
    pub fn bears_out(&self, velocity: Vector, settings: &CleanupSettings) -> bool {
        let moved_m = self.last_segment_m.length();
        self.phase == Phase::Leaving
            && moved_m > settings.beyond_noise_m().max(velocity.length() * self.elapsed_s)
            && self.last_segment_m.points_along(velocity, settings.follow_share)
    }

    pub fn follow(&mut self, delta: &PositionDelta, settings: &CleanupSettings) {
        self.offset_m = self.offset_m + delta.walked_m;
        self.elapsed_s += delta.dt_s;
        self.repeated_for_s = if delta.repeated { self.repeated_for_s + delta.dt_s } else { 0.0 };
        if delta.marked_teleport {
            let was_moving = self.phase == Phase::Moving;
            return self.begin(if was_moving { Phase::Jumped } else { Phase::Resting });
        }
        let may_hop = delta.walked_m == Vector::ZERO && self.phase != Phase::Resting;
        let gap_s =
            settings.longest_wait_s(if may_hop { self.last_segment_m.length() } else { 0.0 });
        let is_news = !delta.repeated || self.repeated_for_s > gap_s;
        let has_moved =
            is_news && delta.walked_m != Vector::ZERO && self.offset_m.length() > settings.noise_m;
        match self.phase {
            Phase::Resting if has_moved => self.begin(Phase::Leaving),
            Phase::Resting if is_news => self.drift_to_middle(settings),
            Phase::Resting => {}
            _ if has_moved && self.elapsed_s >= settings.shortest_segment_s() => {
                self.end_segment(delta, settings)
            }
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
        let kept = settings.settling_s / (settings.settling_s + self.elapsed_s);
        self.offset_m = self.offset_m * kept;
        self.elapsed_s = 0.0;
        // Ending at zero avoids slow subnormal numbers.
        if self.offset_m.length() < 1e-6 {
            self.offset_m = Vector::ZERO;
        }
    }

    fn end_segment(&mut self, delta: &PositionDelta, settings: &CleanupSettings) {
        let segment = Segment { metres: self.offset_m.length(), seconds: self.elapsed_s };
        let speed = self.path.speed_m_per_s;
        let turns_back = self.offset_m.dot(self.last_segment_m) < 0.0;
        // A late packet makes a segment longer, but does not turn it round.
        let lateness_s = if turns_back { 0.0 } else { settings.jitter_s };
        let outruns = |m_per_s: f32| {
            let reach_m = m_per_s * (segment.seconds + lateness_s) + settings.noise_m / 2.0;
            settings.detect_teleports && segment.metres > reach_m
        };
        let is_teleport = outruns(settings.teleport_m_per_s);
        let goes_on =
            self.offset_m.points_along(self.last_segment_m, ONWARD_COSINE) && !is_teleport;
        let may_be_noise = segment.metres < settings.beyond_noise_m();
        let is_walking = match self.phase {
            _ if !is_teleport && self.hops_on(delta, settings) => true,
            Phase::Leaving => {
                goes_on && segment.metres >= LEAST_SECOND_MOVE_SHARE * self.last_segment_m.length()
            }
            Phase::Overdue => {
                goes_on && !outruns(speed) && segment.speed() >= LEAST_RESUMED_SHARE * speed
            }
            Phase::Moving if is_teleport || outruns(speed) => return self.begin(Phase::Jumped),
            _ => !(is_teleport || (may_be_noise && turns_back)),
        };
        if is_walking {
            self.path.push(segment, settings);
            self.begin(Phase::Moving);
        } else if may_be_noise && turns_back {
            let from_middle_m = self.offset_m * 0.5;
            self.begin(Phase::Resting);
            self.offset_m = from_middle_m;
        } else {
            self.begin(Phase::Leaving);
        }
    }

    /// Whether the segment is a hop to another tile, as the last was. Hops keep to no speed and no
    /// direction, and only one straight back, as a position that flickers makes, starts no walk.
    fn hops_on(&self, delta: &PositionDelta, settings: &CleanupSettings) -> bool {
        let [metres, last_m] = [self.offset_m, self.last_segment_m].map(Vector::length);
        !self.is_moving()
            && settings.is_tile(metres)
            && settings.is_tile(last_m)
            && self.elapsed_s <= settings.longest_wait_s(metres)
            && self.elapsed_s > delta.dt_s
            && metres.max(last_m) <= MOST_HOP_RATIO * metres.min(last_m)
            && self.offset_m.points_along(self.last_segment_m, -ONWARD_COSINE)
    }

    /// Starts a segment at the present position.
    fn begin(&mut self, phase: Phase) {
        if matches!(phase, Phase::Resting | Phase::Leaving) {
            self.path.clear();
        }
        if phase != Phase::Jumped {
            self.last_segment_m = self.offset_m;
        }
        self.phase = phase;
        self.offset_m = Vector::ZERO;
        self.elapsed_s = 0.0;
    }
}
