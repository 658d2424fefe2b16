//! Finding the header below any title, and where each column stands.

use std::io::Read;

use super::cell::{shown, trimmed};
use super::column::Column;
use super::first_line::FirstLine;
use super::heading::{check_unit, column_named, columns_named, likely_meant};
use super::lines::Lines;
use crate::file::FileError;
use crate::movement::{Basis, World};

const MAX_LINES_ABOVE_HEADER: u64 = 100;
const MAX_WARNINGS: usize = 10;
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
            if candidate.has(Column::Time)
                && (candidate.has_motion() || candidate.has(Column::Plant))
            {
                candidate.check_no_column_twice().map_err(fail)?;
                return Ok((first_line.unwrap_or_default(), candidate));
            }
            if candidate.known_count() > likeliest.as_ref().map_or(0, Self::known_count) {
                likeliest = Some(candidate);
            }
        }
        Err(match likeliest {
            Some(header) => FileError::new(header.what_is_missing()).at_line(header.line),
            None if lines.row_line() == 0 => FileError::new("the file is empty"),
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
            let columns = columns_named(headings.iter().map(String::as_str));
            Some(Self { line, delimiter, headings, columns })
        };
        let used = DELIMITERS.into_iter().rev().filter(|byte| text.as_bytes().contains(byte));
        used.filter_map(split_at).max_by_key(Self::known_count)
    }

    pub fn index_of(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|known| *known == Some(column))
    }

    /// A message about the cell at this place in a row.
    pub fn fault(&self, index: usize, cause: &str) -> String {
        match self.headings.get(index).filter(|heading| !heading.is_empty()) {
            Some(heading) => format!("column {} ({}): {cause}", index + 1, shown(heading)),
            None => format!("column {}: {cause}", index + 1),
        }
    }

    pub fn check_units(&self, world: World) -> Result<(), FileError> {
        for (index, (heading, column)) in self.headings.iter().zip(&self.columns).enumerate() {
            if let Some(Err(cause)) = column.map(|column| check_unit(heading, column, world)) {
                return Err(FileError::new(self.fault(index, &cause)).at_line(self.line));
            }
        }
        Ok(())
    }

    /// What can be read, but probably not as it was meant.
    pub fn warnings(&self, world: World) -> Vec<FileError> {
        let mut causes: Vec<String> = self.slips().take(MAX_WARNINGS).collect();
        let [_, level, up] =
            Basis::of(world, None).upright([0.0, 1.0, 2.0]).map(|i| i.abs() as usize);
        for axes in [Column::POSITION, Column::VELOCITY] {
            let (up, level) = (axes[up], axes[level]);
            if self.has(up) && !self.has(level) {
                let [up, level] = [up, level].map(Column::name);
                causes
                    .push(format!("there is no `{level}` column, and `{up}` is up in this world"));
            }
        }
        causes.into_iter().map(|cause| FileError::new(cause).at_line(self.line)).collect()
    }

    fn slips(&self) -> impl Iterator<Item = String> {
        let absent: Vec<Column> = Column::ALL.iter().copied().filter(|c| !self.has(*c)).collect();
        let extras = (0..self.columns.len()).filter(|&index| self.columns[index].is_none());
        extras.filter_map(move |index| {
            if column_named(&self.headings[index]).is_some() {
                let cause = "ignored; a foot needs a position, and a column for each of its axes";
                return Some(self.fault(index, cause));
            }
            let meant = likely_meant(&self.headings[index], absent.iter().copied())?.name();
            Some(self.fault(index, &format!("unknown, so ignored; did you mean `{meant}`?")))
        })
    }

    fn has(&self, column: Column) -> bool {
        self.index_of(column).is_some()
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

    fn what_is_missing(&self) -> String {
        let missing = match self.has(Column::Time) {
            true => "the header has neither a position (x, y, z) nor a velocity (vx, vy, vz)",
            false => "the header has no `time` column",
        };
        self.slips().next().map_or(missing.into(), |slip| format!("{missing}; {slip}"))
    }
}

pub(super) fn csv_parser(delimiter: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}
