//! A bank from sound files as they were downloaded.

mod assemble;
mod description;
mod draft;
mod layers;
mod listing;
mod manifest;
mod options;
mod parents;
mod plan;
mod report;
mod scan;
mod source;
mod takes;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use listing::ListedTake;
use manifest::Manifest;
pub use options::LoadOptions;
pub use report::{LoadReport, LoadedFile, SkippedFile};
use source::{Contents, Role, Source};

use super::naming::natural_order;
use super::{Bank, BankError, Variation};
use crate::FileError;

const MAX_SOUND_FILES: usize = 10_000;

impl Bank {
    /// Loads the WAV, FLAC, Ogg Vorbis and MP3 files in a folder and those under it.
    ///
    /// Their names decide what they are played for, unless a `bank.toml` says otherwise. A file
    /// that cannot be used is named in the report, and the rest still load. This reads and decodes,
    /// so keep it off the game's frame.
    ///
    /// ```no_run
    /// use footpace::bank::{Bank, LoadOptions};
    ///
    /// let (bank, report) = Bank::load_dir("assets/footsteps", &LoadOptions::default())?;
    /// for file in report.skipped().iter().filter(|file| file.is_fault()) {
    ///     eprintln!("{file}");
    /// }
    /// # Ok::<(), footpace::bank::BankError>(())
    /// ```
    pub fn load_dir(
        folder: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<(Self, LoadReport), BankError> {
        let folder = folder.as_ref();
        let mut report = LoadReport { folder: Some(folder.to_owned()), ..LoadReport::default() };
        let sources = scan::scan(folder, &mut report)?;
        let full_path = std::path::absolute(folder).unwrap_or_default();
        let pack_name = full_path.file_name().unwrap_or_default().to_string_lossy();
        load(sources, &pack_name, options, report)
    }

    /// [`Bank::load_dir`] for files in memory: each a relative path, such as `gravel/1.ogg` or
    /// `bank.toml`, and its bytes. Their order does not matter.
    pub fn load_files(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
        options: &LoadOptions,
    ) -> Result<(Self, LoadReport), BankError> {
        Self::load_named_files("", files, options)
    }

    /// [`Bank::load_files`] with their folder's name, which may be all that names the surface.
    pub fn load_named_files(
        folder_name: &str,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
        options: &LoadOptions,
    ) -> Result<(Self, LoadReport), BankError> {
        let files: Vec<_> = files.into_iter().collect();
        let sources = files.iter().map(|(name, bytes)| {
            let parts = name.as_ref().split(['/', '\\']).filter(|part| !["", "."].contains(part));
            let name = parts.collect::<Vec<_>>().join("/");
            Source { name, contents: Contents::InMemory(bytes.as_ref()) }
        });
        load(sources.collect(), folder_name, options, LoadReport::default())
    }

    /// The paths of the sound files that a `bank.toml` names one by one, from its own folder.
    ///
    /// Fetch these for [`Bank::load_files`] where a folder cannot be listed, as on the web.
    /// [`LoadReport::manifest`] names every file so.
    ///
    /// ```
    /// let manifest = b"[[takes]]\nfiles = ['gravel/1.ogg', '=wood/What?.wav', 'snow/*.ogg', 'mud']";
    /// assert_eq!(footpace::bank::Bank::files_named_in(manifest)?, ["gravel/1.ogg", "wood/What?.wav"]);
    /// # Ok::<(), footpace::bank::BankError>(())
    /// ```
    pub fn files_named_in(manifest: &[u8]) -> Result<Vec<String>, BankError> {
        let manifest =
            Manifest::parse(manifest).map_err(|error| error.in_file(Path::new("bank.toml")))?;
        let paths: BTreeSet<_> = manifest.wanted().filter_map(manifest::path_in).collect();
        let sources =
            paths.into_iter().map(|name| Source { name, contents: Contents::InMemory(&[]) });
        Ok(sources.filter(|it| matches!(it.role(), Role::Sound)).map(|it| it.name).collect())
    }
}

fn load(
    mut sources: Vec<Source>,
    pack_name: &str,
    options: &LoadOptions,
    mut report: LoadReport,
) -> Result<(Bank, LoadReport), BankError> {
    options.check()?;
    sources.sort_by(|a, b| a.name.cmp(&b.name));
    let (sounds, manifest_source) = sort_out(&sources, &mut report)?;
    let manifest_path = manifest_source.map_or_else(PathBuf::new, |source| {
        report.folder.clone().unwrap_or_default().join(&source.name)
    });
    let in_manifest = |error: FileError| BankError::File(error.in_file(&manifest_path));
    let manifest = manifest_source.map_or(Ok(Manifest::default()), |source| {
        source.read().map_err(FileError::new).and_then(|bytes| Manifest::parse(&bytes))
    });
    let mut manifest = manifest.map_err(in_manifest)?;
    manifest.folder = manifest_source.map_or("", Source::folder).to_owned();

    let plan = plan::plan(&sounds, pack_name, &manifest, &mut report);
    let processing = options.processing(&manifest.processing);
    let mut builders = takes::load(&plan, processing, options.is_raw, &mut report)?;
    builders.entry(None).or_default().marked = plan::marked_surfaces(&plan).into();
    report.skipped.sort_by_cached_key(|file| (natural_order(file.name()), file.name().to_owned()));
    // A file for a pair of feet, or for two layers, is opened for each.
    report.skipped.dedup_by(|a, b| a.name() == b.name() && a.cause() == b.cause());
    if report.loaded.is_empty() {
        return Err(BankError::NothingUsable(Box::new(report)));
    }

    let variation = if options.is_raw { Variation::NONE } else { manifest.variation()? };
    let bank = assemble::assemble(builders, &manifest, variation, in_manifest, &mut report)?;
    report.manifest = draft::draft(&manifest, &sounds, bank.default_surface(), &report);
    Ok((bank, report))
}

/// The sound files, and the outermost `bank.toml` that has them all under it.
fn sort_out<'a>(
    sources: &'a [Source<'a>],
    report: &mut LoadReport,
) -> Result<(Vec<&'a Source<'a>>, Option<&'a Source<'a>>), FileError> {
    let (mut sounds, mut manifests) = (Vec::new(), Vec::new());
    let is_audition = |source: &Source| {
        let cues = source.name.strip_suffix(".wav").map(|stem| format!("{stem}.cues.txt"));
        cues.is_some_and(|cues| sources.binary_search_by(|other| other.name.cmp(&cues)).is_ok())
    };
    for source in sources {
        match source.role() {
            // It would be cut up as a walk.
            Role::Sound if is_audition(source) => {
                report.skip(&source.name, "an audition, by its cue list")
            }
            Role::Sound if source.is_our_output() => {
                report.skip(&source.name, "a clip that footpace made")
            }
            Role::Sound => sounds.push(source),
            Role::Manifest => manifests.push(source),
            Role::Ignored(cause) => report.skip(&source.name, cause),
        }
    }
    if sounds.len() > MAX_SOUND_FILES {
        let cause = format!("there are more than the limit of {MAX_SOUND_FILES} sound files");
        let error = FileError::new(cause);
        return Err(report.folder.iter().fold(error, |error, folder| error.in_file(folder)));
    }
    manifests.sort_by_key(|manifest| manifest.name.len());
    let mut chosen = None;
    for manifest in manifests {
        let folder = manifest.folder();
        match chosen.is_none() && sounds.iter().all(|sound| sound.name.starts_with(folder)) {
            true => chosen = Some(manifest),
            false => report.fault(&manifest.name, "only a bank.toml above all the sounds is read"),
        }
    }
    Ok((sounds, chosen))
}
