use std::fmt;

use serde::{Deserialize, Serialize};

use super::{AirborneStep, LoudWhen, QuietRule, Rules, Settings};
use crate::movement::Surface;

/// A complete set of rules to start from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// Quiet is opt-in: the mode picks the threshold, and speed decides the step.
    #[default]
    Consistent,
    /// NEOTOKYO;REBUILD before the `consistent` rules were proposed: a crouch walk is loud.
    Legacy,
    /// The stock Source engine's behaviour: nothing is quiet but going slowly.
    Classic,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::Consistent, Self::Legacy, Self::Classic];

    /// The name that files and the command line use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Consistent => "consistent",
            Self::Legacy => "legacy",
            Self::Classic => "classic",
        }
    }

    /// The preset with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What `legacy` and `classic` have in common.
const UNPROTECTED: Settings = Settings {
    turn_headroom: false,
    forgiveness: false,
    held_steps: false,
    landings: false,
    exact_step_times: false,
    floor_follows_run_speed: false,
    loud_when: LoudWhen::Fast,
    ..Settings::CONSISTENT
};

const LEGACY: Settings = Settings {
    quiet_rule: QuietRule::WalkOrAim,
    airborne_step: AirborneStep::Skipped,
    torso_follows_speed: false,
    ..UNPROTECTED
};

const CLASSIC: Settings = Settings {
    quiet_rule: QuietRule::Never,
    floor_m_per_s: 2.25,
    floor_when_low_m_per_s: 1.5,
    torso_fade_ms: 0.0,
    ..UNPROTECTED
};

impl Rules {
    /// A preset, unchanged.
    pub fn preset(preset: Preset) -> Self {
        let settings = match preset {
            Preset::Consistent => Settings::CONSISTENT,
            Preset::Legacy => LEGACY,
            Preset::Classic => CLASSIC,
        };
        let volumes = [
            (Surface::DIRT, [0.25, 0.55]),
            (Surface::VENT, [0.4, 0.7]),
            (Surface::LADDER, [0.5, 0.5]),
            (Surface::WADE, [0.65, 0.65]),
        ];
        Self { preset, prepared: settings.prepared(), settings, volumes: volumes.into() }
    }
}
