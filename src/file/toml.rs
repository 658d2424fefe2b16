use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{FileError, nearest};

/// Parses a settings file whose optional `version` is at most `newest_version`.
///
/// `T` should deny unknown fields; the error then suggests the nearest known one.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, newest_version: u32) -> Result<T, FileError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }
    let text = normalised(text);
    // First, because a newer file's unknown keys are no typing mistakes.
    let Versioned { version } = toml::from_str(&text).map_err(|error| describe(&text, &error))?;
    check_version(version, newest_version)
        .map_err(|cause| FileError::new(cause).at_line(line_of(&text, "version")))?;
    toml::from_str(&text).map_err(|error| describe(&text, &error))
}

pub(crate) fn check_version(version: Option<u32>, newest: u32) -> Result<(), String> {
    match version {
        Some(version) if !(1..=newest).contains(&version) => Err(format!(
            "format version {version} is not supported; this footpace reads up to version {newest}"
        )),
        _ => Ok(()),
    }
}

/// The line that sets `key`, which may be a dotted path.
pub(crate) fn line_of(text: &str, key: &str) -> Option<u64> {
    let text = normalised(text);
    let document = toml::de::DeTable::parse(&text).ok()?;
    let mut table = Some(document.get_ref());
    let mut offset = None;
    for part in key.split('.') {
        let entry = table.and_then(|table| {
            table.iter().find(|(name, _)| name.get_ref().eq_ignore_ascii_case(part))
        });
        let Some((name, value)) = entry else { break };
        offset = Some(name.span().start);
        table = value.get_ref().as_table();
    }
    offset.map(|offset| line_at(&text, offset))
}

fn normalised(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn line_at(text: &str, offset: usize) -> u64 {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64
}

fn describe(text: &str, error: &toml::de::Error) -> FileError {
    let line = error.span().map(|span| line_at(text, span.start));
    let source = line.and_then(|line| text.lines().nth(line as usize - 1)).unwrap_or_default();
    let source: String = source.trim().chars().take(80).collect();
    let message = in_plain_words(error.message());
    let cause = match suggestion(&message) {
        Some(suggestion) => suggestion,
        None if source.is_empty() => message,
        None => format!("{message}, in `{source}`{}", hint(&message, &source)),
    };
    FileError::new(cause).at_line(line)
}

/// Without the names of Rust's types.
fn in_plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.into();
    };
    let expected = match expected {
        "f32" | "f64" => "a number",
        "u8" => "a whole number from 0 to 255",
        "u16" | "u32" | "u64" | "usize" => "a whole number from 0 up",
        "a boolean" => "true or false",
        _ if expected.starts_with("struct ") => "a table",
        _ => expected,
    };
    format!("{found}, expected {expected}")
}

/// For faults that are hard to see in the line itself.
fn hint(message: &str, source: &str) -> &'static str {
    let code = source.split('#').next().unwrap_or_default();
    let value = code.split_once('=').map_or("", |(_, value)| value.trim());
    if code.contains(|c: char| (c.is_whitespace() && !c.is_ascii()) || c == '\u{200b}') {
        "; the line holds a no-break or other special space"
    } else if code.contains(['“', '”', '‘', '’']) {
        "; use straight quotes"
    } else if value.contains(',') && value.replacen(',', ".", 1).parse::<f64>().is_ok() {
        "; use a decimal point"
    } else if message.ends_with("expected a table") {
        "; a key below a [heading] belongs to that table, so plain settings go above it"
    } else {
        ""
    }
}

/// Shortens serde's "unknown field `x`, expected one of `a`, `b`, ..." to the nearest name.
fn suggestion(message: &str) -> Option<String> {
    let (what, rest) = [("key", "unknown field `"), ("value", "unknown variant `")]
        .into_iter()
        .find_map(|(what, prefix)| Some((what, message.strip_prefix(prefix)?)))?;
    let (unknown, expected) = rest.rsplit_once("`, expected ")?;
    let known = nearest(unknown, expected.split('`').skip(1).step_by(2))?;
    let choices = if what == "value" { format!(" (expected {expected})") } else { String::new() };
    let unknown: String = unknown.chars().take(80).collect();
    Some(format!("unknown {what} `{unknown}`{choices}; did you mean `{known}`?"))
}
