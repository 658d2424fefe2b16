//! Cells that hold numbers, with either decimal mark.

use std::borrow::Cow;
use std::str::FromStr;

use super::cell::shown;
use super::column::Column;
use crate::movement::LARGEST_VALUE;

pub(super) const ADVICE: &str = "use one decimal mark throughout, and no thousands separators";

/// Above it, a spreadsheet's `1.23457E+17` has lost digits, and two characters could become one.
const LARGEST_EXACT_WHOLE: f64 = 1e11;

/// Holds a file to one decimal mark, since `1.234` is over a thousand where the mark is a comma.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbers {
    first_mark: Option<FirstMark>,
    /// Some number, such as `0,5`, had a mark that cannot be a thousands separator.
    is_mark_certain: bool,
}

/// The first number that showed a decimal mark.
#[derive(Clone, Debug)]
pub(super) struct FirstMark {
    mark: char,
    pub cell: String,
    pub line: u64,
    pub column: Column,
}

impl Numbers {
    /// Parses straight to `T`: going through an `f64` would round an `f32` twice.
    pub fn parse<T: FromStr + Into<f64> + Copy>(
        &mut self,
        cell: &str,
        (line, column): (u64, Column),
    ) -> Result<T, String> {
        let not_a_number = || format!("{} is not a number", shown(cell));
        let (plain, mark) = in_plain_form(cell).ok_or_else(not_a_number)?;
        let number: T = plain.parse().map_err(|_| not_a_number())?;
        if !(-LARGEST_VALUE..=LARGEST_VALUE).contains(&number.into()) {
            return Err(format!("{} is not a finite number within ±1e12", shown(cell)));
        }
        let Some(mark) = mark else { return Ok(number) };
        self.is_mark_certain = self.is_mark_certain || ungrouped(cell).is_none();
        let first = || FirstMark { mark, cell: shown(cell), line, column };
        match self.first_mark.get_or_insert_with(first) {
            first if first.mark == mark => Ok(number),
            first => Err(format!(
                "{} is ambiguous beside {} on line {}; {ADVICE}",
                shown(cell),
                first.cell,
                first.line
            )),
        }
    }

    /// At the end of a file: its first mark, if that is not the usual one with this delimiter and
    /// every one could have been a thousands separator.
    pub fn doubtful_mark(&self, delimiter: u8) -> Option<&FirstMark> {
        let usual = if delimiter == b';' { ',' } else { '.' };
        self.first_mark.as_ref().filter(|first| first.mark != usual && !self.is_mark_certain)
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
        && groups.all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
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
