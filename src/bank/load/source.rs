//! A file, on disk or in memory, and what its name alone says about whether to open it.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

const MAX_FILE_MIB: u64 = 64;
/// Best first, for packs that ship each take in several.
const EXTENSIONS: [&str; 6] = ["wav", "wave", "flac", "ogg", "oga", "mp3"];
const UNSUPPORTED_EXTENSIONS: [&str; 10] =
    ["aif", "aiff", "aifc", "m4a", "aac", "opus", "wma", "caf", "wem", "webm"];

pub(super) struct Source<'a> {
    /// Its parts are separated by `/`.
    pub name: String,
    pub contents: Contents<'a>,
}

pub(super) enum Contents<'a> {
    OnDisk(PathBuf),
    InMemory(&'a [u8]),
}

pub(super) enum Role {
    Sound,
    Manifest,
    Ignored(&'static str),
}

pub(super) const HIDDEN: &str = "hidden, or an archiver's leftover";

pub(super) fn is_hidden(part: &str) -> bool {
    (part.starts_with('.') && part != "..") || part.eq_ignore_ascii_case("__MACOSX")
}

impl Source<'_> {
    pub fn role(&self) -> Role {
        let file = self.name.rsplit('/').next().unwrap_or_default();
        match self.extension().as_str() {
            _ if self.name.split('/').any(is_hidden) => Role::Ignored(HIDDEN),
            _ if file.eq_ignore_ascii_case("bank.toml") => Role::Manifest,
            _ if self.format_rank().is_some() => Role::Sound,
            "zip" | "7z" | "rar" | "unitypackage" => Role::Ignored("an archive; unpack it first"),
            _ => Role::Ignored("not a sound file"),
        }
    }

    /// Lower is better. Unsupported formats come last, so that a twin can stand in for them.
    pub fn format_rank(&self) -> Option<usize> {
        let extension = self.extension();
        EXTENSIONS.iter().chain(&UNSUPPORTED_EXTENSIONS).position(|known| *known == extension)
    }

    fn extension(&self) -> String {
        self.name.rsplit_once('.').map(|(_, end)| end.to_ascii_lowercase()).unwrap_or_default()
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>, String> {
        let extension = self.extension();
        if UNSUPPORTED_EXTENSIONS.contains(&extension.as_str()) {
            return Err(format!(
                ".{extension} is unsupported; convert it to WAV, FLAC, Ogg Vorbis or MP3"
            ));
        }
        let check_size = |size_bytes: u64| match size_bytes > MAX_FILE_MIB << 20 {
            true => Err(format!("it is larger than the limit of {MAX_FILE_MIB} MiB for a file")),
            false => Ok(size_bytes),
        };
        match &self.contents {
            Contents::InMemory(bytes) => check_size(bytes.len() as u64).map(|_| Cow::from(*bytes)),
            Contents::OnDisk(path) => {
                let unreadable = |error| format!("it cannot be read: {error}");
                let file = File::open(path).map_err(unreadable)?;
                let size_bytes = check_size(file.metadata().map_err(unreadable)?.len())?;
                let mut bytes = Vec::new();
                file.take(size_bytes).read_to_end(&mut bytes).map_err(unreadable)?;
                Ok(bytes.into())
            }
        }
    }
}
