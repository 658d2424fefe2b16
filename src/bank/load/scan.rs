//! Listing a folder, without opening anything in it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::LoadReport;
use super::source::{Contents, HIDDEN, Source, is_hidden};
use crate::{FileError, web};

const MAX_ENTRIES: usize = 50_000;
const MAX_DEPTH: usize = 32;

struct Scan<'a> {
    files: Vec<Source<'static>>,
    report: &'a mut LoadReport,
    entries_seen: usize,
    /// The real paths of the folders that are open, outermost first.
    ancestors: Vec<PathBuf>,
}

/// The regular files under `folder`, in no particular order.
pub(super) fn scan(
    folder: &Path,
    report: &mut LoadReport,
) -> Result<Vec<Source<'static>>, FileError> {
    let fail = |cause: String| FileError::new(cause).in_file(folder);
    web::refuse("file system", "give the files to `Bank::load_files`")
        .map_err(|error| fail(error.to_string()))?;
    if fs::metadata(folder).is_ok_and(|metadata| !metadata.is_dir()) {
        return Err(fail("it is not a folder; give the folder that holds the sounds".into()));
    }
    let mut scan = Scan { files: Vec::new(), report, entries_seen: 0, ancestors: Vec::new() };
    scan.folder(folder, "").map_err(|error| fail(error.to_string()))?;
    if scan.entries_seen > MAX_ENTRIES {
        return Err(fail(format!(
            "it holds more than the limit of {MAX_ENTRIES} files and folders"
        )));
    }
    Ok(scan.files)
}

impl Scan<'_> {
    fn folder(&mut self, path: &Path, name: &str) -> io::Result<()> {
        // Some virtual drives cannot give a real path. The limit on depth still ends a loop there.
        let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.ancestors.iter().any(|ancestor| ancestor.starts_with(&real_path)) {
            self.report.skip(name, "a link back to a folder that holds it");
        } else if self.ancestors.len() > MAX_DEPTH {
            self.report.fault(name, format!("it is more than {MAX_DEPTH} folders deep"));
        } else {
            let entries = fs::read_dir(path)?.take(MAX_ENTRIES + 1);
            let entries = entries.map(|entry| entry.map(|entry| entry.file_name()));
            let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
            // Two names that are not Unicode can look the same later on.
            entries.sort();
            self.entries_seen += entries.len();
            self.ancestors.push(real_path);
            for entry in entries {
                if self.entries_seen <= MAX_ENTRIES {
                    self.entry(path.join(&entry), name, &entry.to_string_lossy());
                }
            }
            self.ancestors.pop();
        }
        Ok(())
    }

    fn entry(&mut self, path: PathBuf, folder_name: &str, own_name: &str) {
        let separator = if folder_name.is_empty() { "" } else { "/" };
        let name = format!("{folder_name}{separator}{own_name}");
        if is_hidden(own_name) {
            return self.report.skip(&name, HIDDEN);
        }
        let outcome = fs::metadata(&path).and_then(|metadata| {
            if metadata.is_dir() {
                return self.folder(&path, &name);
            }
            // Opening a pipe or a device could block for ever.
            match metadata.is_file() {
                true => {
                    self.files.push(Source { name: name.clone(), contents: Contents::OnDisk(path) })
                }
                false => self.report.fault(&name, "it is not a regular file"),
            }
            Ok(())
        });
        if let Err(error) = outcome {
            self.report.fault(&name, format!("it cannot be read: {error}"));
        }
    }
}
