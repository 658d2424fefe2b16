//! Which live type each saved one stands for.

use super::convert::{Saved, convert};
use super::{v1, v2, v3, v4, v5};
use crate::movement::cleanup::{self, agreement, estimate, estimator, fall, lag, path, tether};
use crate::movement::{Motion, QuietKey, Tilt, Tracker, World};
use crate::rules::feet::{FootWatch, course, legs, swing};
use crate::rules::natural::{
    Natural, flight, kick, plants, scuff, sounds, speedometer, stepping, underfoot, vertical,
};
use crate::rules::walker::Core;
use crate::rules::{Event, cadence, decision_log, forgiveness, held_step};
use crate::rules::{landing, pace, shooter, threshold, trigger};

convert! {
    struct v1::Event = Event {
        time_us: time, kind, surface, foot, gait, volume, position, hearing_radius,
    }
    struct v1::World = World { units_per_metre, up, left_handed }
    struct v1::State = Core { number, tracker, machine + natural }
    struct v1::Tracker = Tracker { world, surface, position, previous, cleanup + tilt }
    struct v1::Motion = Motion {
        time, horizontal_velocity, ground_speed, upward_speed, speed_doubt, yaw_degrees, support,
        water, crouch, crouched, walk, aim, sprint, run_speed, base_speed,
    }
    struct v1::Cleanup = cleanup::Cleanup { sighted: position_time, watch: estimator + tether }
    struct v1::Watch = estimator::Estimator { estimate, fall, agreement + lag + course }
    struct v1::Fall = fall::Fall { risen_m, elapsed_s, upward_m_per_s }
    struct v1::Agreement = agreement::Agreement { strays, followed_m, followed_s }
    struct v1::Estimate = estimate::Estimate {
        phase, offset_m, elapsed_s, repeated_for_s, last_leg_m: last_segment_m, path,
    }
    struct v1::Path = path::Path {
        legs: segments, legs_since_slowing: since_slowing, speed_m_per_s, proven_m_per_s,
    }
    struct v1::Leg = path::Segment { metres, seconds }
    struct v1::Machine = shooter::Machine {
        threshold, forgiveness, landing, held_step, cadence, history, making_noise,
    }
    struct v1::Threshold = threshold::Threshold { turn_degrees_per_s, travel_m_per_s }
    struct v1::Forgiveness = forgiveness::Forgiveness { spent, quiet_mode_since, under_since }
    struct v1::Landing = landing::Landing { airborne_since, marked }
    struct v1::HeldStep = held_step::HeldStep { armed, trial, late + slowing_from_run }
    struct v1::Armed = held_step::Armed { key, pressed, in_effect_since, held }
    struct v1::Trial = held_step::Trial { ends, owed }
    struct v1::Cadence = cadence::Cadence { trigger, waiting, staggered }
    struct v1::StepTrigger = trigger::StepTrigger { due, last_taken, stride_covered_m }
    struct v1::History = decision_log::History { next_foot, last_event, last_step + pace }
}

convert! {
    enum v1::Phase = estimate::Phase { Resting, Leaving, Moving, Jumped, Overdue }
    enum v1::QuietKey = QuietKey { Crouch, Walk, Aim }
}

convert! {
    struct v2::Tilt = Tilt { east, up }
    struct v2::Natural = Natural {
        vertical, flight, due, stepping, momentum, plants, underfoot + kick
    }
    struct v2::Vertical = vertical::Vertical {
        ground_m_per_s, upward_m_per_s, risen_m, elapsed_s, still_s, waited_at, waits_often
        + speedometer + adrift_s
    }
    struct v2::Flight = flight::Flight {
        started, height_m, top_m, top_at, ground_m_per_s, fell_at, descent_m_per_s, gains,
        free_gains, misses, jumped, flagged, airborne,
    }
    struct v2::Due = sounds::Due { reason, kind, amount, foot, since }
    struct v2::Stepping = stepping::Stepping {
        remaining, speed_m_per_s, gait, beat, waiting + drift
    }
    struct v2::Momentum = scuff::Momentum { m_per_s, scuffed_at }
    struct v2::Plants = plants::Plants { fore, hind }
    struct v2::Plant = plants::Plant { foot, time }
    struct v2::Underfoot = underfoot::Underfoot { surface, other_since + is_named }
    struct v3::Pace = pace::Pace { share, ahead }
    struct v4::Lag = lag::Lag { proven_m_per_s, left_s }
    struct v4::Tether = tether::Tether { offset_m, heading, straight_s, turns }
    struct v4::Speedometer = speedometer::Speedometer { doubt_s, span_s, risen_m, elapsed_s }
    struct v4::Kick = kick::Kick { time, m_per_s }
    struct v5::FootWatch = FootWatch {
        is_cut, given, per_leg, seen, position, stillness, speed_leads_s, plants_lead_until,
        landing_until, legs,
    }
    struct v5::Legs = legs::Legs { course, ground, tumble_s, swings }
    struct v5::Course = course::Course { forward, loop_area, loop_along_travel, slope, fitting }
    struct v5::Swing = swing::Swing {
        place, floor, low, low_s, lift, lift_shared, top, reach, path, stance, onward, sink,
    }
}

impl v4::Cleanup {
    pub fn of(live: &cleanup::Cleanup) -> Self {
        let (lag, course) =
            live.estimator.as_ref().map(|it| (it.lag, it.course.0)).unwrap_or_default();
        Self { lag: Saved::save(&lag), course, tether: Saved::save(&live.tether) }
    }

    pub fn add_to(self, live: &mut cleanup::Cleanup) {
        live.tether = self.tether.open();
        if let Some(estimator) = &mut live.estimator {
            (estimator.lag, estimator.course) = (self.lag.open(), self.course.open());
        }
    }
}

impl v4::Natural {
    pub fn of(live: &Natural) -> Self {
        Self {
            speedometer: Saved::save(&live.vertical.speedometer),
            adrift_s: live.vertical.adrift_s,
            kick: Saved::save(&live.kick),
            drift: live.stepping.drift,
            is_surface_named: live.underfoot.is_named,
        }
    }

    pub fn add_to(self, live: &mut Natural) {
        let Self { speedometer, adrift_s, kick, drift, is_surface_named } = self;
        (live.vertical.speedometer, live.vertical.adrift_s) = (speedometer.open(), adrift_s);
        (live.kick, live.stepping.drift) = (kick.open(), drift);
        live.underfoot.is_named = is_surface_named;
    }
}
