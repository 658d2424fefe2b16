use std::fmt;
use std::path::PathBuf;

use crate::accessors::getters;
use crate::bank::TakeLabel;
use crate::file::one_line;

/// What became of each file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LoadReport {
    pub(super) folder: Option<PathBuf>,
    pub(super) loaded: Vec<LoadedFile>,
    pub(super) skipped: Vec<SkippedFile>,
    pub(super) warnings: Vec<String>,
    pub(super) manifest: String,
}

/// A take, and the file that it came from. A walk that was cut up gives one for each step.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadedFile {
    pub(super) name: String,
    pub(super) layer: Option<String>,
    pub(super) label: TakeLabel,
    pub(super) length_s: f32,
    pub(super) levelling_db: f32,
    pub(super) cut_at_s: Option<f32>,
    pub(super) never_plays: bool,
}

/// A file or folder that was left out. It displays as `name: cause`.
#[derive(Clone, Debug, PartialEq)]
pub struct SkippedFile {
    name: String,
    cause: String,
    is_fault: bool,
}

impl LoadReport {
    /// The files that loaded, in the order of [`Bank::takes`](crate::bank::Bank::takes) and then
    /// of each layer's.
    pub fn loaded(&self) -> &[LoadedFile] {
        &self.loaded
    }

    /// The rest, in order of name.
    pub fn skipped(&self) -> &[SkippedFile] {
        &self.skipped
    }

    /// Entries in `bank.toml` that have no effect, which are likely to be slips, and walks that
    /// did not load in full.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A `bank.toml` with which the same files load just as they did, and in which every guess can
    /// be corrected. It is empty if nothing loaded.
    pub fn manifest(&self) -> &str {
        &self.manifest
    }

    /// Those that are in no layer, which come first.
    pub(super) fn own_takes(&self) -> &[LoadedFile] {
        &self.loaded[..self.loaded.partition_point(|file| file.layer.is_none())]
    }

    pub(super) fn skip(&mut self, name: &str, cause: impl Into<String>) {
        self.skipped.push(SkippedFile { name: name.into(), cause: cause.into(), is_fault: false });
    }

    pub(super) fn fault(&mut self, name: &str, cause: impl Into<String>) {
        self.skipped.push(SkippedFile { name: name.into(), cause: cause.into(), is_fault: true });
    }

    pub(in crate::bank) fn why_nothing_loaded(&self) -> String {
        const SHOWN: usize = 3;
        let mut skipped: Vec<_> = self.skipped.iter().collect();
        skipped.sort_by_key(|file| !file.is_fault);
        let mut causes: Vec<_> = skipped.iter().take(SHOWN).map(ToString::to_string).collect();
        match skipped.len() {
            0 => causes.push("there are no files".into()),
            1..=SHOWN => {}
            count => causes.push(format!("and {} more", count - SHOWN)),
        }
        let folder = self.folder.as_ref().map(|folder| format!("{}: ", folder.display()));
        format!("{}no usable footstep sounds ({})", folder.unwrap_or_default(), causes.join("; "))
    }
}

impl LoadedFile {
    /// Its path within the folder, with `/` between the parts.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The layer that it is in, if it is not one of the bank's own takes.
    pub fn layer(&self) -> Option<&str> {
        self.layer.as_deref()
    }

    getters! {
        /// What it is played for.
        label -> TakeLabel = label;
        /// The take's length, after trimming.
        length_s -> f32 = length_s;
        /// The gain that matched its loudness, or 0. Gains from `bank.toml` come on top.
        levelling_gain_db -> f32 = levelling_db;
        /// Where the take begins in the file, if it was cut from a walk.
        cut_at_s -> Option<f32> = cut_at_s;
        /// Whether other takes come first for every event that the rules can give.
        never_plays -> bool = never_plays;
    }
}

impl SkippedFile {
    /// Its path within the folder, with `/` between the parts.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Why, for people. The wording may change between releases.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether it looks like a take but cannot be used, as a corrupt file does and a licence or
    /// a duplicate does not. These are worth a line in a game's log.
    pub fn is_fault(&self) -> bool {
        self.is_fault
    }
}

impl fmt::Display for SkippedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&format!("{}: {}", self.name, self.cause)))
    }
}
