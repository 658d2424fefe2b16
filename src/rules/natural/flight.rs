//! Flight: whether a character is really off the ground, and how far it fell.
//!
//! The ground flag lies, so any downward acceleration starts a flight on suspicion. What tells a
//! fall from the brow of a hill, under any gravity, is its end: a fall gains speed until it is
//! stopped short, and a hill levels out.

use super::Context;
use super::speedometer::Sample;
use super::vertical::{Reading, Vertical};
use crate::movement::{Micros, length};

/// Under the Moon's 1.6.
pub(super) const WEAKEST_GRAVITY_M_PER_S2: f32 = 0.8;
/// Under the Earth's 9.8, and over what a sprint across rolling ground shows.
const FREE_FALL_M_PER_S2: f32 = 8.0;
/// A descent this many times the speed along the ground is steeper than anyone walks.
const STEEP: f32 = 1.5;
/// A fall is stopped short if it loses most of its speed this soon after it last gained any.
const STOPPED_WITHIN_S: f32 = 0.12;
/// A velocity may follow its jump this late, and a held jump may rise evenly for this long.
pub(super) const JUMP_LAG_S: f32 = 0.05;
const HELD_JUMP_S: f32 = 0.4;
/// A jump this soon after leaving a ledge still pushes off from it.
const COYOTE_S: f32 = 0.2;
/// A jump on the way down and this near the take-off's height is off the ground again.
const BOUNCE_WITHIN_M: f32 = 0.3;
/// A body that has fallen further has no stair within reach.
const STAIR_WITHIN_M: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flight {
    pub started: Micros,
    /// These two are above the take-off.
    pub height_m: f32,
    pub top_m: f32,
    pub top_at: Micros,
    /// The upward speed of the ground that was left.
    pub ground_m_per_s: f32,
    /// When it last fell unhindered, and how fast.
    pub fell_at: Micros,
    pub descent_m_per_s: f32,
    /// How many samples have gained speed, have done so as in free fall, and have not since.
    pub gains: u8,
    pub free_gains: u8,
    pub misses: u8,
    pub jumped: bool,
    /// The flag has said air.
    pub flagged: bool,
    /// The evidence is enough to hold steps back.
    pub airborne: bool,
}

/// The end of a flight that was no false alarm.
#[derive(Clone, Copy)]
pub(super) struct Touchdown {
    pub flight: Flight,
    /// From the top, and from the take-off.
    pub fall_m: f32,
    pub drop_m: f32,
}

pub(super) enum Course {
    GoesOn,
    Lands,
    FalseAlarm,
}

/// How little of its speed a fall must keep, to have been stopped.
fn stopped_share(context: &Context) -> f32 {
    match context.moved_m() {
        // A position that is only late is slow along the ground as well.
        Some([east, north, _]) if context.frame.velocity.is_none() => {
            0.35 * (length([east, north]) / (context.now.ground_speed * context.dt_s)).min(1.0)
        }
        _ => 0.5,
    }
}

impl Flight {
    pub(super) fn new(jumped: bool, vertical: &Vertical, context: &Context) -> Self {
        Self {
            started: context.now.time,
            height_m: 0.0,
            top_m: 0.0,
            top_at: context.now.time,
            ground_m_per_s: vertical.ground_m_per_s,
            fell_at: Micros::LONG_AGO,
            descent_m_per_s: 0.0,
            gains: 0,
            free_gains: 0,
            misses: 0,
            jumped,
            flagged: false,
            airborne: jumped,
        }
    }

    pub(super) fn can_jump(&self, context: &Context) -> bool {
        let is_young = context.seconds_since(self.started) < COYOTE_S * context.body.time_scale;
        !self.jumped && (is_young || !self.airborne || context.previous.support.is_on_foot())
    }

    /// A controller can land and jump within one tick, and never show the ground.
    pub(super) fn bounces(&self, context: &Context) -> bool {
        let is_near = self.height_m.abs() < BOUNCE_WITHIN_M * context.body.size;
        self.jumped && self.descent_m_per_s > 0.0 && (is_near || context.now.support.is_on_foot())
    }

    pub(super) fn advance(&mut self, reading: Reading, in_air: bool, context: &Context) -> Course {
        let (Context { rules, frame, now, previous, .. }, sample) = (*context, reading.sample);
        // A body that the controller snaps down a step has not fallen.
        let is_snap =
            !self.airborne && !in_air && sample.is_some_and(|it| it.upward_m_per_s == 0.0);
        if let Some(risen_m) = reading.risen_m.filter(|_| !is_snap) {
            self.height_m += risen_m;
            if self.height_m >= self.top_m {
                (self.top_m, self.top_at) = (self.height_m, now.time);
            }
        }
        let is_proven = self.jumped
            || self.free_gains >= 2
            || self.is_steep(context)
            || (self.flagged && self.is_past_any_stair(context));
        if in_air {
            // Or flicker would make one flight of a whole hill.
            let was_held_up = (self.flagged && !is_proven) || (self.misses > 0 && !self.jumped);
            if was_held_up && !previous.support.is_unsupported() {
                return Course::FalseAlarm;
            }
            (self.flagged, self.airborne, self.misses) = (true, true, 0);
            sample.inspect(|&sample| self.note_fall(sample, context));
            return Course::GoesOn;
        }

        let flag_came_back = self.flagged && previous.support.is_unsupported();
        // Positions show a landing too late to wait for.
        let is_seen_to_land = flag_came_back && is_proven && !context.is_swimming();
        let must_believe_flag = !rules.doubt_ground_flag() || now.support.is_down();
        if must_believe_flag || (is_seen_to_land && frame.velocity.is_none()) {
            return if self.flagged { Course::Lands } else { self.wait_for_take_off(context) };
        }
        let Some(sample) = sample else {
            if reading.risen_m.is_some() && self.misses == 0 {
                self.go_on_as_before(reading.seems_faster, flag_came_back, context);
            }
            return if is_seen_to_land { Course::Lands } else { Course::GoesOn };
        };
        if self.is_unhindered(sample, context) {
            // Something has held it up since, so this is another fall.
            if self.misses > 0 && !self.jumped {
                return Course::FalseAlarm;
            }
            self.misses = 0;
            self.note_fall(sample, context);
            self.airborne = self.jumped || self.is_plainly_falling(sample, context);
            return Course::GoesOn;
        }
        self.misses = self.misses.saturating_add(1);
        if is_seen_to_land || (self.flagged && context.is_swimming()) {
            return Course::Lands;
        }
        self.settle(sample, flag_came_back, context)
    }

    /// There is a new height, and no change in speed to be sure of.
    fn go_on_as_before(&mut self, seems_faster: bool, flag_came_back: bool, context: &Context) {
        let is_free =
            self.free_gains.saturating_add(seems_faster.into()) >= 2 || self.is_steep(context);
        let is_flicker = flag_came_back || self.gains < 2;
        self.airborne = self.jumped
            || (is_free && self.is_clear_of_noise(context))
            || (self.airborne && !is_flicker);
        if self.airborne || self.gains >= 2 {
            self.fell_at = context.now.time;
        }
    }

    /// With the flag believed, a jump has a moment in which to show in it.
    fn wait_for_take_off(&self, context: &Context) -> Course {
        let may_yet = self.jumped && context.seconds_since(self.started) <= JUMP_LAG_S;
        if may_yet { Course::GoesOn } else { Course::FalseAlarm }
    }

    fn note_fall(&mut self, sample: Sample, context: &Context) {
        let Sample { upward_m_per_s, before_m_per_s, .. } = sample;
        self.descent_m_per_s =
            if upward_m_per_s < 0.0 { -upward_m_per_s.min(before_m_per_s) } else { 0.0 };
        if sample.gain_m_per_s2 > WEAKEST_GRAVITY_M_PER_S2 || !context.now.support.is_unsupported()
        {
            self.fell_at = context.now.time;
        }
        let gains = sample.gain_m_per_s2 > WEAKEST_GRAVITY_M_PER_S2;
        self.gains = self.gains.saturating_add(gains.into());
        let is_free = gains && sample.likely_gain() > FREE_FALL_M_PER_S2;
        self.free_gains = self.free_gains.saturating_add(is_free.into());
    }

    pub(super) fn is_past_any_stair(&self, context: &Context) -> bool {
        self.top_m - self.height_m >= STAIR_WITHIN_M * context.body.size
    }

    fn is_steep(&self, context: &Context) -> bool {
        self.descent_m_per_s > STEEP * context.now.ground_speed
    }

    /// Whether nothing seems to hold up a body whose flag says that something does.
    fn is_unhindered(&self, sample: Sample, context: &Context) -> bool {
        let (age_s, scale) = (context.seconds_since(self.started), context.body.time_scale);
        let rises = sample.upward_m_per_s > 0.0 && age_s < HELD_JUMP_S * scale;
        let takes_off =
            self.jumped && self.descent_m_per_s == 0.0 && (rises || age_s <= JUMP_LAG_S);
        if context.is_swimming() {
            return takes_off || sample.gain_m_per_s2 > FREE_FALL_M_PER_S2;
        }
        // From positions, a steady speed is known only roughly.
        let kept_share = if context.frame.velocity.is_some() { 0.95 } else { 0.7 };
        let is_terminal = self.free_gains >= 2
            && self.is_steep(context)
            && sample.upward_m_per_s < kept_share * -self.descent_m_per_s;
        takes_off
            || is_terminal
            || self.may_be_free(sample)
            || sample.gain_m_per_s2 > WEAKEST_GRAVITY_M_PER_S2
    }

    /// A body that has been falling freely has the benefit of the doubt.
    fn may_be_free(&self, sample: Sample) -> bool {
        self.airborne && sample.most_gain_m_per_s2 > 0.7 * FREE_FALL_M_PER_S2
    }

    fn is_clear_of_noise(&self, context: &Context) -> bool {
        self.top_m.max(-self.height_m) > context.rules.cleanup().noise_m
    }

    fn is_plainly_falling(&self, sample: Sample, context: &Context) -> bool {
        let is_clear = (self.gains >= 2 && self.is_clear_of_noise(context))
            || (context.frame.velocity.is_some() && sample.upward_m_per_s < 0.0);
        let is_free = self.may_be_free(sample) || sample.likely_gain() > FREE_FALL_M_PER_S2;
        is_clear && (is_free || self.is_steep(context))
    }

    /// The body has stopped gaining speed: on the ground at last, or on a slope all along.
    fn settle(&mut self, sample: Sample, flag_came_back: bool, context: &Context) -> Course {
        let Context { rules, body, frame, .. } = context;
        // From positions, the first sample after a fall is partly still the fall.
        let (most_misses, least_gains) = if frame.velocity.is_some() { (1, 1) } else { (2, 2) };
        let is_recent =
            context.seconds_since(self.fell_at) <= STOPPED_WITHIN_S * body.time_scale.max(1.0);
        let is_next = self.misses <= most_misses
            && (self.free_gains >= least_gains || (self.flagged && self.gains >= least_gains));
        let left_m_per_s = self.descent_m_per_s * stopped_share(context);
        let is_stopped = self.descent_m_per_s > 0.0 && -sample.upward_m_per_s <= left_m_per_s;
        let was_falling = is_next || (is_recent && self.gains >= least_gains);
        if is_stopped && (self.jumped || flag_came_back || was_falling) {
            Course::Lands
        } else if !is_stopped && (is_recent || (is_next && self.misses < most_misses)) {
            let could_land = self.top_m - self.height_m >= rules.landing_fall_m() * body.size;
            self.airborne &= self.jumped || could_land;
            Course::GoesOn
        } else if self.jumped {
            Course::Lands
        } else {
            Course::FalseAlarm
        }
    }

    pub(super) fn end(self, vertical: &Vertical, context: &Context) -> Touchdown {
        // A lift that has gone on up without the character adds nothing to its fall.
        let parted_m_per_s = (self.ground_m_per_s - vertical.ground_m_per_s).max(0.0);
        let parted_m = |since| parted_m_per_s * context.seconds_since(since);
        let fall_m = self.top_m - self.height_m - parted_m(self.top_at);
        Touchdown { flight: self, fall_m, drop_m: -self.height_m - parted_m(self.started) }
    }
}
