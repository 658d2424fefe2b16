//! Cells that hold numbers, with either decimal mark.

use std::borrow::Cow;
use std::str::FromStr;

use super::cell::shown;

const LARGEST: f64 = 1e12;
/// Above it, a spreadsheet's `1.23457E+17` has lost digits, and two characters could become one.
const LARGEST_EXACT_WHOLE: f64 = 1e11;

/// Holds a file to one decimal mark, since `1.234` is over a thousand where the mark is a comma.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Numbers {
    /// With the line that first showed it.
    decimal_mark: Option<(char, u64)>,
}

impl Numbers {
    /// Parses straight to `T`: going through an `f64` would round an `f32` twice.
    pub fn parse<T: FromStr + Into<f64> + Copy>(
        &mut self,
        cell: &str,
        line: u64,
    ) -> Result<T, String> {
        let not_a_number = || format!("{} is not a number", shown(cell));
        let (plain, mark) = in_plain_form(cell).ok_or_else(not_a_number)?;
        let number: T = plain.parse().map_err(|_| not_a_number())?;
        if !(-LARGEST..=LARGEST).contains(&number.into()) {
            return Err(format!("{} is not a finite number within ±1e12", shown(cell)));
        }
        let Some(mark) = mark else { return Ok(number) };
        match *self.decimal_mark.get_or_insert((mark, line)) {
            (known, _) if known == mark => Ok(number),
            (known, known_line) => Err(format!(
                "{} is ambiguous, as line {known_line} has `{known}` for its decimal mark; \
                 use one mark throughout, and no thousands separators",
                shown(cell)
            )),
        }
    }
}

/// The number as Rust parses it, and its decimal mark if it shows one.
fn in_plain_form(cell: &str) -> Option<(Cow<'_, str>, Option<char>)> {
    if cell.bytes().all(|byte| byte.is_ascii_graphic() && !matches!(byte, b',' | b'\'')) {
        let mut points = cell.bytes().filter(|&byte| byte == b'.');
        let mark = points.next().map(char::from);
        if points.next().is_none() {
            return Some((cell.into(), mark));
        }
    }
    let cell = cell.strip_prefix('\'').unwrap_or(cell).replace('−', "-");
    let last_mark = cell.chars().rfind(|c| matches!(c, '.' | ','));
    let mark = last_mark.filter(|&mark| cell.matches(mark).count() == 1);
    let (whole, fraction) = mark.and_then(|mark| cell.split_once(mark)).unwrap_or((&cell, "0"));
    Some((format!("{}.{fraction}", ungrouped(whole)?).into(), mark))
}

/// `1,234,567` or `1 234` without its separators, if they stand every three digits.
fn ungrouped(whole: &str) -> Option<String> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, '.' | ',' | '\'' | '’');
    let Some(separator) = whole.chars().find(|&c| is_separator(c)) else {
        return Some(whole.to_owned());
    };
    let mut groups = whole.split(separator);
    let first = groups.next()?.trim_start_matches(['-', '+']);
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3);
    is_grouped.then(|| whole.replace(separator, ""))
}

/// An unsigned integer, also as `7.0` or `7,00E+00`.
pub(super) fn whole(cell: &str) -> Result<u64, String> {
    if let Ok(number) = cell.parse() {
        return Ok(number);
    }
    let number = in_plain_form(cell).and_then(|(plain, _)| plain.parse::<f64>().ok());
    match number.filter(|number| *number >= 0.0 && number.fract() == 0.0) {
        Some(number) if number < LARGEST_EXACT_WHOLE => Ok(number as u64),
        Some(_) => Err(format!("{} is too large, or has been rounded", shown(cell))),
        None => Err(format!("{} is not a whole number from 0 up", shown(cell))),
    }
}
