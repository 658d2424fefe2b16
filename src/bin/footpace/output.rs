//! Where results go: standard output, and files that appear whole or not at all.

use std::borrow::Cow;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, StdoutLock, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tempfile::TempPath;

const MAX_SYMLINK_HOPS: usize = 40;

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
        let scale = 10_f64.powi(PLACES);
        // Adding zero turns -0 into 0.
        ((f64::from(self.0) * scale).round() / scale + 0.0).fmt(f)
    }
}

/// One line on standard error, about something that does not stop the run.
pub fn warn(message: impl fmt::Display) {
    let message = message.to_string().replace(char::is_control, " ");
    // A warning that cannot be shown is no reason to fail.
    let _ = writeln!(io::stderr(), "footpace: warning: {message}");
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

/// An unbuffered, seekable file that takes its target's place on [`OutputFile::commit`].
///
/// Dropped before that, it leaves nothing behind and the target as it was.
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    /// As the user gave it.
    path: PathBuf,
    delivery: Delivery,
}

#[derive(Debug)]
enum Delivery {
    Rename {
        temporary: TempPath,
        target: PathBuf,
    },
    /// A device or a pipe must not be replaced, and may not seek.
    CopyIntoSpecialFile,
}

impl OutputFile {
    /// Refuses a `path` that is one of the run's `inputs`.
    pub fn create<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Self> {
        Self::begin(path, inputs).with_context(|| format!("cannot write {}", path.display()))
    }

    fn begin<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> anyhow::Result<Self> {
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            if existing.is_dir() {
                bail!("it is a directory");
            }
            if !existing.is_file() {
                let (file, delivery) = (tempfile::tempfile()?, Delivery::CopyIntoSpecialFile);
                return Ok(Self { file, path: path.to_owned(), delivery });
            }
            let real_path = fs::canonicalize(path)?;
            if inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|p| p == real_path))
            {
                bail!("it is also an input");
            }
            if existing.permissions().readonly() {
                bail!("it is read-only");
            }
        }
        let target = behind_symlinks(path)?;
        let directory = target.parent().filter(|parent| !parent.as_os_str().is_empty());
        let directory = directory.unwrap_or(Path::new("."));
        if !directory.is_dir() {
            bail!("there is no directory {}", directory.display());
        }
        // Opened here, as tempfile's own files are private whatever the umask.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".footpace-")
            .make_in(directory, |path| File::create_new(path))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, path: path.to_owned(), delivery: Delivery::Rename { temporary, target } })
    }

    /// Puts the finished file in place.
    pub fn commit(self) -> anyhow::Result<()> {
        let Self { mut file, path, delivery } = self;
        let deliver = || match delivery {
            Delivery::Rename { temporary, target } => {
                drop(file);
                temporary.persist(target).map_err(|failure| failure.error)
            }
            Delivery::CopyIntoSpecialFile => {
                file.rewind()?;
                io::copy(&mut file, &mut File::options().write(true).open(&path)?).map(drop)
            }
        };
        deliver().with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Unlike `canonicalize`, it also follows a link to a file that does not exist yet.
fn behind_symlinks(path: &Path) -> anyhow::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_SYMLINK_HOPS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(link);
    }
    bail!("its symbolic links form a loop")
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
