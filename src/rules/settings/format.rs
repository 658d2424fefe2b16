//! The rules file: a preset plus overrides, in TOML or any other serde format.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::table::RulesFile;
use super::{InvalidSetting, Rules};
use crate::file::{self, FileError};

const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VolumeOverrides {
    quiet: Option<f32>,
    loud: Option<f32>,
}

impl Rules {
    /// Reads rules from TOML: an optional `preset`, and any settings that differ from it.
    pub fn from_toml(text: &str) -> Result<Self, FileError> {
        Self::try_from(file::toml::parse::<RulesFile>(text, FORMAT_VERSION)?).map_err(|invalid| {
            FileError::new(&invalid).at_line(file::toml::line_of(text, invalid.setting()))
        })
    }

    /// [`Rules::from_toml`] on a file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::from_toml(&file::read_text(path)?).map_err(|error| error.in_file(path))
    }

    /// Every setting as commented TOML, which reads back to the same rules.
    pub fn to_toml(&self) -> String {
        let mut text = format!(
            "# footpace rules. A setting that you leave out keeps the preset's value.\n\
             version = {FORMAT_VERSION}\n\
             preset = \"{}\"\n\n\
             # Scales the preset's speeds and stride to another run speed. Settings below still win.\n\
             # fit_to_run_speed_m_per_s = 1.4\n",
            self.preset
        );
        let mut section = "";
        for setting in self.settings.describe() {
            if section != setting.section {
                section = setting.section;
                text += &format!("\n### {section}\n");
            }
            text.push('\n');
            text.extend(setting.doc.iter().map(|line| format!("#{line}\n")));
            text += &format!("{} = {}\n", setting.name, setting.value);
        }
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

impl TryFrom<RulesFile> for Rules {
    type Error = InvalidSetting;

    fn try_from(file: RulesFile) -> Result<Self, InvalidSetting> {
        file::toml::check_version(file.version, FORMAT_VERSION)
            .map_err(|cause| InvalidSetting::new("version", format!("is wrong: {cause}")))?;
        let mut rules = Self::preset(file.preset.unwrap_or_default());
        if let Some(run_speed) = file.fit_to_run_speed_m_per_s {
            rules = rules.fit_to_run_speed(run_speed)?;
        }
        rules.settings.apply(&file);
        for (surface, overrides) in file.volumes {
            let [quiet, loud] = rules.surface_volumes(surface);
            rules.volumes.insert(
                surface,
                [overrides.quiet.unwrap_or(quiet), overrides.loud.unwrap_or(loud)],
            );
        }
        rules.edit().build()
    }
}

impl From<Rules> for RulesFile {
    fn from(rules: Rules) -> Self {
        let in_full = |(surface, [quiet, loud]): (_, [f32; 2])| {
            (surface, VolumeOverrides { quiet: Some(quiet), loud: Some(loud) })
        };
        Self {
            version: Some(FORMAT_VERSION),
            preset: Some(rules.preset),
            volumes: rules.volumes.into_iter().map(in_full).collect(),
            ..rules.settings.to_file()
        }
    }
}
