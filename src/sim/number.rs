//! Range checks made while a file is read, so that the error carries the value's line.

use std::ops::RangeInclusive;

use serde::de::{Deserialize, Deserializer, Error};

/// Declares a `deserialize_with` function for each key, named after it.
macro_rules! ranges {
    ($($name:ident: $range:expr;)*) => {$(
        fn $name<'de, D, T>(deserializer: D) -> Result<T, D::Error>
        where
            D: serde::Deserializer<'de>,
            T: From<f64>,
        {
            $crate::sim::number::in_range(deserializer, stringify!($name), $range).map(T::from)
        }
    )*};
}

pub(super) use ranges;

pub(super) fn in_range<'de, D: Deserializer<'de>>(
    deserializer: D,
    name: &str,
    range: RangeInclusive<f64>,
) -> Result<f64, D::Error> {
    let (least, most) = (range.start(), range.end());
    match f64::deserialize(deserializer) {
        Ok(value) if range.contains(&value) => Ok(value),
        _ => Err(Error::custom(format!("{name} must be a number from {least} to {most}"))),
    }
}

/// A whole number from 1 to `most`.
pub(super) fn count<'de, D: Deserializer<'de>>(
    deserializer: D,
    name: &str,
    most: usize,
) -> Result<usize, D::Error> {
    match usize::deserialize(deserializer) {
        Ok(value) if (1..=most).contains(&value) => Ok(value),
        _ => Err(Error::custom(format!("{name} must be a whole number from 1 to {most}"))),
    }
}

/// Whole nanoseconds keep steps and ticks in line however long a script runs.
pub(super) fn nanoseconds(ms: f64) -> u64 {
    libm::round(ms * 1e6) as u64
}
