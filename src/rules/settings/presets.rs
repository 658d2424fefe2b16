use std::fmt;

use super::values::Settings;
use super::{AirborneStep, LoudWhen, QuietRule};
use crate::enumeration::enumeration;
use crate::movement::Surface;

enumeration! {
    /// A complete set of rules to start from.
    ///
    /// ```
    /// use footpace::{Preset, Rules};
    ///
    /// assert!(Rules::preset(Preset::Consistent).held_steps());
    /// assert!(!Rules::preset(Preset::Classic).held_steps());
    /// ```
    #[derive(Default)]
    pub enum Preset {
        /// Quiet is opt-in: the mode picks the threshold, and speed decides the step.
        #[default]
        Consistent "consistent",
        /// NEOTOKYO;REBUILD before the `consistent` rules were proposed: a crouch walk is loud.
        Legacy "legacy",
        /// The stock Source engine's behaviour: nothing is quiet but going slowly.
        Classic "classic",
        /// For any other game: cadence and volume follow speed, landings go by height, and no key silences.
        Natural "natural",
        /// The proposal behind `consistent`, with its author's own constants and nothing added.
        Proposal "proposal",
    }
}

impl Preset {
    /// The preset with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    pub(super) fn settings(self) -> Settings {
        match self {
            Self::Consistent => CONSISTENT,
            Self::Legacy => LEGACY,
            Self::Classic => CLASSIC,
            Self::Natural => NATURAL,
            Self::Proposal => PROPOSAL,
        }
    }

    /// The quiet and loud volumes of the surfaces that have their own.
    pub(super) fn volumes(self) -> &'static [(Surface, [f32; 2])] {
        match self {
            Self::Consistent | Self::Legacy | Self::Classic | Self::Proposal => &SHOOTER_VOLUMES,
            Self::Natural => &[(Surface::WADE, [0.25, 0.7])],
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the shooter presets have in common. A switch added here changes every stored rules file.
const SHOOTER: Settings = Settings {
    check_velocity: true,
    trust_first_velocity: true,
    smooth_positions: true,
    detect_teleports: true,
    travel_limits_headroom: true,
    impacts: true,
    jumps: true,
    trials: true,
    strict_trials: true,
    ..Settings::BASE
};

const CONSISTENT: Settings = Settings {
    turn_headroom: true,
    forgiveness: true,
    held_steps: true,
    landings: true,
    exact_step_times: true,
    floor_follows_run_speed: true,
    pace_limit: true,
    trials_after_running: true,
    torso_follows_speed: true,
    ..SHOOTER
};

const PROPOSAL: Settings = Settings {
    exact_step_times: false,
    floor_follows_run_speed: false,
    travel_limits_headroom: false,
    strict_trials: false,
    trials_after_running: false,
    pace_limit: false,
    turn_headroom_share: 0.3375,
    full_headroom_degrees_per_s: 180.0,
    forgive_below_share: 1.1625,
    settle_within_ms: 100.0,
    minimum_gap_ms: 100.0,
    landing_air_time_ms: 100.0,
    ..CONSISTENT
};

const LEGACY: Settings = Settings {
    quiet_rule: QuietRule::WalkOrAim,
    airborne_step: AirborneStep::Skipped,
    loud_when: LoudWhen::Fast,
    ..SHOOTER
};

const CLASSIC: Settings = Settings {
    quiet_rule: QuietRule::Never,
    floor_m_per_s: 2.25,
    floor_when_low_m_per_s: 1.5,
    loud_when: LoudWhen::Fast,
    torso_follows_speed: true,
    torso_fade_ms: 0.0,
    ..SHOOTER
};

const NATURAL: Settings = Settings {
    natural_rules: true,
    check_velocity: true,
    trust_first_velocity: true,
    smooth_positions: true,
    detect_teleports: true,
    strongest_gravity_m_per_s2: 100.0,
    quiet_rule: QuietRule::Never,
    landings: true,
    impacts: true,
    jumps: true,
    minimum_gap_ms: 85.0,
    stride_m: 0.75,
    floor_m_per_s: 0.2,
    exact_step_times: true,
    backdate_at_most_ms: 300.0,
    quiet_volume: 0.1,
    loud_volume: 0.6,
    crouched_volume_factor: 0.5,
    jump_volume: 0.35,
    earshot_m: 150.0,
    torso_follows_speed: true,
    doubt_ground_flag: true,
    scuffs: true,
    strokes: true,
    surface_loudness: true,
    crowd_drift: true,
    ..Settings::BASE
};

const SHOOTER_VOLUMES: [(Surface, [f32; 2]); 4] = [
    (Surface::DIRT, [0.25, 0.55]),
    (Surface::VENT, [0.4, 0.7]),
    (Surface::LADDER, [0.5, 0.5]),
    (Surface::WADE, [0.65, 0.65]),
];
