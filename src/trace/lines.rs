//! Bytes to numbered lines of UTF-8, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use crate::file::{Decoded, FileError, decode_lossily, decoded};

const MAX_ROW_BYTES: usize = 65_536;

/// As a [`Read`], it hands out no more than one line at a time, so that its count of lines is also
/// the CSV parser's.
pub(super) struct Lines<R> {
    source: BufReader<Decoded<R>>,
    /// The current line, ending in `\n`.
    text: String,
    handed_out_bytes: usize,
    number: u64,
    after_carriage_return: bool,
    row_start: Option<u64>,
    row_bytes: usize,
    at_end: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> io::Result<Self> {
        Ok(Self {
            source: BufReader::new(decoded(source)?),
            text: String::new(),
            handed_out_bytes: 0,
            number: 0,
            after_carriage_return: false,
            row_start: None,
            row_bytes: 0,
            at_end: false,
        })
    }

    /// Takes the next line whole, for what comes before the rows.
    pub fn next_line(&mut self) -> Result<Option<&str>, FileError> {
        self.start_row();
        self.load().map_err(|error| FileError::new(error).at_line(self.row_start))?;
        self.handed_out_bytes = self.text.len();
        Ok(self.text.strip_suffix('\n'))
    }

    fn load(&mut self) -> io::Result<()> {
        let mut line = std::mem::take(&mut self.text).into_bytes();
        line.clear();
        self.handed_out_bytes = 0;
        if !self.read_to_line_break(&mut line)? && line.is_empty() {
            self.at_end = true;
            return Ok(());
        }
        self.number += 1;
        if self.row_start.is_some() {
            self.row_bytes += 1;
        }
        line.push(b'\n');
        self.text = decode_lossily(line);
        Ok(())
    }

    /// Whether it found one: LF, CRLF or a lone CR.
    fn read_to_line_break(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        loop {
            let available = match self.source.fill_buf() {
                Ok([]) => return Ok(false),
                Ok(available) => available,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if std::mem::take(&mut self.after_carriage_return) && available[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = available.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let content = &available[..end.unwrap_or(available.len())];
            if !content.is_empty() {
                self.row_start.get_or_insert(self.number + 1);
            }
            self.row_bytes += content.len();
            if self.row_bytes > MAX_ROW_BYTES {
                let cause = match self.row_start == Some(self.number + 1) {
                    true => "the line is over",
                    false => "a quote that opens in this row is not closed within",
                };
                return Err(io::Error::other(format!(
                    "{cause} the limit of {MAX_ROW_BYTES} bytes"
                )));
            }
            line.extend_from_slice(content);
            self.after_carriage_return = end.is_some_and(|end| available[end] == b'\r');
            let used = content.len() + usize::from(end.is_some());
            self.source.consume(used);
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

impl<R> Lines<R> {
    pub fn start_row(&mut self) {
        self.row_start = None;
        self.row_bytes = 0;
    }

    /// The line on which the current row began.
    pub fn row_line(&self) -> u64 {
        self.row_start.unwrap_or(self.number)
    }

    /// Whether the current row goes on over a line break.
    pub fn row_spans_lines(&self) -> bool {
        self.row_line() != self.number
    }

    /// Every line is given a line break, so only an open quote makes a row run into the end.
    pub fn at_end(&self) -> bool {
        self.at_end
    }
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.handed_out_bytes == self.text.len() {
            self.load()?;
        }
        let count = (&self.text.as_bytes()[self.handed_out_bytes..]).read(buffer)?;
        self.handed_out_bytes += count;
        Ok(count)
    }
}
