//! `bank.toml`: its layout, and the checks on its values.

use std::collections::BTreeMap;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use wildmatch::WildMatch;

use super::layers::{self, LayerTable};
use crate::bank::Variation;
use crate::bank::limits::GAINS_DB;
use crate::file::toml::{line_of, parse};
use crate::{EventKind, FileError, Foot, Gait, InvalidSetting, Surface};

const NEWEST_VERSION: u32 = 1;
const MAX_BYTES: usize = 1 << 20;
const MAX_SURFACES: usize = 1_000;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Manifest {
    #[serde(rename = "version")]
    _version: Option<u32>,
    pub default_surface: Option<Surface>,
    pub skip: Vec<String>,
    variation: VariationTable,
    pub processing: Switches,
    #[serde(deserialize_with = "distinct_surfaces")]
    pub surfaces: BTreeMap<Surface, SurfaceTable>,
    pub takes: Vec<TakesTable>,
    pub layers: BTreeMap<String, LayerTable>,
    #[serde(skip)]
    pub text: String,
    /// Where it lies among the files: nothing, or a path that ends in `/`.
    #[serde(skip)]
    pub folder: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct VariationTable {
    pitch_semitones: Option<Vec<f32>>,
    gain_db: Option<Vec<f32>>,
    shuffle: Option<bool>,
    effort: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Switches {
    pub fix_phase: Option<bool>,
    pub cut_walks: Option<bool>,
    pub remove_rumble: Option<bool>,
    pub trim_silence: Option<bool>,
    pub fade_ends: Option<bool>,
    pub match_loudness: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SurfaceTable {
    pub names: Vec<String>,
    pub parent: Option<Surface>,
    pub gain_db: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TakesTable {
    pub files: Vec<String>,
    pub surface: Option<Surface>,
    pub kind: Option<EventKind>,
    /// `Some(None)` for "any".
    #[serde(default, deserialize_with = "gait_or_any")]
    pub gait: Option<Option<Gait>>,
    #[serde(default, deserialize_with = "foot_or_any")]
    pub foot: Option<Option<Foot>>,
    /// With its place, since a key's name does not say which of these tables it is in.
    pub gain_db: Option<Spanned<f32>>,
}

impl Manifest {
    /// Reads UTF-8 or, with a byte-order mark, UTF-16.
    pub fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() > MAX_BYTES {
            return Err(FileError::new("the file is over the limit of 1 MiB"));
        }
        let mut utf8 = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
        decoder.read_to_end(&mut utf8).map_err(FileError::new)?;
        let text = String::from_utf8_lossy(&utf8).replace("\r\n", "\n").replace('\r', "\n");
        let manifest = Self { text: text.clone(), ..parse(&text, NEWEST_VERSION)? };
        manifest.variation()?;
        manifest.check_gains()?;
        layers::check(&manifest.layers, |key, cause| manifest.error_at(key, cause))?;
        if manifest.surfaces.len() > MAX_SURFACES {
            return Err(FileError::new(format!(
                "it has over the limit of {MAX_SURFACES} surfaces"
            )));
        }
        Ok(manifest)
    }

    pub fn variation(&self) -> Result<Variation, FileError> {
        let VariationTable { pitch_semitones, gain_db, shuffle, effort } = &self.variation;
        let default = effort.iter().copied().fold(Variation::default(), Variation::with_effort);
        let build = || {
            let [lowest, highest] =
                range("pitch_semitones", pitch_semitones, default.pitch_semitones())?;
            let [quietest, loudest] = range("gain_db", gain_db, default.gain_db())?;
            default
                .with_shuffle(shuffle.unwrap_or(default.shuffle()))
                .with_pitch_semitones(lowest, highest)?
                .with_gain_db(quietest, loudest)
        };
        build().map_err(|error| {
            self.error_at(&format!("variation.{}", error.setting()), format!("variation.{error}"))
        })
    }

    fn check_gains(&self) -> Result<(), FileError> {
        for (surface, table) in &self.surfaces {
            let key = format!("surfaces.{surface}.gain_db");
            InvalidSetting::unless_in(&key, table.gain_db, GAINS_DB)
                .map_err(|error| self.error_at(&key, error))?;
        }
        for gain_db in self.takes.iter().filter_map(|table| table.gain_db.as_ref()) {
            InvalidSetting::unless_in("takes.gain_db", *gain_db.get_ref(), GAINS_DB).map_err(
                |error| {
                    let before = self.text.bytes().take(gain_db.span().start);
                    FileError::new(error)
                        .at_line(1 + before.filter(|&byte| byte == b'\n').count() as u64)
                },
            )?;
        }
        Ok(())
    }

    /// Whether `pattern` names the file, or a folder that holds it, at any depth and in any letter
    /// case. `*` stands for any characters, `/` included, and `?` for one. After `=` comes one
    /// file's path from here, letter for letter.
    pub fn names(&self, pattern: &str, path: &str) -> bool {
        if let Some(exact) = pattern.strip_prefix('=') {
            return path.strip_prefix(&self.folder) == Some(exact);
        }
        let pattern = pattern.replace('\\', "/").to_lowercase();
        let pattern = pattern.trim_start_matches("./").trim_matches('/').replace("**/", "*");
        WildMatch::new(&format!("*/{pattern}/*")).matches(&format!("/{}/", path.to_lowercase()))
    }

    /// The patterns of its takes and its layers.
    pub fn wanted(&self) -> impl Iterator<Item = &str> {
        let of_takes = self.takes.iter().flat_map(|table| &table.files);
        of_takes.chain(self.layers.values().flat_map(|table| &table.files)).map(String::as_str)
    }

    pub fn names_any(&self, patterns: &[String], path: &str) -> bool {
        patterns.iter().any(|pattern| self.names(pattern, path))
    }

    pub fn error_at(&self, key: &str, cause: impl std::fmt::Display) -> FileError {
        FileError::new(cause).at_line(line_of(&self.text, key))
    }
}

/// The one path that a pattern spells out, unless that leads out of the folder.
pub(super) fn path_in(pattern: &str) -> Option<String> {
    let path = pattern.strip_prefix('=').or((!pattern.contains(['*', '?'])).then_some(pattern))?;
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    (!parts.iter().any(|part| *part == ".." || part.ends_with(':'))).then(|| parts.join("/"))
}

/// Read as a list, because an array of two would drop a third number in silence.
fn range(
    setting: &str,
    ends: &Option<Vec<f32>>,
    default: [f32; 2],
) -> Result<[f32; 2], InvalidSetting> {
    let ends = ends.as_deref().unwrap_or(&default);
    ends.try_into().map_err(|_| InvalidSetting::new(setting, "must be two numbers: [low, high]"))
}

macro_rules! or_any {
    ($($function:ident: $enum:ident),*) => {$(
        fn $function<'de, D: Deserializer<'de>>(d: D) -> Result<Option<Option<$enum>>, D::Error> {
            let word = String::deserialize(d)?;
            let found = $enum::ALL.iter().copied().find(|choice| choice.name() == word);
            (found.is_some() || word == "any").then_some(Some(found)).ok_or_else(|| {
                // serde's own wording, from which the reader suggests the nearest name.
                let names = $enum::ALL.iter().map(|choice| format!(", `{}`", choice.name()));
                let names: String = names.collect();
                Error::custom(format!("unknown variant `{word}`, expected one of `any`{names}"))
            })
        }
    )*};
}

or_any!(gait_or_any: Gait, foot_or_any: Foot);

/// To TOML `Wood` and `wood` are two keys, and the one would replace the other in silence.
fn distinct_surfaces<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<Surface, SurfaceTable>, D::Error> {
    let mut surfaces = BTreeMap::new();
    for (name, table) in BTreeMap::<String, SurfaceTable>::deserialize(deserializer)? {
        let surface = Surface::new(&name).map_err(D::Error::custom)?;
        if surfaces.insert(surface, table).is_some() {
            return Err(D::Error::custom(format!("surfaces.{surface} is there twice")));
        }
    }
    Ok(surfaces)
}
