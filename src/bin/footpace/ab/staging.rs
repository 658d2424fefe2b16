//! A set of files that arrives in its directory together or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tempfile::TempDir;

/// Dropped before [`Staging::commit`], it leaves nothing behind.
pub struct Staging {
    directory: PathBuf,
    /// On the directory's own file system, so that the files move in by renaming.
    scratch: TempDir,
    /// Relative to the directory. Each is staged under its index.
    names: Vec<String>,
    inputs: Vec<PathBuf>,
}

/// One step of a commit, kept so that it can be undone.
enum Change {
    MadeDirectory(PathBuf),
    Moved { from: PathBuf, to: PathBuf },
}

impl Staging {
    /// No output may replace one of the run's `inputs`.
    pub fn new<'a>(
        directory: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<Self> {
        let failure = || format!("cannot write to {}", directory.display());
        let nearest = directory.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        if !nearest.is_dir() {
            bail!("{}: {} is not a directory", failure(), nearest.display());
        }
        let scratch = TempDir::with_prefix_in(".footpace-", nearest)
            // tempfile's own message names the scratch directory, which means nothing to a user.
            .map_err(|error| io::Error::from(error.kind()))
            .with_context(failure)?;
        let inputs = inputs.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Self { directory: directory.into(), scratch, names: Vec::new(), inputs })
    }

    /// An empty file, open for writing and reading, that will be called `name`.
    pub fn create(&mut self, name: &str) -> anyhow::Result<File> {
        let target = self.directory.join(name);
        let file = self
            .check_replaceable(&target)
            .and_then(|()| Ok(File::create_new(self.staged(self.names.len()))?))
            .with_context(|| format!("cannot write {}", target.display()))?;
        self.names.push(name.into());
        Ok(file)
    }

    /// Moves the files in, in the order created. If one cannot, all that were there come back.
    pub fn commit(self) -> anyhow::Result<()> {
        let mut changes = Vec::new();
        let Err(error) = (0..self.names.len()).try_for_each(|index| {
            let target = self.directory.join(&self.names[index]);
            self.move_in(index, &target, &mut changes)
                .with_context(|| format!("cannot write {}", target.display()))
        }) else {
            return Ok(());
        };
        if undo(changes) {
            return Err(error);
        }
        let kept = self.scratch.keep();
        Err(error.context(format!("earlier files are kept in {}", kept.display())))
    }

    fn staged(&self, index: usize) -> PathBuf {
        self.scratch.path().join(index.to_string())
    }

    fn check_replaceable(&self, target: &Path) -> anyhow::Result<()> {
        let Ok(existing) = fs::metadata(target) else { return Ok(()) };
        if !existing.is_file() {
            bail!("it is not a plain file");
        }
        if existing.permissions().readonly() {
            bail!("it is read-only");
        }
        if self.inputs.contains(&target.canonicalize()?) {
            bail!("it is also an input");
        }
        Ok(())
    }

    fn move_in(&self, index: usize, target: &Path, done: &mut Vec<Change>) -> anyhow::Result<()> {
        // Rendering takes a while, and whatever is moved aside here is deleted.
        self.check_replaceable(target)?;
        let parents = target.ancestors().skip(1).filter(|path| !path.as_os_str().is_empty());
        for parent in parents.collect::<Vec<_>>().into_iter().rev() {
            if !parent.exists() {
                fs::create_dir(parent)?;
                done.push(Change::MadeDirectory(parent.into()));
            }
        }
        let mut rename = |from: PathBuf, to: PathBuf| {
            fs::rename(&from, &to).map(|()| done.push(Change::Moved { from, to }))
        };
        if target.symlink_metadata().is_ok() {
            let file_name = target.file_name().unwrap_or_default().display();
            rename(target.into(), self.scratch.path().join(format!("{index}-{file_name}")))?;
        }
        Ok(rename(self.staged(index), target.into())?)
    }
}

/// Says whether every file is back where it was.
fn undo(changes: Vec<Change>) -> bool {
    let mut restored = true;
    for change in changes.into_iter().rev() {
        match change {
            Change::MadeDirectory(path) => drop(fs::remove_dir(path)),
            Change::Moved { from, to } => restored &= fs::rename(to, from).is_ok(),
        }
    }
    restored
}
