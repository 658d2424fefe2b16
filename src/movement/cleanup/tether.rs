//! Going nowhere: a body that is stuck shakes to and fro, with a velocity that is true.

use super::CleanupSettings;
use super::vector::Vector;
use crate::movement::Motion;

/// Fewer are a player's, who taps one key and then the other.
const TURNS_THAT_SHOW_SHAKING: u8 = 3;
/// A turn of over 120°.
const TURN_COSINE: f32 = -0.5;

/// Ties a body that has swerved to the spot where it did, until it gets away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tether {
    pub offset_m: Vector,
    /// The velocity at the last turn, and the time since.
    pub heading: Vector,
    pub straight_s: f32,
    pub turns: u8,
}

/// Whether the velocity changes so fast that the body may never leave the spot. In the air too,
/// since a body that is wedged is seldom on the ground.
#[inline]
pub(super) fn swerves(now: &Motion, previous: &Motion, settings: &CleanupSettings) -> bool {
    let ([east, north], [was_east, was_north]) =
        (now.horizontal_velocity, previous.horizontal_velocity);
    let (change, speed) = ([east - was_east, north - was_north], now.ground_speed);
    let needed = speed * speed * (now.time - previous.time).span_s();
    let reach_m = settings.tether_m();
    (change[0] * change[0] + change[1] * change[1]) * reach_m * reach_m > needed * needed
}

impl Tether {
    pub(super) fn new(previous: &Motion) -> Self {
        let heading = Vector::walking_velocity(previous);
        Self { offset_m: Vector::ZERO, heading, straight_s: 0.0, turns: 0 }
    }

    /// Takes the speed from a body that only shakes. `None` once it is away, or at rest.
    pub(super) fn hold(
        mut self,
        now: &mut Motion,
        dt_s: f32,
        settings: &CleanupSettings,
    ) -> Option<Self> {
        let velocity = Vector::walking_velocity(now);
        self.offset_m = self.offset_m + velocity * dt_s;
        self.straight_s += dt_s;
        if self.offset_m.length() > settings.tether_m() || self.straight_s > settings.swing_s() {
            return None;
        }
        if self.heading == Vector::ZERO {
            self.heading = velocity;
        } else if velocity.points_along(self.heading * -1.0, -TURN_COSINE) {
            (self.heading, self.straight_s) = (velocity, 0.0);
            self.turns = self.turns.saturating_add(1);
        }
        if self.turns >= TURNS_THAT_SHOW_SHAKING {
            now.set_velocity([0.0, 0.0, if now.on_ladder() { 0.0 } else { now.upward_speed }]);
        }
        Some(self)
    }
}
