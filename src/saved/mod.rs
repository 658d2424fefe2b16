//! What serde reads and writes, apart from the live types so that those are free to change.
//!
//! New state needs a new version beside [`v1`], and a conversion from the old one. An [`Event`] and
//! a [`World`] carry no version, so their saved fields are fixed for good.

mod convert;
mod v1;

use convert::{Saved, convert};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::movement::cleanup::{self, agreement, estimate, estimator, fall, path};
use crate::movement::{Motion, QuietKey, Tracker, World};
use crate::rules::{Event, Walker, cadence, decision_log, forgiveness, held_step};
use crate::rules::{landing, threshold, trigger, walker};
use crate::torso::{TorsoBlend, TorsoWeights};

macro_rules! saved_as {
    ($($live:ty: $saved:ty),*) => {$(
        impl Serialize for $live {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$saved>::save(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $live {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$saved>::deserialize(deserializer).map(Saved::open)
            }
        }
    )*};
}

saved_as! { Event: v1::Event, World: v1::World, Walker: v1::Walker, TorsoBlend: v1::TorsoBlend }

impl Saved<Walker> for v1::Walker {
    fn open(self) -> Walker {
        let Self::Version1(state) = self;
        state.open()
    }

    fn save(live: &Walker) -> Self {
        Self::Version1(Saved::save(live))
    }
}

impl Saved<TorsoBlend> for v1::TorsoBlend {
    fn open(self) -> TorsoBlend {
        let Self::Version1 { tracker, moving, idle_shares, moving_shares } = self;
        let weights = TorsoWeights { moving, idle_shares, moving_shares };
        TorsoBlend { tracker: tracker.open(), weights }
    }

    fn save(TorsoBlend { tracker, weights }: &TorsoBlend) -> Self {
        let TorsoWeights { moving, idle_shares, moving_shares } = *weights;
        Self::Version1 { tracker: Saved::save(tracker), moving, idle_shares, moving_shares }
    }
}

convert! {
    struct v1::Event = Event {
        time_us: time, kind, surface, foot, gait, volume, position, hearing_radius,
    }
    struct v1::World = World { units_per_metre, up, left_handed }
    struct v1::State = Walker { number, tracker, machine }
    struct v1::Tracker = Tracker { world, surface, position, previous, cleanup }
    struct v1::Motion = Motion {
        time, horizontal_velocity, ground_speed, upward_speed, speed_doubt, yaw_degrees, support,
        water, crouch, crouched, walk, aim, sprint, run_speed, base_speed,
    }
    struct v1::Cleanup = cleanup::Cleanup { sighted: position_time, watch: estimator }
    struct v1::Watch = estimator::Estimator { estimate, fall, agreement }
    struct v1::Fall = fall::Fall { risen_m, elapsed_s, upward_m_per_s }
    struct v1::Agreement = agreement::Agreement { strays, followed_m, followed_s }
    struct v1::Estimate = estimate::Estimate {
        phase, offset_m, elapsed_s, repeated_for_s, last_leg_m: last_segment_m, path,
    }
    struct v1::Path = path::Path {
        legs: segments, legs_since_slowing: since_slowing, speed_m_per_s, proven_m_per_s,
    }
    struct v1::Leg = path::Segment { metres, seconds }
    struct v1::Machine = walker::Machine {
        threshold, forgiveness, landing, held_step, cadence, history, making_noise,
    }
    struct v1::Threshold = threshold::Threshold { turn_degrees_per_s, travel_m_per_s }
    struct v1::Forgiveness = forgiveness::Forgiveness { spent, quiet_mode_since, under_since }
    struct v1::Landing = landing::Landing { airborne_since, marked }
    struct v1::HeldStep = held_step::HeldStep { armed, trial, late }
    struct v1::Armed = held_step::Armed { key, pressed, in_effect_since, held }
    struct v1::Trial = held_step::Trial { ends, owed }
    struct v1::Cadence = cadence::Cadence { trigger, waiting, staggered }
    struct v1::StepTrigger = trigger::StepTrigger { due, last_taken, stride_covered_m }
    struct v1::History = decision_log::History { next_foot, last_event, last_step }
}

convert! {
    enum v1::Phase = estimate::Phase { Resting, Leaving, Moving, Jumped, Overdue }
    enum v1::QuietKey = QuietKey { Crouch, Walk, Aim }
}
