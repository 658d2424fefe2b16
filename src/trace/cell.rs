//! Cells that hold words: flags, choices and names.

use crate::movement::{Foot, Support, Surface, Water};

pub(super) const SUPPORTS: [(&str, Support); 4] = [
    ("ground", Support::Ground),
    ("air", Support::Air),
    ("ladder", Support::Ladder),
    ("off", Support::Off),
];
pub(super) const WATERS: [(&str, Water); 3] =
    [("dry", Water::Dry), ("feet", Water::Feet), ("waist", Water::Waist)];
pub(super) const PLANTS: [(&str, Option<Foot>); 3] =
    [("left", Some(Foot::Left)), ("right", Some(Foot::Right)), ("none", None)];

/// With TRUE and FALSE as spreadsheets in the commonest languages save them.
const TRUE_WORDS: [&str; 8] = ["true", "yes", "y", "on", "wahr", "vrai", "verdadero", "vero"];
const FALSE_WORDS: [&str; 7] = ["false", "no", "n", "off", "falsch", "faux", "falso"];

/// What a spreadsheet leaves in a cell that it could not work out or show.
pub(super) fn is_failed_cell(cell: &str) -> bool {
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"].contains(&cell)
}

/// Without the spaces, and the quotes that a space before them hid from the CSV parser.
pub(super) fn trimmed(cell: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_alphanumeric);
    if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) {
        return cell;
    }
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let cell = cell.trim_matches(is_blank);
    let unquoted = [('"', '"'), ('\'', '\''), ('“', '”')]
        .into_iter()
        .find_map(|(open, close)| cell.strip_prefix(open)?.strip_suffix(close));
    unquoted.map_or(cell, str::trim)
}

/// A cell as a message quotes it.
pub(super) fn shown(cell: &str) -> String {
    match cell.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", &cell[..end]),
        None => format!("`{cell}`"),
    }
}

pub(super) fn flag(cell: &str) -> Result<bool, String> {
    let is_in = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    match cell {
        "0" => Ok(false),
        "1" => Ok(true),
        _ if is_in(&TRUE_WORDS) => Ok(true),
        _ if is_in(&FALSE_WORDS) => Ok(false),
        _ => match super::number::whole(cell) {
            Ok(number @ (0 | 1)) => Ok(number == 1),
            _ => Err(format!("{} is not a flag: write 0 or 1", shown(cell))),
        },
    }
}

pub(super) fn one_of<T: Copy>(cell: &str, choices: &[(&str, T)]) -> Result<T, String> {
    match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(cell)) {
        Some(&(_, value)) => Ok(value),
        None => {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            Err(format!("{} is not one of {}", shown(cell), names.join(", ")))
        }
    }
}

pub(super) fn name_of<T: PartialEq>(value: T, choices: &[(&'static str, T)]) -> &'static str {
    choices.iter().find(|(_, choice)| *choice == value).map_or("", |(name, _)| name)
}

/// Reads an untrimmed cell. A leading apostrophe, a spreadsheet's mark of text, keeps the rest as it is.
pub(super) fn surface(cell: &str) -> Result<Option<Surface>, String> {
    let is_quoted = |rest: &str| rest.ends_with('\'') && rest.starts_with(char::is_alphanumeric);
    let name = match cell.trim_ascii().strip_prefix('\'') {
        Some(rest) if !is_quoted(rest) => rest,
        _ if is_failed_cell(trimmed(cell)) => {
            return Err(format!("{} is a spreadsheet's error, not a name", shown(cell)));
        }
        _ => trimmed(cell),
    };
    let parse = || Surface::new(name).map_err(|cause| format!("{}: {cause}", shown(name)));
    (!name.is_empty()).then(parse).transpose()
}

/// Marks as text a name that a spreadsheet would run as a formula, or that [`trimmed`] would change.
pub(super) fn surface_text(surface: &Surface) -> String {
    let name = surface.name();
    let is_plain = name.starts_with(char::is_alphanumeric) && trimmed(name) == name;
    if is_plain { name.to_owned() } else { format!("'{name}") }
}
