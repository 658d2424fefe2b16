//! The versions of a saved character. New ones go at the end, and released ones never change.
//!
//! A character is written in the oldest version that holds all of it, so that an older program can
//! still read what uses nothing new.

use super::convert::Saved;
use super::v1::{self, frozen};
use super::v2;
use crate::torso::TorsoWeights;

frozen! {
    #[serde(rename = "Saved")]
    #[expect(clippy::large_enum_variant, reason = "it lives only as long as a save")]
    pub enum Walker {
        #[serde(rename = "footpace_walker_1")]
        Version1(v1::State),
        #[serde(rename = "footpace_walker_2")]
        Version2 { state: v1::State, tilt: Option<v2::Tilt>, natural: Option<v2::Natural> },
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
    }
}

impl Saved<crate::Walker> for Walker {
    fn open(self) -> crate::Walker {
        match self {
            Self::Version1(state) => state.open(),
            Self::Version2 { state, tilt, natural } => {
                let mut walker: crate::Walker = state.open();
                (walker.tracker.tilt, walker.natural) = (tilt.open(), natural.open());
                walker
            }
        }
    }

    fn save(live: &crate::Walker) -> Self {
        match (Saved::save(live), Saved::save(&live.tracker.tilt), Saved::save(&live.natural)) {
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
        }
    }

    fn save(crate::TorsoBlend { tracker, weights }: &crate::TorsoBlend) -> Self {
        let TorsoWeights { moving, idle_shares, moving_shares } = *weights;
        match (Saved::save(tracker), Saved::save(&tracker.tilt)) {
            (tracker, None) => Self::Version1 { tracker, moving, idle_shares, moving_shares },
            (tracker, Some(tilt)) => {
                Self::Version2 { tracker, moving, idle_shares, moving_shares, tilt }
            }
        }
    }
}
