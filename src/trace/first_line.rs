//! The first line, such as `# footpace trace 1 world=source`.

use super::cell::shown;
use crate::file::nearest;
use crate::movement::{Axis, World};

const FORMAT_VERSION: u32 = 1;
const KEYS: [&str; 4] = ["world", "units_per_metre", "up", "handed"];
const WORLDS: [(&str, World); 2] = [("source", World::SOURCE), ("metric", World::METRIC)];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct FirstLine {
    /// `None` if the line says nothing of the world.
    pub world: Option<World>,
}

impl FirstLine {
    /// `None` for a title, a comment or any other line.
    pub fn parse(line: &str) -> Result<Option<Self>, String> {
        // A spreadsheet may have quoted the line, padded it, or split it into cells.
        let line = line.to_lowercase().replace('=', " = ");
        let is_padding = |c: char| c.is_whitespace() || "#,;|\"'\u{feff}".contains(c);
        let words: Vec<&str> = line.split(is_padding).filter(|word| !word.is_empty()).collect();
        let is_title = !line.contains(['#', '=']);
        let settings = match words.as_slice() {
            _ if is_title => return Ok(None),
            ["footpace", "trace", version, settings @ ..] if is_version(version) => {
                check_version(version)?;
                settings
            }
            ["footpace", "trace", settings @ ..] if settings.contains(&"=") => settings,
            words if words.windows(2).any(|pair| pair == ["world", "="]) && names_world(words) => {
                return Err("this line names a world, but is not of the form \
                            `# footpace trace 1 world=source`"
                    .into());
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { world: world_from(settings)? }))
    }

    pub fn text_for(world: World) -> String {
        let start = format!("# footpace trace {FORMAT_VERSION} world=");
        if let Some((name, _)) = WORLDS.iter().find(|(_, known)| *known == world) {
            return start + name;
        }
        let up = up_name(world.up());
        let handed = if world.is_left_handed() { "left" } else { "right" };
        format!("{start}metric units_per_metre={} up={up} handed={handed}", world.units_per_metre())
    }
}

fn up_name(up: Axis) -> &'static str {
    match up {
        Axis::Y => "y",
        Axis::Z => "z",
        Axis::NegativeY => "-y",
    }
}

fn names_world(words: &[&str]) -> bool {
    WORLDS.iter().any(|(name, _)| words.contains(name))
}

fn is_version(word: &str) -> bool {
    word.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

fn check_version(word: &str) -> Result<(), String> {
    match word.trim_start_matches('v').trim_end_matches(".0").parse() {
        Ok(1..=FORMAT_VERSION) => Ok(()),
        _ => Err(format!(
            "trace format version {} is not supported; this footpace reads up to version \
             {FORMAT_VERSION}",
            shown(word)
        )),
    }
}

fn world_from(words: &[&str]) -> Result<Option<World>, String> {
    let mut values = [None; KEYS.len()];
    for setting in words.chunks(3) {
        let &[key, "=", value] = setting else {
            return Err(format!("{} is not a setting such as `world=source`", shown(setting[0])));
        };
        let Some(index) = KEYS.iter().position(|known| *known == key) else {
            let known = nearest(key, KEYS).unwrap_or_default();
            return Err(format!("unknown setting {}; did you mean `{known}`?", shown(key)));
        };
        if values[index].replace(value).is_some() {
            return Err(format!("`{key}` is set twice"));
        }
    }
    let [name, units_per_metre, up, handed] = values;
    let mut world = name.map_or(Ok(World::METRIC), |name| one_of("world", name, &WORLDS))?;
    if let Some(text) = units_per_metre {
        let units = text.parse().ok().filter(|&units| World::is_valid_unit(units));
        world = world.with_units_per_metre(units.ok_or_else(|| {
            format!("units_per_metre is {}; it must be from 0.001 to 1000000", shown(text))
        })?);
    }
    if let Some(up) = up {
        let axes: Vec<_> = Axis::ALL.iter().map(|&axis| (up_name(axis), axis)).collect();
        world = world.with_up(one_of("up", up, &axes)?);
    }
    if one_of("handed", handed.unwrap_or("right"), &[("left", true), ("right", false)])? {
        world = world.left_handed();
    }
    Ok((!words.is_empty()).then_some(world))
}

fn one_of<T: Copy>(key: &str, word: &str, choices: &[(&'static str, T)]) -> Result<T, String> {
    super::cell::one_of(word, choices.iter().copied()).map_err(|cause| format!("{key}: {cause}"))
}
