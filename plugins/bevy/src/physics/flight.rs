//! Whether a body is on its feet, and whether it left them by a jump. Lengths and speeds are a person's.

use bevy_math::Vec3;

/// Wider than a controller's skin. A body on a spring bobs by a stair's height.
const TOUCHING_M: f32 = 0.08;
const FLOATING_M: f32 = 0.25;
/// bevy-tnua lags far above stairs that it goes down, and its spring holds on for a metre.
const CLINGING_M: f32 = 1.1;
/// Not even the top of a jump on the Moon stays this level for this long.
const LEVEL_WITHIN_M: f32 = 0.002;
const LEVEL_FOR_S: f32 = 0.15;
/// A jump gains this much at once, which is a hop of 20 cm.
const JUMP_M_PER_S: f32 = 2.0;
/// A spring throws a body back up with a fifth of the speed of its fall, so a jump must gain more.
const REBOUND_SHARE: f32 = 0.3;
/// A jump may come this late after leaving a ledge, and must have left the ground this soon.
const COYOTE_S: f32 = 0.2;
const TAKE_OFF_S: f32 = 0.1;

/// How high a body rides. Some, as under bevy-tnua, float; that shows as a gap that stays the same.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ride {
    pub height_m: f32,
    pub is_held_up: bool,
    level_at_m: (f32, f32),
    level_for_s: f32,
}

impl Ride {
    /// From the gaps under the sole and under its middle, if there is ground within reach.
    pub fn follow(&mut self, gaps_m: Option<(f32, f32)>, is_rising: bool, dt_s: f32) {
        let (gap_m, middle_gap_m) = gaps_m.unwrap_or((f32::INFINITY, f32::INFINITY));
        self.level_for_s += dt_s;
        // The rim meets a stair while the middle is still level.
        let is_level = (gap_m - self.level_at_m.0).abs() <= TOUCHING_M
            && (middle_gap_m - self.level_at_m.1).abs() <= LEVEL_WITHIN_M;
        if !is_level {
            (self.level_at_m, self.level_for_s) = ((gap_m, middle_gap_m), 0.0);
        } else if self.level_for_s >= LEVEL_FOR_S {
            self.height_m = if gap_m > TOUCHING_M { gap_m } else { 0.0 };
        }
        let slack_m = match self.floats() {
            true if self.is_held_up && !is_rising => CLINGING_M,
            true => FLOATING_M,
            false => TOUCHING_M,
        };
        self.is_held_up = gap_m <= self.height_m + slack_m;
    }

    pub fn floats(&self) -> bool {
        self.height_m > 0.0
    }
}

/// Tells a jump from a ledge, a ramp or a bump: only a jump adds speed at once, and upwards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TakeOff {
    last_m_per_s: Option<Vec3>,
    /// How fast it has lately fallen.
    fell_m_per_s: f32,
    in_air_s: f32,
    pushed_s_ago: Option<f32>,
}

impl TakeOff {
    /// Whether it has jumped, from its velocity and the ground's.
    pub fn follow(
        &mut self,
        [own, ground]: [Vec3; 2],
        up: Vec3,
        is_held_up: bool,
        dt_s: f32,
    ) -> bool {
        // Both are taken over the ground as it moves now, so that a lift that drops away is no push.
        let last = self.last_m_per_s.replace(own).unwrap_or(own);
        let m_per_s = own - ground;
        // Nor is the end of a fall.
        let unfalling = |velocity: Vec3| velocity - up * velocity.dot(up).min(0.0);
        let [now, before] = [m_per_s, last - ground].map(unfalling);
        let gain = (now - before).dot(up);
        let is_push = gain >= JUMP_M_PER_S + REBOUND_SHARE * self.fell_m_per_s
            && now.length_squared() - before.length_squared() >= gain * gain / 2.0
            && self.in_air_s <= COYOTE_S;
        self.fell_m_per_s = (self.fell_m_per_s / (1.0 + dt_s / TAKE_OFF_S)).max(-m_per_s.dot(up));
        self.in_air_s = if is_held_up { 0.0 } else { self.in_air_s + dt_s };
        let earlier = self.pushed_s_ago.map(|ago_s| ago_s + dt_s).filter(|&it| it <= TAKE_OFF_S);
        self.pushed_s_ago = if is_push { Some(0.0) } else { earlier };
        self.pushed_s_ago.take_if(|_| !is_held_up).is_some()
    }
}
