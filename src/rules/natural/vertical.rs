//! How a character moves along its up, measured against the ground that it last stood on.
//!
//! Neither source can be believed alone. A controller's velocity presses into the floor, and its
//! position snaps down stairs. So a velocity counts only as far as the position follows it.

use std::mem::take;

use super::Context;
use super::speedometer::{Sample, Speedometer};
use crate::movement::{Micros, length};

/// A position that covers this share of a velocity follows it. It lags by a frame at the start.
const FOLLOW_SHARE: f32 = 0.3;
/// A slower velocity is believed as it is, since rounding hides it in the position.
const SLOW_M_PER_S: f32 = 0.5;
/// Over less time, rounding in two positions would look like gravity.
const SHORTEST_SPAN_S: f32 = 0.024;
/// Frames further apart may gain no more speed than these, so that a teleport is no fall.
const LONGEST_SPAN_S: f32 = 0.1;
/// A position that repeats for less time is waiting for a physics tick, at 20 Hz or more.
const TICK_GAP_S: f32 = 0.051;
/// A position that moves on within this time of repeating may have waited for the network.
const NETWORK_GAP_S: f32 = 0.3;
const REMOTE_FOR_S: f32 = 1.0;
/// Positions that come more seldom are taken for a network's, whose timing is too uneven to trust.
const STEADY_FRAME_S: f32 = 0.07;
/// A move of this much, after this long with none, is a hop from tile to tile.
const HOP_M: f32 = 0.25;
const HOP_AFTER_S: f32 = 0.09;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vertical {
    /// The ground's upward speed, which a controller may stop reporting in the air.
    pub ground_m_per_s: f32,
    /// As of the last sample.
    pub upward_m_per_s: f32,
    /// These two are since the last sample.
    pub risen_m: f32,
    pub elapsed_s: f32,
    /// For how long the position has repeated.
    pub still_s: f32,
    /// When a position last moved on after a wait, and whether it had done so shortly before.
    pub waited_at: Micros,
    pub waits_often: bool,
    pub speedometer: Speedometer,
    /// For how long the flag has said air, with nothing bearing the body up.
    pub adrift_s: f32,
}

/// What one frame adds.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    /// `None` while there is no new height.
    pub risen_m: Option<f32>,
    /// `None` while there is no new speed to go by.
    pub sample: Option<Sample>,
    /// The descent looks much faster than the last sample's, though that may be timing.
    pub seems_faster: bool,
}

impl Default for Vertical {
    fn default() -> Self {
        Self {
            ground_m_per_s: 0.0,
            upward_m_per_s: 0.0,
            risen_m: 0.0,
            elapsed_s: 0.0,
            still_s: f32::MAX,
            waited_at: Micros::LONG_AGO,
            waits_often: false,
            speedometer: Speedometer::default(),
            adrift_s: 0.0,
        }
    }
}

impl Vertical {
    /// Whether a new position comes with every frame, and often.
    pub(super) fn is_steady(&self, context: &Context) -> bool {
        !self.is_remote(context)
            && context.dt_s <= STEADY_FRAME_S * context.body.time_scale.max(1.0)
    }

    fn is_remote(&self, context: &Context) -> bool {
        self.waits_often && context.seconds_since(self.waited_at) < REMOTE_FOR_S
    }

    /// Whether the body has just moved in one go. Ask before [`Self::follow`].
    pub(super) fn shows_a_hop(&self, context: &Context) -> bool {
        let Context { frame, body, .. } = context;
        frame.velocity.is_none()
            && self.still_s + context.dt_s >= HOP_AFTER_S
            && context.moved_m().is_some_and(|moved_m| length(moved_m) >= HOP_M * body.size)
    }

    /// Whether a body in flight cannot have got here by flying. Ask before [`Self::follow`].
    pub(super) fn shows_a_teleport(&self, context: &Context) -> bool {
        let ([east, north], settings) =
            (context.previous.horizontal_velocity, context.rules.cleanup());
        let velocity = [east, north, self.upward_m_per_s + self.ground_m_per_s];
        let seconds = context.dt_s + self.still_s.min(settings.longest_gap_s);
        context.moved_m().is_some_and(|moved_m| settings.is_teleport(moved_m, velocity, seconds))
    }

    #[inline]
    pub(super) fn follow(&mut self, is_teleport: bool, context: &Context) -> Reading {
        let Context { rules, body, frame, now, dt_s, basis, .. } = *context;
        let upward = |vector| basis.upright(vector)[2] / basis.units_per_metre();
        if frame.ground_velocity != [0.0; 3] {
            self.ground_m_per_s = upward(frame.ground_velocity);
        } else if !now.support.is_unsupported() || now.water.is_deep() {
            self.ground_m_per_s = 0.0;
        }
        let reported = frame.velocity.map(|velocity| upward(velocity) - self.ground_m_per_s);
        if dt_s == 0.0 || is_teleport {
            (self.upward_m_per_s, self.risen_m, self.elapsed_s) =
                (reported.unwrap_or(0.0), 0.0, 0.0);
            self.speedometer = Speedometer::default();
            return Reading::default();
        }

        let moved = context.moved_m().filter(|&moved_m| moved_m != [0.0; 3]);
        let waited_s = self.still_s;
        if moved.is_some() && waited_s > TICK_GAP_S && waited_s < NETWORK_GAP_S {
            self.waits_often = context.seconds_since(self.waited_at) < REMOTE_FOR_S;
            self.waited_at = now.time;
        }
        self.still_s = if moved.is_some() { 0.0 } else { waited_s + dt_s };
        self.elapsed_s += dt_s;
        self.risen_m += moved.map_or(0.0, |moved_m| moved_m[2]);
        self.risen_m -= self.ground_m_per_s * dt_s;

        let (before_m_per_s, span_s) = (self.upward_m_per_s, self.elapsed_s);
        let is_overdue = self.still_s * 1e3 > rules.longest_position_gap_ms();
        let is_awaited = || self.still_s <= TICK_GAP_S || (!is_overdue && self.is_remote(context));
        let most_gained =
            rules.strongest_gravity_m_per_s2() * span_s.min(LONGEST_SPAN_S * body.time_scale);
        let upward_m_per_s = match reported {
            Some(speed) if frame.position.is_none() && is_overdue => {
                self.risen_m = (before_m_per_s + speed) / 2.0 * span_s;
                speed
            }
            Some(speed) if speed.abs() < SLOW_M_PER_S * body.time_scale => speed,
            _ if moved.is_none() && is_awaited() => return Reading::default(),
            Some(speed) => match self.risen_m / (speed * span_s) {
                share if share >= FOLLOW_SHARE => speed,
                share => speed * share.max(0.0),
            },
            None if moved.is_some() && span_s < SHORTEST_SPAN_S * body.time_scale => {
                return Reading::default();
            }
            None => return self.measure(dt_s.max(waited_s).min(TICK_GAP_S), most_gained),
        };
        // A position that has waited for its tick makes up for it.
        let reach_m =
            (before_m_per_s.abs().max(upward_m_per_s.abs()) + most_gained) * (span_s + TICK_GAP_S);
        let risen_m = self.risen_m.min(reach_m).max(-reach_m);
        (self.upward_m_per_s, self.risen_m, self.elapsed_s) = (upward_m_per_s, 0.0, 0.0);
        let gain_m_per_s2 = (before_m_per_s - upward_m_per_s) / span_s;
        let most_gain_m_per_s2 = gain_m_per_s2;
        let sample = Sample { before_m_per_s, upward_m_per_s, gain_m_per_s2, most_gain_m_per_s2 };
        Reading { risen_m: Some(risen_m), sample: Some(sample), seems_faster: false }
    }

    /// For a character with no velocity.
    #[inline(never)]
    fn measure(&mut self, doubt_s: f32, most_gained_m_per_s: f32) -> Reading {
        let (mut risen_m, span_s) = (take(&mut self.risen_m), take(&mut self.elapsed_s));
        let descent_m_per_s = -self.upward_m_per_s.min(0.0);
        // What is too sudden for gravity and for timing is a controller's snap down a stair.
        let unread_m_per_s = most_gained_m_per_s * self.speedometer.elapsed_s / span_s;
        let is_snap =
            -risen_m > (3.0 * descent_m_per_s + unread_m_per_s + most_gained_m_per_s) * span_s;
        if is_snap {
            risen_m = -(descent_m_per_s + most_gained_m_per_s) * span_s;
        }
        let mut sample = self.speedometer.read(self.upward_m_per_s, risen_m, [span_s, doubt_s]);
        if let Some(sample) = &mut sample {
            self.upward_m_per_s = sample.upward_m_per_s;
            if is_snap {
                (sample.gain_m_per_s2, sample.most_gain_m_per_s2) = (0.0, 0.0);
            }
        }
        let seems_faster = -risen_m > 1.4 * descent_m_per_s * span_s;
        Reading { risen_m: Some(risen_m), sample, seems_faster }
    }
}
