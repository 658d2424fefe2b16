use std::fmt;
use std::path::{Path, PathBuf};

const MAX_CAUSE_BYTES: usize = 480;

/// Why a trace, rules, scenario or bank file could not be read.
///
/// It displays as one line: `rules.toml: line 3: minimum_gap_ms is -5; ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    path: Option<PathBuf>,
    line: Option<u64>,
    cause: String,
}

/// For text from a user's file, whose line breaks and escapes must not reach a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl FileError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        let cause = one_line(&cause.to_string());
        Self { path: None, line: None, cause: shortened(cause) }
    }

    pub(crate) fn at_line(mut self, line: impl Into<Option<u64>>) -> Self {
        self.line = line.into();
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.path = Some(path.to_owned());
        self
    }

    /// The file, unless the text came from memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line, counted from 1, if the fault lies in one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong, for people. The wording may change between releases.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Drops the middle of a cause that quotes a very long value.
fn shortened(cause: String) -> String {
    let head_end = cause.floor_char_boundary(MAX_CAUSE_BYTES / 2);
    let tail_start = cause.ceil_char_boundary(cause.len().saturating_sub(MAX_CAUSE_BYTES / 2));
    match cause.len() > MAX_CAUSE_BYTES {
        true => format!("{} ... {}", &cause[..head_end], &cause[tail_start..]),
        false => cause,
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FileError {}
