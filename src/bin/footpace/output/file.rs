//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

const MAX_SYMLINK_HOPS: usize = 40;

/// An unbuffered, seekable file that takes its target's place on [`OutputFile::commit`].
///
/// Until then it has no name, so even a run that is killed leaves nothing behind.
#[derive(Debug)]
pub struct OutputFile {
    draft: File,
    /// As the user gave it.
    path: PathBuf,
    /// The regular file to replace. `None` for a device or a pipe, which is written into instead.
    target: Option<PathBuf>,
}

impl OutputFile {
    /// Refuses a `path` that is one of the run's `inputs`.
    pub fn create<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Self> {
        let begin = || {
            let target = target_of(path, inputs)?;
            let draft = match &target {
                Some(target) => tempfile::tempfile_in(directory_of(target))?,
                None => tempfile::tempfile()?,
            };
            anyhow::Ok(Self { draft, path: path.to_owned(), target })
        };
        begin().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Whether it goes to a pipe or a device, which may be standard output.
    pub fn is_stream(&self) -> bool {
        self.target.is_none()
    }

    /// Where to say what was written: standard error, if the file itself may be on standard output.
    pub fn report_stream(&self) -> Box<dyn Write> {
        if self.is_stream() { Box::new(io::stderr()) } else { Box::new(super::stdout()) }
    }

    /// Empties it, to be written again.
    pub fn clear(&mut self) -> io::Result<()> {
        self.draft.set_len(0)?;
        self.draft.rewind()
    }

    /// Puts the finished file in place.
    pub fn commit(mut self) -> anyhow::Result<()> {
        self.deliver().with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn deliver(&mut self) -> io::Result<()> {
        self.draft.rewind()?;
        let Some(target) = &self.target else {
            let mut special = File::options().append(true).open(&self.path)?;
            return io::copy(&mut self.draft, &mut special).map(drop);
        };
        // Opened here, as tempfile's own files are private whatever the umask.
        let mut named = tempfile::Builder::new()
            .prefix(".footpace-")
            .make_in(directory_of(target), |path| File::create_new(path))?;
        if let Ok(earlier) = fs::metadata(target) {
            named.as_file().set_permissions(earlier.permissions())?;
        }
        io::copy(&mut self.draft, named.as_file_mut())?;
        named.persist(target).map(drop).map_err(|failure| failure.error)
    }
}

fn target_of<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<Option<PathBuf>> {
    if let Ok(earlier) = fs::metadata(path) {
        let is_descriptor = path.starts_with("/dev/stdout") || path.starts_with("/dev/fd");
        if earlier.is_dir() {
            bail!("it is a directory");
        } else if is_descriptor || !earlier.is_file() {
            return Ok(None);
        }
        let real_path = fs::canonicalize(path)?;
        if inputs.into_iter().flat_map(fs::canonicalize).any(|input| input == real_path) {
            bail!("it is also an input");
        } else if earlier.permissions().readonly() {
            bail!("it is read-only");
        }
    }
    let target = behind_symlinks(path)?;
    match directory_of(&target) {
        directory if directory.is_dir() => Ok(Some(target)),
        directory => bail!("there is no directory {}", directory.display()),
    }
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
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
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Read for OutputFile {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.draft.read(bytes)
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.draft.seek(position)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    fn draft(path: &Path) -> OutputFile {
        let mut file = OutputFile::create(path, []).unwrap();
        file.write_all(b"new").unwrap();
        file
    }

    #[test]
    fn nothing_changes_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "earlier").unwrap();
        let state = || (fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count());
        let file = draft(&path);
        assert_eq!(state(), (b"earlier".into(), 1));
        file.commit().unwrap();
        assert_eq!(state(), (b"new".into(), 1));
    }

    #[test]
    fn permissions_are_those_of_any_new_file_or_of_the_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        let [path, plain] = ["a", "b"].map(|name| folder.path().join(name));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&plain, "").unwrap();
        draft(&path).commit().unwrap();
        assert_eq!(mode(&path), mode(&plain));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o604)).unwrap();
        draft(&path).commit().unwrap();
        assert_eq!(mode(&path), 0o604);
    }

    #[test]
    fn a_link_is_followed_but_not_to_an_input() {
        let folder = tempfile::tempdir().unwrap();
        let [link, real] = ["link", "real"].map(|name| folder.path().join(name));
        symlink("real", &link).unwrap();
        draft(&link).commit().unwrap();
        assert!(link.is_symlink() && fs::read(&real).unwrap() == b"new");
        let error = OutputFile::create(&link, [real.as_path()]).unwrap_err();
        assert!(format!("{error:#}").ends_with("it is also an input"));
    }

    #[test]
    fn a_named_pipe_is_written_into_and_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reading = pipe.clone();
        let reader = std::thread::spawn(|| fs::read(reading).unwrap());
        draft(&pipe).commit().unwrap();
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap(), b"new");
    }
}
