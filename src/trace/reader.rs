use std::fmt;
use std::fs::File;
use std::io::Read;
use std::iter::FusedIterator;
use std::path::{Path, PathBuf};

use super::cell::trimmed;
use super::header::{Header, csv_parser};
use super::lines::Lines;
use super::number::Numbers;
use super::row::Row;
use crate::file::FileError;
use crate::movement::{Frame, World};

/// Streams a trace's frames, each with its character's number.
///
/// Every frame that it gives is valid. It ends after the first error.
///
/// ```
/// use footpace::trace::TraceReader;
///
/// let saved_by_a_spreadsheet = "Time;VX;VY;VZ;Walk\r\n0,5;3,75;0;0;TRUE\r\n";
/// for row in TraceReader::new(saved_by_a_spreadsheet.as_bytes(), None)? {
///     let (character, frame) = row?;
///     assert_eq!((character, frame.get_velocity()), (0, Some([3.75, 0.0, 0.0])));
/// }
/// # Ok::<(), footpace::FileError>(())
/// ```
pub struct TraceReader<R = File> {
    parser: csv::Reader<Lines<R>>,
    record: csv::StringRecord,
    header: Header,
    numbers: Numbers,
    world: World,
    path: Option<PathBuf>,
    finished: bool,
}

impl TraceReader {
    /// [`TraceReader::new`] on a file, which errors then name.
    pub fn open(path: impl AsRef<Path>, world: Option<World>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let reader = File::open(path).map_err(FileError::new).and_then(|f| Self::new(f, world));
        let mut reader = reader.map_err(|error| error.in_file(path))?;
        reader.path = Some(path.to_owned());
        Ok(reader)
    }
}

impl<R: Read> TraceReader<R> {
    /// Reads as far as the header. A `world` overrides the trace's first line.
    pub fn new(source: R, world: Option<World>) -> Result<Self, FileError> {
        let mut lines = Lines::new(source);
        let (first_line, header) = Header::find(&mut lines)?;
        Ok(Self {
            parser: csv_parser(header.delimiter).from_reader(lines),
            record: csv::StringRecord::new(),
            header,
            numbers: Numbers::default(),
            world: world.or(first_line.world).unwrap_or_default(),
            path: None,
            finished: false,
        })
    }

    /// The world that the frames are in.
    pub fn world(&self) -> World {
        self.world
    }

    /// The line of the last frame read, counted from 1; before any, the header's.
    pub fn line(&self) -> u64 {
        self.parser.get_ref().row_line()
    }

    fn next_frame(&mut self) -> Result<Option<(u64, Frame)>, String> {
        loop {
            self.parser.get_mut().start_row();
            if !self.parser.read_record(&mut self.record).map_err(|error| error.to_string())? {
                return Ok(None);
            }
            if self.parser.get_ref().at_end() {
                return Err("a quote that opens in this row is never closed".into());
            }
            if !self.record.iter().all(|cell| trimmed(cell).is_empty()) {
                let row = Row::new(&self.header, &self.record, self.line());
                return row.to_frame(&mut self.numbers).map(Some);
            }
        }
    }
}

impl<R: Read> Iterator for TraceReader<R> {
    type Item = Result<(u64, Frame), FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let next = self.next_frame();
        self.finished = !matches!(next, Ok(Some(_)));
        let locate = |cause| {
            let error = FileError::new(cause).at_line(self.line());
            self.path.iter().fold(error, |error, path| error.in_file(path))
        };
        next.map_err(locate).transpose()
    }
}

impl<R: Read> FusedIterator for TraceReader<R> {}

impl<R> fmt::Debug for TraceReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TraceReader")
            .field("path", &self.path)
            .field("world", &self.world)
            .finish_non_exhaustive()
    }
}
