//! A value for every setting, and the checks on them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::table::settings_table;
use super::{AirborneStep, InvalidSetting, LoudWhen, QuietRule, Trigger};
use crate::movement::Surface;

const TIME: RangeInclusive<f32> = 0.0..=3_600_000.0;
const INTERVAL: RangeInclusive<f32> = 1.0..=3_600_000.0;
const SPEED: RangeInclusive<f32> = 0.0..=100_000.0;
pub(super) const RUN_SPEED: RangeInclusive<f32> = 0.01..=1000.0;
const LENGTH: RangeInclusive<f32> = 0.0..=100_000.0;
const DIVISOR: RangeInclusive<f32> = 0.001..=100_000.0;
const FACTOR: RangeInclusive<f32> = 0.0..=100.0;
const CADENCE: RangeInclusive<f32> = 10.0..=1000.0;
const VOLUME: RangeInclusive<f32> = 0.0..=4.0;

/// The quiet and loud volumes of the surfaces that have their own.
pub(super) type Volumes = BTreeMap<Surface, [f32; 2]>;

macro_rules! base_value {
    () => {
        false
    };
    ($base:expr) => {{
        assert!(
            !matches!(stringify!($base).as_bytes(), b"true"),
            "only a preset turns a switch on"
        );
        $base
    }};
}

/// A setting's value as a number to hash.
#[cfg(feature = "engine")]
macro_rules! bits {
    (f32, $value:expr) => {
        $value.to_bits()
    };
    ($other:ident, $value:expr) => {
        $value as u32
    };
}

macro_rules! declare_values {
    ($($section:literal {
        $($(#[doc = $doc:literal])+ $name:ident: $type:ident $(= $base:expr)? $(, in $range:expr)?;
            read_by $reader:ident $(or $other:ident)?,)*
    })*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(super) struct Settings { $($(pub $name: $type,)*)* }

        impl Settings {
            pub const BASE: Self = Self { $($($name: base_value!($($base)?),)*)* };

            /// To turn a rule off is never in vain.
            pub const NO_RULES: Self = Self { quiet_rule: QuietRule::Never, ..Self::BASE };

            #[cfg(feature = "engine")]
            pub fn hash_into(&self, hasher: &mut impl std::hash::Hasher) {
                $($(hasher.write_u32(bits!($type, self.$name));)*)*
            }

            fn check_ranges(&self) -> Result<(), InvalidSetting> {
                $($($(InvalidSetting::unless_in(stringify!($name), self.$name, $range)?;)?)*)*
                Ok(())
            }
        }
    };
}

settings_table!(declare_values);

pub(super) fn check(settings: &Settings, volumes: &Volumes) -> Result<(), InvalidSetting> {
    settings.check_ranges()?;
    in_order(("quiet_volume", settings.quiet_volume), ("loud_volume", settings.loud_volume))?;
    in_order(
        ("impact_volume", settings.impact_volume),
        ("hard_impact_volume", settings.hard_impact_volume),
    )?;
    in_order(
        ("impact_fall_m_per_s", settings.impact_fall_m_per_s),
        ("hard_impact_fall_m_per_s", settings.hard_impact_fall_m_per_s),
    )?;
    in_order(
        ("walk_steps_per_minute", settings.walk_steps_per_minute),
        ("run_steps_per_minute", settings.run_steps_per_minute),
    )?;
    if ![2, 4, 6, 8].contains(&settings.legs) {
        return Err(InvalidSetting::new(
            "legs",
            format!("is {}; it must be 2, 4, 6 or 8", settings.legs),
        ));
    }
    check_rules_are_read(settings)?;
    for (surface, &[quiet, loud]) in volumes {
        let [quiet_name, loud_name] =
            ["quiet", "loud"].map(|key| format!("volumes.{surface}.{key}"));
        InvalidSetting::unless_in(&quiet_name, quiet, VOLUME)?;
        InvalidSetting::unless_in(&loud_name, loud, VOLUME)?;
        in_order((&quiet_name, quiet), (&loud_name, loud))?;
    }
    Ok(())
}

/// Refuses a whole rule that is asked for, and that the other set of rules would never run. Any
/// other unread setting only gets a warning, since stored files hold such.
fn check_rules_are_read(settings: &Settings) -> Result<(), InvalidSetting> {
    let whole_rules =
        "quiet_rule forgiveness held_steps legs leg_length_m doubt_ground_flag scuffs strokes";
    let mut unread = settings.changed_in_vain(&[&Settings::NO_RULES]).into_iter();
    unread.find(|it| whole_rules.split(' ').any(|name| name == it.setting())).map_or(Ok(()), Err)
}

fn in_order(
    (low_name, low): (&str, f32),
    (high_name, high): (&str, f32),
) -> Result<(), InvalidSetting> {
    match low <= high {
        true => Ok(()),
        false => Err(InvalidSetting::new(
            low_name,
            format!("is {low}; it must not be above {high_name}, which is {high}"),
        )),
    }
}
