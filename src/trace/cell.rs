//! Cells that hold words: choices and names.

use crate::movement::Surface;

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

pub(super) fn one_of<T: Copy>(
    cell: &str,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T, String> {
    let found = choices.clone().find(|(name, _)| name.eq_ignore_ascii_case(cell));
    found.map(|(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = choices.map(|(name, _)| name).collect();
        format!("{} is not one of {}", shown(cell), names.join(", "))
    })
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
