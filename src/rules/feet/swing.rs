//! One foot: it lifts, swings forward, and comes down once it goes no further and is low.

use super::course::{Bearing, TRAVELS_FROM};
use super::plane::{self, dot};
use crate::movement::{Vector, greater, length, lesser};

/// A swing goes this far forward, and this high. With no travel to vouch for it, it goes higher.
const LEAST_REACH: f32 = 0.2;
const LEAST_LIFT: f32 = 0.015;
const LEAST_LIFT_ON_THE_SPOT: f32 = 0.03;
/// In a shuffle a foot also steps by going this far in any direction, or this high, as in a march.
const LEAST_SHUFFLE: f32 = 0.1;
const LEAST_MARCH: f32 = 0.09;
/// A foot that goes forward more slowly has ended its swing.
const STOPPED_UNDER: f32 = 0.08;
const STILL_SWINGS_FROM: f32 = 0.15;
/// A foot is down within this of its floor, and this share of the height that it fell from, which is
/// less for an ankle. The sole touches before the bone is at its lowest, by about this long.
const DOWN_WITHIN: f32 = 0.028;
const DOWN_WITHIN_SHARE: f32 = 0.12;
const SOLE_LEADS_S: f32 = 0.018;
/// With no swing to end, it is down within this share.
const SET_DOWN_SHARE: f32 = 0.3;
/// A walker's heel strikes with the toes up. In a run, the two feet are higher than this together. With
/// more feet, each has a quarter of it.
const WALKS_UNDER: f32 = 0.38;
/// A foot that would reach its floor sooner than this is waited for.
const WAITED_FOR_S: f32 = 0.105;
/// A foot that goes back at this share of the body's speed, and sinks less than this as it does, is
/// on something, such as a kerb, or on a slope a higher stair.
const CARRIED_SHARE: f32 = 0.7;
const CARRIED_SLOPE: f32 = 0.2;
const HIGHEST_KERB: f32 = 0.22;
/// So is one that has sunk to this, and no further, as when another clip has a higher floor.
const BOTTOMS_WITHIN: f32 = 0.15;
/// So is one that is this slow and this low.
const AT_REST_UNDER: f32 = 0.25;
const AT_REST_WITHIN: f32 = 0.06;
/// A foot's floor rises this much at a contact at most, since one in a blend may be well above it. With
/// no contact, a dip is forgotten after one or two of these spans.
const FLOOR_RISES_BY: f32 = 0.04;
const FLOOR_KEPT_S: f32 = 1.5;
/// The way back counts as a stance where it is flatter than this.
const FLAT_SLOPE: f32 = 0.4;

/// All but the place and the floor start again at each contact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Swing {
    /// East, north and up.
    pub place: Vector,
    /// The lowest that it has lately been, from which its heights are measured. So no rest pose is needed.
    pub floor: f32,
    /// The lowest that it has been within this last span.
    pub low: f32,
    pub low_s: f32,
    /// The highest that it has been: in all, together with every other foot, and since it last went forward.
    pub lift: f32,
    pub lift_shared: f32,
    pub top: f32,
    /// How far it has gone: forward, in any direction off its floor, and back on the level.
    pub reach: f32,
    pub path: f32,
    pub stance: f32,
    /// Its speeds at the last pose.
    pub onward: f32,
    pub sink: f32,
}

/// What one foot is judged against.
pub(super) struct Scene {
    pub bearing: Bearing,
    pub per_s: f32,
    /// The heights of the feet over their floors.
    pub lowest: f32,
    /// For a biped.
    pub height_sum: Option<f32>,
    /// The character is on its way, if only on the spot.
    pub is_going: bool,
    pub may_shuffle: bool,
}

/// How a foot has moved since the last pose.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub level: [f32; 2],
    pub ahead: f32,
    pub risen: f32,
    /// Towards the slope on which the body is.
    pub sunk: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// As a share of the time since the last pose.
    pub ago: f32,
    pub sink: f32,
    /// The ground has shown itself, by stopping the foot.
    pub is_carried: bool,
}

impl Swing {
    pub(super) fn at(place: Vector, floor: f32) -> Self {
        Self { place, floor, low: floor, ..Self::default() }
    }

    /// For a foot that has come down at this altitude.
    pub(super) fn put_down(&mut self, altitude: f32) {
        let floor = lesser(altitude, self.floor + FLOOR_RISES_BY);
        *self = Self { floor, onward: self.onward, ..Self::at(self.place, altitude) };
    }

    /// Over the slope on which the body is.
    #[inline(always)]
    pub(super) fn altitude(Vector([east, north, up]): Vector, bearing: &Bearing) -> f32 {
        up - dot([east, north], bearing.incline)
    }

    #[inline(always)]
    pub(super) fn follow_floor(&mut self, altitude: f32, dt_s: f32) {
        (self.floor, self.low) = (lesser(self.floor, altitude), lesser(self.low, altitude));
        self.low_s += dt_s;
        if self.low_s > FLOOR_KEPT_S {
            (self.floor, self.low, self.low_s) = (self.low, altitude, 0.0);
        }
    }

    #[inline(always)]
    pub(super) fn move_to(&mut self, place: Vector, bearing: &Bearing) -> Move {
        let before = std::mem::replace(&mut self.place, place);
        let level = plane::level(place - before);
        // In a turn the feet go round with the course, and in a sidestep they do not. Neither is a swing.
        let unturned = dot(level, bearing.forward);
        let turned = dot(plane::level(place), bearing.forward)
            - dot(plane::level(before), bearing.forward_before);
        let ahead = if unturned.abs() < turned.abs() { unturned } else { turned };
        let risen = place.up() - before.up();
        Move { level, ahead, risen, sunk: dot(level, bearing.incline) - risen }
    }

    #[inline(always)]
    pub(super) fn has_swung(&self, speed: f32) -> bool {
        let least_lift = if speed > TRAVELS_FROM { LEAST_LIFT } else { LEAST_LIFT_ON_THE_SPOT };
        self.reach > LEAST_REACH && self.lift > least_lift
    }

    /// Says whether it may have come down.
    #[inline(always)]
    pub(super) fn follow(&mut self, moved: Move, height: f32, scene: &Scene) -> bool {
        let Scene { ref bearing, per_s, lowest, .. } = *scene;
        (self.onward, self.sink) = (moved.ahead * per_s, moved.sunk * per_s);
        self.lift = greater(self.lift, height + self.floor - self.low);
        self.lift_shared = greater(self.lift_shared, lowest);
        if !self.has_swung(bearing.speed) {
            self.reach = greater(self.reach + moved.ahead, 0.0);
        }
        if height > LEAST_LIFT {
            self.path += moved.level[0].abs() + moved.level[1].abs();
        }
        let level_way = self.stance - moved.ahead - moved.sunk.abs() * (1.0 / FLAT_SLOPE);
        self.stance = greater(level_way, 0.0);
        if self.onward > STOPPED_UNDER {
            self.top = height;
            return false;
        }
        self.top = greater(self.top, height);
        self.reach > LEAST_REACH || scene.may_shuffle
    }

    /// For a foot that is going no further: whether it has come down, and when.
    #[inline(always)]
    pub(super) fn touch(
        &self,
        Move { level, risen, sunk, .. }: Move,
        height: f32,
        [onward_before, sink_before]: [f32; 2],
        scene: &Scene,
    ) -> Option<Touch> {
        let Bearing { forward, speed, follows_travel, slope, .. } = scene.bearing;
        let Self { floor, lift, top, path, onward, sink, .. } = *self;
        let has_swung = self.has_swung(speed);
        let has_shuffled =
            lift > LEAST_MARCH || (lift > LEAST_LIFT_ON_THE_SPOT && path > LEAST_SHUFFLE);
        if !(has_swung || has_shuffled && scene.may_shuffle) {
            return None;
        }
        // A turn that the course does not show can hide a swing, but not the foot's distance from the body.
        let from_body = plane::level(self.place);
        let outward = dot(level, from_body) * scene.per_s * dot(from_body, forward).signum();
        if outward > STILL_SWINGS_FROM * length(from_body) {
            return None;
        }
        // A floor well over the body's is an ankle's, which does not tip up as a toe does.
        let ankle = floor.max(0.0);
        let share = (DOWN_WITHIN_SHARE - ankle).max(0.0);
        let down_within = SOLE_LEADS_S * sink.max(0.0)
            + if has_swung { DOWN_WITHIN + share * top } else { SET_DOWN_SHARE * top };
        let is_heel_strike = has_swung
            && scene.is_going
            && scene.height_sum.unwrap_or(4.0 * height) + ankle < WALKS_UNDER
            && height > sink * WAITED_FOR_S;
        let (most_sink, sink_by_body) = (CARRIED_SLOPE * -onward, -risen * scene.per_s);
        let is_rising = sink.max(sink_by_body).max(sink_before) < -most_sink;
        let is_level = has_swung && sink.min(sink_by_body) < most_sink && !is_rising;
        let is_carried = is_level
            && follows_travel
            && -onward > CARRIED_SHARE * speed
            && height < HIGHEST_KERB + slope.abs();
        let has_bottomed = is_level && height < lift / 2.0 && height < BOTTOMS_WITHIN;
        let speed_in_all = (level[0].abs() + level[1].abs()) * scene.per_s + sink.abs();
        let is_at_rest = speed_in_all < AT_REST_UNDER && height < AT_REST_WITHIN;

        // A speed is that of the middle of its span.
        let stopped_ago = (onward_before > STOPPED_UNDER)
            .then(|| 0.5 + (STOPPED_UNDER - onward) / (onward_before - onward));
        let ago = if is_heel_strike || is_carried || has_bottomed || is_at_rest {
            stopped_ago.unwrap_or(0.5)
        } else if height < down_within {
            let sank_ago = if sunk > 0.0 { (down_within - height) / sunk } else { 1.0 };
            sank_ago.min(stopped_ago.unwrap_or(1.0))
        } else {
            return None;
        };
        Some(Touch { ago, sink: sink.max(sink_before), is_carried })
    }
}
