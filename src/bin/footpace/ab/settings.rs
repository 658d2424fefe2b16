//! The settings in which two rule sets differ.

use footpace::Rules;
use serde::Serialize;

/// What stands for a setting that the side's rules do not read, or a surface with no volumes of its own.
const NOT_SET: &str = "not set";

#[derive(Serialize)]
pub struct Setting {
    pub name: String,
    /// In A and in B, as a rules file has them.
    pub values: [String; 2],
}

pub fn differing(rules: &[Rules; 2]) -> Vec<Setting> {
    let mut settings: Vec<Setting> = Vec::new();
    for (side, rules) in rules.iter().enumerate() {
        for (name, value) in written(rules) {
            let index = settings.iter().position(|known| known.name == name).unwrap_or_else(|| {
                settings.push(Setting { name, values: [NOT_SET; 2].map(String::from) });
                settings.len() - 1
            });
            settings[index].values[side] = value;
        }
    }
    // The preset only says where the values came from.
    settings.retain(|Setting { name, values: [a, b] }| a != b && name != "preset");
    settings
}

/// From the text, which has the manual's order and prints 0.825 as 0.825.
fn written(rules: &Rules) -> Vec<(String, String)> {
    let toml = rules.to_toml();
    let (plain, volumes) = toml.split_once("\n[volumes]\n").unwrap_or((&toml, ""));
    let plain = plain.lines().filter(|line| !line.starts_with('#'));
    let plain = plain.filter_map(|line| line.split_once(" = "));
    let volumes = volumes.lines().filter_map(|line| line.strip_suffix(" }")?.rsplit_once(" = { "));
    plain
        .map(|(name, value)| (name.into(), value.into()))
        .chain(volumes.map(|(surface, value)| (format!("volumes.{surface}"), value.into())))
        .collect()
}
