//! Which rows are frames, and whether their cells line up with the header.

use super::cell::{is_failed_cell, shown, trimmed};
use super::column::Column;
use super::first_line::FirstLine;
use super::header::Header;
use super::heading::{column_named, columns_named};
use crate::movement::World;

#[derive(Clone, Debug)]
pub(super) struct Shape {
    /// As the trace's own first line gives it.
    world: World,
    /// The fewest cells that any frame has needed. Some programs drop empty cells from a row's end,
    /// but a row that stops short of cells that were always filled has lost something.
    least_width: Option<usize>,
}

impl Shape {
    pub fn new(first_line: FirstLine) -> Self {
        Self { world: first_line.world.unwrap_or_default(), least_width: None }
    }

    /// Not for a blank row, a comment, or the top of a second trace that was joined on.
    pub fn is_frame(&self, header: &Header, record: &csv::StringRecord) -> Result<bool, String> {
        let cells = || record.iter().map(trimmed);
        let Some(first) = cells().find(|cell| !cell.is_empty()) else { return Ok(false) };
        let time =
            header.index_of(Column::Time).and_then(|index| record.get(index)).map_or("", trimmed);
        let has_time = time.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if has_time && !(first.starts_with('#') && header.columns[0].is_some()) {
            return Ok(true);
        }
        if first.starts_with('#') && !is_failed_cell(first) {
            return match FirstLine::parse(&cells().collect::<Vec<_>>().join(" "))? {
                Some(other) if other.world.unwrap_or_default() != self.world => {
                    Err("this line changes the world; it belongs above the header".into())
                }
                _ => Ok(false),
            };
        }
        if !cells().any(|cell| column_named(cell) == Some(Column::Time)) {
            return Ok(true);
        }
        let mut columns = columns_named(cells());
        columns.resize(header.columns.len(), None);
        match columns == header.columns {
            true => Ok(false),
            false => Err(format!("this header differs from the one on line {}", header.line)),
        }
    }

    pub fn check_width(
        &mut self,
        header: &Header,
        record: &csv::StringRecord,
    ) -> Result<(), String> {
        let width = header.columns.len();
        let is_filled = |index: usize| !trimmed(&record[index]).is_empty();
        if let Some(index) = (width..record.len()).find(|&index| is_filled(index)) {
            let hint = match header.delimiter {
                b',' => "; a decimal comma or a comma in a name needs quotes",
                _ => "",
            };
            return Err(format!(
                "column {}: {} lies beyond the header's {width} columns{hint}",
                index + 1,
                shown(trimmed(&record[index])),
            ));
        }
        if self.least_width.is_some_and(|least| record.len() < least) {
            let cause = format!("the row ends after {} of {width} cells", record.len());
            return Err(header.fault(record.len(), &cause));
        }
        let is_steady = |index: usize| header.columns[index].is_some_and(|c| !c.is_sparse());
        let last_needed = (0..width.min(record.len())).rfind(|&i| is_steady(i) && is_filled(i));
        let needed = last_needed.map_or(0, |index| index + 1);
        self.least_width = Some(self.least_width.map_or(needed, |least| least.min(needed)));
        Ok(())
    }
}

/// A cell of notes may span lines, but one that holds whole rows came from two stray quotes.
pub(super) fn check_no_rows_swallowed(
    header: &Header,
    record: &csv::StringRecord,
) -> Result<(), String> {
    let delimiter = char::from(header.delimiter);
    let holds_row = |cell: &str| {
        cell.contains('\n') && cell.matches(delimiter).count() + 1 >= header.columns.len()
    };
    match record.iter().position(holds_row) {
        Some(index) => Err(header.fault(index, "a quote opens here and closes in a later row")),
        None => Ok(()),
    }
}
