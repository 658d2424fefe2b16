//! The versions of a saved character. New ones go at the end, and released ones never change.
//!
//! A character is written in the oldest version that holds all of it, so that an older program can
//! still read what uses nothing new.

use super::convert::Saved;
use super::v1::{self, frozen};
use super::{v2, v3, v4, v5};
use crate::rules::pace::Pace;
use crate::torso::TorsoWeights;

frozen! {
    #[serde(rename = "Saved")]
    #[expect(clippy::large_enum_variant, reason = "it lives only while it is converted")]
    pub enum Walker {
        #[serde(rename = "footpace_walker_1")]
        Version1(v1::State),
        #[serde(rename = "footpace_walker_2")]
        Version2 { state: v1::State, tilt: Option<v2::Tilt>, natural: Option<v2::Natural> },
        #[serde(rename = "footpace_walker_3")]
        Version3 {
            state: v1::State,
            tilt: Option<v2::Tilt>,
            natural: Option<v2::Natural>,
            pace: v3::Pace,
            slowing_from_run: bool,
        },
        #[serde(rename = "footpace_walker_4")]
        Version4 {
            state: v1::State,
            tilt: Option<v2::Tilt>,
            natural: Option<v2::Natural>,
            pace: v3::Pace,
            slowing_from_run: bool,
            cleanup: v4::Cleanup,
            more_natural: v4::Natural,
        },
        #[serde(rename = "footpace_walker_5")]
        Version5 {
            state: v1::State,
            tilt: Option<v2::Tilt>,
            natural: Option<v2::Natural>,
            pace: v3::Pace,
            slowing_from_run: bool,
            cleanup: v4::Cleanup,
            more_natural: v4::Natural,
            feet: v5::FootWatch,
        },
    }

    #[serde(rename = "Saved")]
    pub enum TorsoBlend {
        #[serde(rename = "footpace_torso_1")]
        Version1 { tracker: v1::Tracker, moving: f32, idle_shares: [f32; 2], moving_shares: [f32; 3] },
        #[serde(rename = "footpace_torso_2")]
        Version2 {
            tracker: v1::Tracker,
            moving: f32,
            idle_shares: [f32; 2],
            moving_shares: [f32; 3],
            tilt: v2::Tilt,
        },
        #[serde(rename = "footpace_torso_4")]
        Version4 {
            tracker: v1::Tracker,
            moving: f32,
            idle_shares: [f32; 2],
            moving_shares: [f32; 3],
            tilt: Option<v2::Tilt>,
            cleanup: v4::Cleanup,
        },
    }
}

impl Saved<crate::Walker> for Walker {
    fn open(self) -> crate::Walker {
        match self {
            Self::Version1(state) => crate::Walker { core: state.open(), feet: None },
            Self::Version2 { state, tilt, natural } => {
                let mut walker = Self::Version1(state).open();
                (walker.core.tracker.tilt, walker.core.natural) = (tilt.open(), natural.open());
                walker
            }
            Self::Version3 { state, tilt, natural, pace, slowing_from_run } => {
                let mut walker = Self::Version2 { state, tilt, natural }.open();
                walker.core.machine.history.pace = pace.open();
                walker.core.machine.held_step.slowing_from_run = slowing_from_run;
                walker
            }
            #[rustfmt::skip]
            Self::Version4 { state, tilt, natural, pace, slowing_from_run, cleanup, more_natural } => {
                let older = Self::Version3 { state, tilt, natural, pace, slowing_from_run };
                let mut walker = older.open();
                cleanup.add_to(&mut walker.core.tracker.cleanup);
                if let Some(natural) = &mut walker.core.natural {
                    more_natural.add_to(natural);
                }
                walker
            }
            #[rustfmt::skip]
            Self::Version5 { state, tilt, natural, pace, slowing_from_run, cleanup, more_natural, feet } => {
                let older =
                    Self::Version4 { state, tilt, natural, pace, slowing_from_run, cleanup, more_natural };
                crate::Walker { feet: Some(feet.open()), ..older.open() }
            }
        }
    }

    fn save(crate::Walker { core: live, feet }: &crate::Walker) -> Self {
        let pace = &live.machine.history.pace;
        let slowing_from_run = live.machine.held_step.slowing_from_run;
        let cleanup = v4::Cleanup::of(&live.tracker.cleanup);
        let more_natural = live.natural.as_ref().map(v4::Natural::of).unwrap_or_default();
        let needs_4 = cleanup != v4::Cleanup::default() || more_natural != v4::Natural::default();
        match (Saved::save(live), Saved::save(&live.tracker.tilt), Saved::save(&live.natural)) {
            #[rustfmt::skip]
            (state, tilt, natural) if let Some(feet) = feet => {
                let (pace, feet) = (Saved::save(pace), Saved::save(feet));
                Self::Version5 { state, tilt, natural, pace, slowing_from_run, cleanup, more_natural, feet }
            }
            (state, tilt, natural) if needs_4 => {
                let pace = Saved::save(pace);
                Self::Version4 {
                    state,
                    tilt,
                    natural,
                    pace,
                    slowing_from_run,
                    cleanup,
                    more_natural,
                }
            }
            (state, tilt, natural) if slowing_from_run || *pace != Pace::default() => {
                Self::Version3 { state, tilt, natural, pace: Saved::save(pace), slowing_from_run }
            }
            (state, None, None) => Self::Version1(state),
            (state, tilt, natural) => Self::Version2 { state, tilt, natural },
        }
    }
}

impl Saved<crate::TorsoBlend> for TorsoBlend {
    fn open(self) -> crate::TorsoBlend {
        match self {
            Self::Version1 { tracker, moving, idle_shares, moving_shares } => {
                let weights = TorsoWeights { moving, idle_shares, moving_shares };
                crate::TorsoBlend { tracker: tracker.open(), weights }
            }
            Self::Version2 { tracker, moving, idle_shares, moving_shares, tilt } => {
                let mut torso =
                    Self::Version1 { tracker, moving, idle_shares, moving_shares }.open();
                torso.tracker.tilt = Some(tilt.open());
                torso
            }
            Self::Version4 { tracker, moving, idle_shares, moving_shares, tilt, cleanup } => {
                let mut torso =
                    Self::Version1 { tracker, moving, idle_shares, moving_shares }.open();
                torso.tracker.tilt = tilt.open();
                cleanup.add_to(&mut torso.tracker.cleanup);
                torso
            }
        }
    }

    fn save(crate::TorsoBlend { tracker, weights }: &crate::TorsoBlend) -> Self {
        let TorsoWeights { moving, idle_shares, moving_shares } = *weights;
        let cleanup = v4::Cleanup::of(&tracker.cleanup);
        match (Saved::save(tracker), Saved::save(&tracker.tilt)) {
            (tracker, tilt) if cleanup != v4::Cleanup::default() => {
                Self::Version4 { tracker, moving, idle_shares, moving_shares, tilt, cleanup }
            }
            (tracker, None) => Self::Version1 { tracker, moving, idle_shares, moving_shares },
            (tracker, Some(tilt)) => {
                Self::Version2 { tracker, moving, idle_shares, moving_shares, tilt }
            }
        }
    }
}
