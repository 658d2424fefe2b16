//! Whether the position follows the reported velocity.

use super::delta::PositionDelta;
use super::vector::Vector;
use super::{CleanupSettings, Report};
use crate::movement::{Micros, Motion};

/// Positions written with a few decimals are off by this much.
const ROUNDING_M: f32 = 0.0005;
/// A character who sets off within a frame covers about half of what its final speed would.
const LEAST_SHARE_WHILE_SPEEDING_UP: f32 = 0.45;
/// One stray position is a nudge, and more are noise.
const STRAYS_THAT_SHOW_NOISE: u8 = 2;

/// Whether a frame plainly needs no cleaning. Nearly all are like that, so this is [`follows`] for
/// a character on the ground, in the world's own units and with no division or root.
#[inline]
pub(super) fn is_plain(
    now: &Motion,
    report: Report,
    dt: Micros,
    settings: &CleanupSettings,
) -> bool {
    let Report { frame, basis, last_position, .. } = report;
    let (Some(velocity), Some(to), Some(from)) = (frame.velocity, frame.position, last_position)
    else {
        return frame.position.is_none();
    };
    let dt_s = dt.span_s();
    let Vector(error) = Vector(to) - Vector(from) - Vector(velocity) * dt_s;
    let [east, north, _] = basis.upright(error);
    let allowed = allowed_m(now.ground_speed * dt_s, settings) * basis.units_per_metre();
    now.support.is_grounded() && east * east + north * north <= allowed * allowed
}

pub(super) fn follows(delta: &PositionDelta, velocity: Vector, settings: &CleanupSettings) -> bool {
    let (error_m, allowed_m) = compare(delta, velocity, settings);
    error_m.dot(error_m) <= allowed_m * allowed_m
}

/// Whether a frame that failed [`follows`] is sound all the same: the game moved the character
/// before changing its velocity, or teleported it.
pub(super) fn is_excused(
    delta: &PositionDelta,
    velocity: Vector,
    velocity_before: Vector,
    settings: &CleanupSettings,
) -> bool {
    let (error_m, allowed_m) = compare(delta, velocity, settings);
    let (walked_m, reported_m) = (delta.walked_m.length(), velocity.length() * delta.dt_s);
    let changed_m = (velocity - velocity_before).length() * delta.dt_s;
    delta.marked_teleport
        || walked_m > reported_m + settings.beyond_noise_m()
        || (walked_m >= LEAST_SHARE_WHILE_SPEEDING_UP * reported_m
            && error_m.length() <= allowed_m + changed_m)
}

fn compare(delta: &PositionDelta, velocity: Vector, settings: &CleanupSettings) -> (Vector, f32) {
    let reported_m = velocity * delta.dt_s;
    (delta.walked_m - reported_m, allowed_m(reported_m.length(), settings))
}

#[inline]
fn allowed_m(reported_m: f32, settings: &CleanupSettings) -> f32 {
    (1.0 - settings.follow_share) * reported_m + ROUNDING_M
}

/// How well a doubted velocity has been followed lately.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Agreement {
    pub strays: u8,
    pub followed_m: f32,
    pub followed_s: f32,
}

impl Agreement {
    /// Says whether to trust the velocity again. Noise can follow it for a frame by chance.
    pub fn is_restored_by(
        &mut self,
        delta: &PositionDelta,
        velocity: Vector,
        settings: &CleanupSettings,
    ) -> bool {
        if !follows(delta, velocity, settings) {
            let strays = self.strays.saturating_add((!delta.repeated).into());
            *self = Self { strays, ..Self::default() };
            return false;
        }
        self.followed_m += delta.walked_m.length();
        self.followed_s += delta.dt_s;
        (self.strays < STRAYS_THAT_SHOW_NOISE && !delta.repeated)
            || self.followed_m > settings.beyond_noise_m()
            || self.followed_s > settings.window_s
    }
}
