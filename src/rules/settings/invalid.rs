use std::ops::RangeInclusive;

/// A setting that is NaN, out of range, at odds with another, or read by no rule.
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
