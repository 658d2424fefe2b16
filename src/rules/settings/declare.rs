//! The macro that turns one table into the struct, its accessors, its checks and its file format.

use std::ops::RangeInclusive;

pub(super) const TIME: RangeInclusive<f32> = 0.0..=3_600_000.0;
pub(super) const INTERVAL: RangeInclusive<f32> = 1.0..=3_600_000.0;
pub(super) const SPEED: RangeInclusive<f32> = 0.0..=100_000.0;
pub(super) const RUN_SPEED: RangeInclusive<f32> = 0.01..=1000.0;
pub(super) const LENGTH: RangeInclusive<f32> = 0.0..=100_000.0;
pub(super) const DIVISOR: RangeInclusive<f32> = 0.001..=100_000.0;
pub(super) const FACTOR: RangeInclusive<f32> = 0.0..=100.0;
pub(super) const VOLUME: RangeInclusive<f32> = 0.0..=4.0;

/// One setting, for the commented TOML.
pub(super) struct Described {
    pub section: &'static str,
    pub name: &'static str,
    pub doc: &'static [&'static str],
    pub value: String,
}

pub(super) fn toml_value<T: serde::Serialize + std::fmt::Debug>(value: &T) -> String {
    match toml::Value::try_from(value) {
        // Widening to TOML's `f64` would print 0.825 as 0.824999988079071.
        Ok(toml::Value::Float(_)) | Err(_) => format!("{value:?}"),
        Ok(value) => value.to_string(),
    }
}

macro_rules! declare_settings {
    ($($section:literal {
        $($(#[doc = $doc:literal])+ $name:ident: $type:ty = $default:expr $(, in $range:expr)?;)*
    })*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(super) struct Settings {
            $($(pub $name: $type,)*)*
        }

        /// A preset plus overrides: what serde reads and writes.
        #[derive(Debug, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct RulesFile {
            pub version: Option<u32>,
            pub preset: Option<Preset>,
            pub fit_to_run_speed_m_per_s: Option<f32>,
            $($(pub $name: Option<$type>,)*)*
            #[serde(default)]
            pub volumes: BTreeMap<Surface, VolumeOverrides>,
        }

        impl Settings {
            pub const CONSISTENT: Self = Self { $($($name: $default,)*)* };

            pub fn check_ranges(&self) -> Result<(), InvalidSetting> {
                $($($(InvalidSetting::unless_in(stringify!($name), self.$name, $range)?;)?)*)*
                Ok(())
            }

            pub fn apply(&mut self, file: &RulesFile) {
                $($(self.$name = file.$name.unwrap_or(self.$name);)*)*
            }

            pub fn to_file(&self) -> RulesFile {
                RulesFile {
                    version: None,
                    preset: None,
                    fit_to_run_speed_m_per_s: None,
                    $($($name: Some(self.$name),)*)*
                    volumes: BTreeMap::new(),
                }
            }

            pub fn describe(&self) -> Vec<Described> {
                vec![$($(Described {
                    section: $section,
                    name: stringify!($name),
                    doc: &[$($doc),+],
                    value: toml_value(&self.$name),
                },)*)*]
            }
        }

        $(
            #[doc = $section]
            impl Rules {$(
                $(#[doc = $doc])+
                #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")]
                #[inline]
                pub fn $name(&self) -> $type {
                    self.settings.$name
                }
            )*}

            #[doc = $section]
            impl RulesBuilder {$(
                $(#[doc = $doc])+
                pub fn $name(mut self, value: $type) -> Self {
                    self.0.settings.$name = value;
                    self
                }
            )*}
        )*
    };
}

pub(super) use declare_settings;
