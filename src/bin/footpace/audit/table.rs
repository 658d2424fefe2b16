//! Text tables.

use std::fmt;
use std::iter::once;

pub struct Table {
    title: String,
    /// The heading first.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(
        title: impl Into<String>,
        corner: &str,
        columns: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let mut table = Self { title: title.into(), rows: Vec::new() };
        table.row(corner, columns.into_iter().map(Into::into));
        table
    }

    pub fn row(&mut self, label: impl Into<String>, cells: impl IntoIterator<Item = String>) {
        self.rows.push(once(label.into()).chain(cells).collect());
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        for row in &self.rows {
            let padded = |(column, cell)| format!("  {cell:0$}", self.width(column));
            writeln!(f, "{}", row.iter().enumerate().map(padded).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

/// Only none is `0%`, and only all is `100%`.
pub fn percent(part: usize, whole: usize) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if whole == 0 => "-".into(),
        percent if part > 0 && percent < 1.0 => "<1%".into(),
        percent if part < whole && percent > 99.0 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}
