//! The rules file: a preset plus overrides, in TOML or any other serde format.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::readers::{Reader, Unread};
use super::table::settings_table;
use super::values::Settings;
use super::{AirborneStep, InvalidSetting, LoudWhen, Preset, QuietRule, Rules, Trigger};
use crate::file::{self, FileError};
use crate::movement::Surface;

const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct VolumeOverrides {
    quiet: Option<f32>,
    loud: Option<f32>,
}

macro_rules! declare_file {
    ($($section:literal {
        $($(#[doc = $doc:literal])+ $name:ident: $type:ty $(= $base:expr)? $(, in $range:expr)?;
            read_by $reader:ident $(or $other:ident)?,)*
    })*) => {
        /// A preset plus overrides: what serde reads and writes.
        #[derive(Debug, Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct RulesFile {
            version: Option<u32>,
            preset: Option<Preset>,
            fit_to_run_speed_m_per_s: Option<f32>,
            $($($name: Option<$type>,)*)*
            #[serde(default)]
            volumes: BTreeMap<Surface, VolumeOverrides>,
        }

        impl Settings {
            fn apply(&mut self, file: &RulesFile) {
                $($(self.$name = file.$name.unwrap_or(self.$name);)*)*
            }

            fn to_file(&self) -> RulesFile {
                RulesFile { $($($name: Some(self.$name),)*)* ..RulesFile::default() }
            }

            /// What the rules read, and as comments what a switch would have them read.
            fn to_toml(&self, usual: &Self) -> String {
                let changed_sides = self.natural_rules != usual.natural_rules;
                let mut text = String::new();
                $(
                    let lines = [$(printed(
                        concat!("\n", $("#", $doc, "\n",)+),
                        format!("{} = {}\n", stringify!($name), toml_value(&self.$name)),
                        Reader::$reader.unread(self),
                        self.$name != usual.$name,
                        changed_sides,
                    )),*].concat();
                    if !lines.is_empty() {
                        text += &format!("\n### {}\n{lines}", $section);
                    }
                )*
                text
            }
        }
    };
}

settings_table!(declare_file);

/// One setting's part of the file.
fn printed(
    doc: &str,
    line: String,
    unread: Option<Unread>,
    is_changed: bool,
    changed_sides: bool,
) -> String {
    match unread {
        None => format!("{doc}{line}"),
        // Rules that have changed sides must still turn their preset's off.
        Some(Unread::OtherRules) if changed_sides && is_changed => format!("{doc}{line}"),
        Some(Unread::OtherRules) => String::new(),
        Some(Unread::Without(needed)) => {
            let mark = if is_changed { "" } else { "# " };
            format!("{doc}# It has no effect without {needed}.\n{mark}{line}")
        }
    }
}

fn toml_value<T: Serialize + std::fmt::Debug>(value: &T) -> String {
    match toml::Value::try_from(value) {
        // Widening to TOML's `f64` would print 0.825 as 0.824999988079071.
        Ok(toml::Value::Float(_)) | Err(_) => format!("{value:?}"),
        Ok(value) => value.to_string(),
    }
}

impl Rules {
    /// Reads rules from TOML: an optional `preset`, and any settings that differ from it.
    pub fn from_toml(text: &str) -> Result<Self, FileError> {
        file::toml::parse::<RulesFile>(text, FORMAT_VERSION)?.resolve().map_err(|invalid| {
            FileError::new(&invalid).at_line(file::toml::line_of(text, invalid.setting()))
        })
    }

    /// [`Rules::from_toml`] on a file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::from_toml(&file::read_text(path)?).map_err(|error| error.in_file(path))
    }

    /// [`Rules::from_file`] for a file's bytes, as an asset system gives them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        Self::from_toml(&file::text_from(bytes)?)
    }

    /// The settings that count, as commented TOML which reads back to rules that do the same.
    ///
    /// Those of the other set of rules are left out, and those that wait for a switch are comments.
    pub fn to_toml(&self) -> String {
        let mut text = format!(
            "# footpace rules. A setting that you leave out keeps the preset's value.\n\
             version = {FORMAT_VERSION}\n\
             preset = \"{}\"\n\n\
             # Scales the preset's speeds and stride to another run speed. Settings below still win.\n\
             # fit_to_run_speed_m_per_s = 1.4\n",
            self.preset
        );
        text += &self.settings.to_toml(&self.preset.settings());
        text += "\n### Surfaces with volumes of their own\n\n[volumes]\n";
        for (surface, [quiet, loud]) in &self.volumes {
            let is_bare =
                surface.name().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let key = if is_bare {
                surface.to_string()
            } else {
                toml::Value::from(surface.name()).to_string()
            };
            text += &format!("{key} = {{ quiet = {quiet:?}, loud = {loud:?} }}\n");
        }
        text
    }
}

impl Preset {
    /// The preset that a rules file names, if it names one. [`Rules::from_bytes`] otherwise takes the default.
    pub fn named_in(rules_file: &[u8]) -> Result<Option<Self>, FileError> {
        Ok(file::toml::parse::<RulesFile>(&file::text_from(rules_file)?, FORMAT_VERSION)?.preset)
    }
}

impl RulesFile {
    fn resolve(self) -> Result<Rules, InvalidSetting> {
        file::toml::check_version(self.version, FORMAT_VERSION)
            .map_err(|cause| InvalidSetting::new("version", format!("is wrong: {cause}")))?;
        let mut rules = Rules::preset(self.preset.unwrap_or_default());
        if let Some(run_speed) = self.fit_to_run_speed_m_per_s {
            rules = rules.fit_to_run_speed(run_speed)?;
        }
        rules.settings.apply(&self);
        for (surface, overrides) in self.volumes {
            let plain = [rules.quiet_volume(), rules.loud_volume()];
            let [quiet, loud] = rules.volumes.get(&surface).copied().unwrap_or(plain);
            rules.volumes.insert(
                surface,
                [overrides.quiet.unwrap_or(quiet), overrides.loud.unwrap_or(loud)],
            );
        }
        rules.edit().build()
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RulesFile::deserialize(deserializer)?.resolve().map_err(serde::de::Error::custom)
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let in_full = |(&surface, &[quiet, loud]): (_, &[f32; 2])| {
            (surface, VolumeOverrides { quiet: Some(quiet), loud: Some(loud) })
        };
        let volumes = self.volumes.iter().map(in_full).collect();
        let (version, preset) = (Some(FORMAT_VERSION), Some(self.preset));
        RulesFile { version, preset, volumes, ..self.settings.to_file() }.serialize(serializer)
    }
}
