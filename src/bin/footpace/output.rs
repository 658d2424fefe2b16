//! Where results go: standard output, and files that appear whole or not at all.

mod file;
mod tag;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;
use std::sync::Mutex;

use anyhow::Context;

pub use file::OutputFile;
pub use tag::tag_as_ours;

/// Buffered standard output. Use `writeln!(out, ..)?`, and end with `out.flush()?`.
///
/// Unlike `println!`, it gives a closed pipe as an [`io::Error`], on which `main` ends quietly.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Prints a CSV table. A failure prints nothing, unless rows have already overflowed the buffer.
pub fn table(
    header: &str,
    write_rows: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut out = stdout();
    writeln!(out, "{header}")?;
    match write_rows(&mut out) {
        Ok(()) => out.flush().context("cannot write to standard output"),
        Err(error) if out.buffer().starts_with(header.as_bytes()) => {
            drop(out.into_parts());
            Err(error)
        }
        // The drop flushes, so that what was printed ends with a whole row.
        Err(error) => Err(error),
    }
}

/// Displays a number to at most this many decimal places: `0.13`, not `0.129999995` or `0.130000`.
pub struct Decimal<const PLACES: i32>(pub f32);

impl<const PLACES: i32> fmt::Display for Decimal<PLACES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        rounded(self.0, PLACES).fmt(f)
    }
}

pub fn rounded(value: impl Into<f64>, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    // Adding zero turns -0 into 0.
    (value.into() * scale).round() / scale + 0.0
}

/// Text from a user's file, as one line that cannot steer the terminal.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// One line on standard error, about something that does not stop the run.
pub fn warn(message: impl fmt::Display) {
    let message = one_line(&message.to_string());
    // A warning that cannot be shown is no reason to fail.
    let _ = writeln!(io::stderr(), "footpace: warning: {message}");
}

/// [`warn`], for what several renders of one run may each find.
pub fn warn_once(message: impl fmt::Display) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut said| said.insert(message.to_string())) {
        warn(message);
    }
}

/// For a file that holds a WAV. One with no extension may be a pipe or a device.
pub fn warn_unless_named_wav(path: &Path) {
    if let Some(extension) = path.extension().filter(|it| !it.eq_ignore_ascii_case("wav")) {
        let (path, extension) = (path.display(), extension.display());
        warn(format!("{path} holds a WAV, despite its extension .{extension}; name it .wav"));
    }
}

/// A name from a user's file as a CSV cell, which a spreadsheet shows as text and never runs.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let text: Cow<str> = if is_formula { format!("'{text}").into() } else { text.into() };
    match text.contains([',', ';', '"', '\t', '\r', '\n']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")).into(),
        false => text,
    }
}
