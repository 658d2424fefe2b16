use std::fmt;
use std::fs::File;
use std::io::Read;
use std::iter::FusedIterator;
use std::path::{Path, PathBuf};

use super::header::{Header, csv_parser};
use super::lines::Lines;
use super::number::{self, Numbers};
use super::row::Row;
use super::shape::{self, Shape};
use super::speed_check::SpeedCheck;
use crate::file::FileError;
use crate::movement::{Frame, World};
use crate::web;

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
    shape: Shape,
    numbers: Numbers,
    speed_check: Option<SpeedCheck>,
    warnings: Vec<FileError>,
    world: World,
    path: Option<PathBuf>,
    finished: bool,
}

impl TraceReader {
    /// [`TraceReader::new`] on a file, which errors then name.
    pub fn open(path: impl AsRef<Path>, world: Option<World>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let file = web::refuse("file system", "give the bytes to `TraceReader::new`")
            .and_then(|()| File::open(path));
        let reader = file.map_err(FileError::new).and_then(|f| Self::new(f, world));
        let mut reader = reader.map_err(|error| error.in_file(path))?;
        reader.path = Some(path.to_owned());
        Ok(reader)
    }
}

impl<R: Read> TraceReader<R> {
    /// Reads as far as the header. A `world` overrides the trace's first line.
    pub fn new(source: R, world: Option<World>) -> Result<Self, FileError> {
        let mut lines = Lines::new(source).map_err(FileError::new)?;
        let (first_line, header) = Header::find(&mut lines)?;
        let world = world.or(first_line.world).unwrap_or_default();
        header.check_units(world)?;
        Ok(Self {
            parser: csv_parser(header.delimiter).from_reader(lines),
            record: csv::StringRecord::new(),
            warnings: header.warnings(world),
            header,
            shape: Shape::new(first_line),
            speed_check: None,
            numbers: Numbers::default(),
            world,
            path: None,
            finished: false,
        })
    }

    /// Also checks that the speeds suit the world, for a trace whose first line may be lost or wrong.
    ///
    /// A metric trace whose speeds make sense only in Source units then ends in an error, and the
    /// reverse in a warning.
    #[must_use]
    pub fn checking_speeds(mut self) -> Self {
        self.speed_check = Some(SpeedCheck::default());
        self
    }

    /// What was read, but probably not as it was meant, such as a misspelt column's name.
    ///
    /// The list is complete once the last frame has been read.
    pub fn warnings(&self) -> impl Iterator<Item = FileError> {
        self.warnings.iter().map(|warning| self.in_file(warning.clone()))
    }

    /// The world that the frames are in.
    pub fn world(&self) -> World {
        self.world
    }

    /// The line of the last frame read, counted from 1; before any, the header's.
    pub fn line(&self) -> u64 {
        self.parser.get_ref().row_line()
    }

    fn next_frame(&mut self) -> Result<Option<(u64, Frame)>, FileError> {
        let row = self.next_row();
        let (world, line) = (self.world, self.line());
        let row = row.map_err(|cause| FileError::new(cause).at_line(line))?;
        match (&row, &mut self.speed_check) {
            (Some((character, frame)), Some(check)) => {
                check.observe(world, line, *character, frame)?
            }
            (Some(_), None) => {}
            (None, _) => self.check_whole_trace()?,
        }
        Ok(row)
    }

    fn next_row(&mut self) -> Result<Option<(u64, Frame)>, String> {
        loop {
            self.parser.get_mut().start_row();
            if !self.parser.read_record(&mut self.record).map_err(|error| error.to_string())? {
                return Ok(None);
            }
            let (lines, header, record) = (self.parser.get_ref(), &self.header, &self.record);
            if lines.at_end() {
                return Err(header.fault(record.len() - 1, "a quote opens here and never closes"));
            }
            if lines.row_spans_lines() {
                shape::check_no_rows_swallowed(header, record)?;
            }
            if self.shape.is_frame(header, record)? {
                self.shape.check_width(header, record)?;
                let row = Row::new(header, record, lines.row_line());
                return row.to_frame(&mut self.numbers).map(Some);
            }
        }
    }

    fn check_whole_trace(&mut self) -> Result<(), FileError> {
        if let Some(first) = self.numbers.doubtful_mark(self.header.delimiter) {
            let cause = format!("{} is ambiguous; {}", first.cell, number::ADVICE);
            let index = self.header.index_of(first.column).unwrap_or_default();
            return Err(FileError::new(self.header.fault(index, &cause)).at_line(first.line));
        }
        let Some(check) = &self.speed_check else { return Ok(()) };
        self.warnings.extend(check.doubt(self.world));
        check.verdict(self.world)
    }

    fn in_file(&self, error: FileError) -> FileError {
        match &self.path {
            Some(path) => error.in_file(path),
            None => error,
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
        next.map_err(|error| self.in_file(error)).transpose()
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
