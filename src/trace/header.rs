//! Finding the header below any title, and where each column stands.

use std::io::Read;

use super::cell::{shown, trimmed};
use super::column::Column;
use super::first_line::FirstLine;
use super::lines::Lines;
use crate::file::FileError;

const MAX_LINES_ABOVE_HEADER: u64 = 1000;
const DELIMITERS: [u8; 4] = *b",;\t|";

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub line: u64,
    pub delimiter: u8,
    pub headings: Vec<String>,
    /// The column under each heading; `None` for an extra one.
    pub columns: Vec<Option<Column>>,
}

impl Header {
    /// Reads up to and including the header.
    pub fn find(lines: &mut Lines<impl Read>) -> Result<(FirstLine, Self), FileError> {
        let mut first_line = None;
        // The best candidate so far, to explain the lack of a header with.
        let mut likeliest: Option<Self> = None;
        for line in 1..=MAX_LINES_ABOVE_HEADER + 1 {
            let Some(text) = lines.next_line()? else { break };
            let fail = |cause| FileError::new(cause).at_line(line);
            if text.contains('\0') {
                return Err(fail("this is not a text file; save the trace as CSV".into()));
            }
            if let Some(found) = FirstLine::parse(text).map_err(fail)? {
                if *first_line.get_or_insert(found) != found {
                    return Err(fail("an earlier line gives another world".into()));
                }
                continue;
            }
            let Some(candidate) = Self::split(text, line) else { continue };
            if candidate.has(Column::Time) && candidate.has_motion() {
                candidate.check_no_column_twice().map_err(fail)?;
                return Ok((first_line.unwrap_or_default(), candidate));
            }
            if candidate.known_count() > likeliest.as_ref().map_or(0, Self::known_count) {
                likeliest = Some(candidate);
            }
        }
        Err(match likeliest {
            Some(header) => FileError::new(header.what_is_missing()).at_line(header.line),
            None => FileError::new(
                "no header such as `time,x,y,z` was found; columns are separated by commas, \
                 semicolons or tabs",
            )
            .at_line(1),
        })
    }

    /// Splits a line at whichever delimiter gives the most known columns.
    fn split(text: &str, line: u64) -> Option<Self> {
        let split_at = |delimiter| {
            let mut parser = csv_parser(delimiter).from_reader(text.as_bytes());
            let record = parser.records().next()?.ok()?;
            let headings: Vec<String> = record.iter().map(|cell| trimmed(cell).into()).collect();
            let columns = headings.iter().map(|heading| Column::named(heading)).collect();
            Some(Self { line, delimiter, headings, columns })
        };
        let used = DELIMITERS.into_iter().rev().filter(|byte| text.as_bytes().contains(byte));
        used.filter_map(split_at).max_by_key(Self::known_count)
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }

    fn has_motion(&self) -> bool {
        Column::POSITION.into_iter().chain(Column::VELOCITY).any(|column| self.has(column))
    }

    fn known_count(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    fn check_no_column_twice(&self) -> Result<(), String> {
        let mut seen_at = [None; Column::ALL.len()];
        for (index, column) in self.columns.iter().enumerate() {
            let Some(column) = column else { continue };
            if let Some(earlier) = seen_at[*column as usize].replace(index) {
                let name = shown(column.name());
                return Err(format!("columns {} and {} are both {name}", earlier + 1, index + 1));
            }
        }
        Ok(())
    }

    fn what_is_missing(&self) -> &'static str {
        match self.has(Column::Time) {
            true => "the header has neither a position (x, y, z) nor a velocity (vx, vy, vz)",
            false => "the header has no `time` column",
        }
    }
}

pub(super) fn csv_parser(delimiter: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}
