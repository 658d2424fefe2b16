//! The scenario file, and its limits.

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::number::{count, nanoseconds, ranges};
use super::playback::{Character, Plan};
use super::script::{Entry, MOST_ACTIONS, action_count, write_out};
use super::settings::MoverSettings;
use crate::file::{FileError, toml};

const VERSION: u32 = 1;
const DEFAULT_TICK_MS: f64 = 15.0;
const MOST_CHARACTERS: usize = 256;
const MOST_ROUNDS: usize = 100;
const MOST_SECONDS: f64 = 3600.0;
const MOST_FRAMES: u64 = 20_000_000;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ScenarioFile {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(deserialize_with = "name")]
    pub name: Option<String>,
    #[serde(deserialize_with = "listen_for")]
    pub listen_for: Option<String>,
    #[serde(deserialize_with = "tick_ms")]
    tick_ms: Option<f64>,
    #[serde(deserialize_with = "rounds")]
    rounds: Option<usize>,
    sounds: Option<String>,
    pub level: Option<String>,
    #[serde(deserialize_with = "listener")]
    pub listener: Option<[f32; 4]>,
    mover: MoverSettings,
    script: Option<Vec<Entry>>,
    characters: Vec<CharacterTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with a script")]
struct CharacterTable {
    #[serde(deserialize_with = "x_u")]
    x_u: f64,
    #[serde(deserialize_with = "y_u")]
    y_u: f64,
    #[serde(deserialize_with = "yaw_degrees")]
    yaw_degrees: f64,
    #[serde(deserialize_with = "weapon_factor")]
    weapon_factor: Option<f64>,
    sounds: Option<String>,
    script: Vec<Entry>,
}

ranges! {
    tick_ms: 1.0..=250.0;
    x_u: -100_000.0..=100_000.0;
    y_u: -100_000.0..=100_000.0;
    yaw_degrees: -360.0..=360.0;
    weapon_factor: 0.01..=10.0;
}

fn rounds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    count(deserializer, "rounds", MOST_ROUNDS).map(Some)
}

fn listener<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[f32; 4]>, D::Error> {
    let numbers = Vec::<f32>::deserialize(deserializer).unwrap_or_default();
    match numbers.try_into().ok().filter(|all: &[f32; 4]| all.iter().all(|it| it.abs() <= 1e6)) {
        None => {
            Err(Error::custom("listener must be [x_u, y_u, z_u, yaw_degrees], each within 1e6"))
        }
        numbers => Ok(numbers),
    }
}

/// Clips are named after a scenario, so its name must not lead into another folder.
fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
    if is_plain && name.len() <= 64 && name.starts_with(char::is_alphanumeric) {
        return Ok(Some(name));
    }
    Err(Error::custom(
        "name must be 1 to 64 bytes of letters, digits, spaces, - and _, \
         and start with a letter or digit",
    ))
}

fn listen_for<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(deserializer)?.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() > 500 || text.contains(char::is_control) {
        return Err(Error::custom("listen_for must be at most 500 printable characters"));
    }
    Ok(Some(text))
}

impl ScenarioFile {
    pub fn parse(text: &str) -> Result<Self, FileError> {
        toml::parse(text, VERSION)
    }

    /// `text` is the file, for the line of a fault.
    pub fn plan(self, text: &str) -> Result<Plan, FileError> {
        let key = if self.script.is_some() { "script" } else { "characters" };
        self.checked_plan().map_err(|cause| FileError::new(cause).at_line(toml::line_of(text, key)))
    }

    fn checked_plan(mut self) -> Result<Plan, String> {
        if let Some(script) = self.script {
            if !self.characters.is_empty() {
                return Err("give either script or characters, not both".into());
            }
            self.characters.push(CharacterTable { script, ..CharacterTable::default() });
        }
        check_scripts(&self.characters)?;
        let character = |table: &CharacterTable| Character {
            settings: MoverSettings {
                weapon_factor: table.weapon_factor.unwrap_or(self.mover.weapon_factor),
                ..self.mover
            },
            start_u: [table.x_u, table.y_u],
            yaw_degrees: table.yaw_degrees,
            actions: write_out(&table.script),
            sounds: table.sounds.clone().or(self.sounds.clone()),
        };
        let plan = Plan::new(
            self.characters.iter().map(character).collect(),
            nanoseconds(self.tick_ms.unwrap_or(DEFAULT_TICK_MS)),
            self.rounds.unwrap_or(1) as u64,
        );
        check_length(&plan)?;
        Ok(plan)
    }
}

fn check_scripts(characters: &[CharacterTable]) -> Result<(), String> {
    let counts = characters.iter().map(|character| action_count(&character.script));
    if characters.is_empty() {
        Err(r#"the scenario needs a script, such as script = [{ ms = 500, keys = "forward" }]"#
            .into())
    } else if characters.len() > MOST_CHARACTERS {
        Err(format!("characters has {} entries; the limit is {MOST_CHARACTERS}", characters.len()))
    } else if let Some(number) = counts.clone().position(|count| count == 0) {
        Err(format!("the script of character {number} has no action"))
    } else if counts.fold(0, usize::saturating_add) > MOST_ACTIONS {
        Err(format!("with its repeats, script is over the limit of {MOST_ACTIONS} actions"))
    } else {
        Ok(())
    }
}

fn check_length(plan: &Plan) -> Result<(), String> {
    let (seconds, frames) = (plan.scripted_s(), plan.frame_count());
    if seconds > MOST_SECONDS {
        Err(format!("script lasts {seconds:.1} s in all; the limit is {MOST_SECONDS} s"))
    } else if frames > MOST_FRAMES {
        Err(format!("characters and tick_ms make {frames} frames; the limit is {MOST_FRAMES}"))
    } else {
        Ok(())
    }
}
