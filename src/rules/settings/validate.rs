use std::ops::RangeInclusive;

use super::Rules;
use super::declare::VOLUME;

/// A setting that is NaN, out of range, or at odds with another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{setting} {problem}")]
pub struct InvalidSetting {
    setting: String,
    problem: String,
}

impl InvalidSetting {
    pub(crate) fn new(setting: &str, problem: impl Into<String>) -> Self {
        Self { setting: setting.to_owned(), problem: problem.into() }
    }

    /// Refuses NaN too.
    pub(crate) fn unless_in<T>(
        setting: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self>
    where
        T: PartialOrd + std::fmt::Display,
    {
        match range.contains(&value) {
            true => Ok(()),
            false => Err(Self::new(
                setting,
                format!("is {value}; it must be from {} to {}", range.start(), range.end()),
            )),
        }
    }

    /// The setting's name.
    pub fn setting(&self) -> &str {
        &self.setting
    }
}

pub(super) fn all(rules: &Rules) -> Result<(), InvalidSetting> {
    let settings = &rules.settings;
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
    for (surface, &[quiet, loud]) in &rules.volumes {
        let [quiet_name, loud_name] =
            ["quiet", "loud"].map(|key| format!("volumes.{surface}.{key}"));
        InvalidSetting::unless_in(&quiet_name, quiet, VOLUME)?;
        InvalidSetting::unless_in(&loud_name, loud, VOLUME)?;
        in_order((&quiet_name, quiet), (&loud_name, loud))?;
    }
    Ok(())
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
