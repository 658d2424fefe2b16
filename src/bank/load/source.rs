//! A file, on disk or in memory, and what its name alone says about whether to open it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use crate::bank::audio::is_wav;

const MAX_FILE_MIB: u64 = 64;
/// The longest walk takes 88 MiB as floats, in stereo at 96 kHz.
const MAX_WAV_MIB: u64 = 128;
/// The tag that names the program, with which the `footpace` command ends each WAV.
const OUR_TAG: [u8; 18] = *b"ISFT\x0a\0\0\0footpace\0\0";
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

    /// Nothing, or a path that ends in `/`.
    pub fn folder(&self) -> &str {
        self.name.trim_end_matches(|c| c != '/')
    }

    /// A file that cannot be read is reported when it is loaded.
    pub fn is_our_output(&self) -> bool {
        self.peek(SeekFrom::End(-(OUR_TAG.len() as i64))).is_ok_and(|end| end == OUR_TAG)
    }

    fn peek<const N: usize>(&self, at: SeekFrom) -> io::Result<[u8; N]> {
        fn peek<const N: usize>(mut file: impl Read + Seek, at: SeekFrom) -> io::Result<[u8; N]> {
            let mut bytes = [0; N];
            file.seek(at).and_then(|_| file.read_exact(&mut bytes)).map(|()| bytes)
        }
        match &self.contents {
            Contents::InMemory(bytes) => peek(io::Cursor::new(bytes), at),
            Contents::OnDisk(path) => peek(File::open(path)?, at),
        }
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
        let check_size = |size_bytes: u64| {
            // Only a large file is opened again to see what it is.
            let is_large_wav = size_bytes > MAX_FILE_MIB << 20
                && self.peek::<4>(SeekFrom::Start(0)).is_ok_and(|start| is_wav(&start));
            let limit_mib = if is_large_wav { MAX_WAV_MIB } else { MAX_FILE_MIB };
            match size_bytes > limit_mib << 20 {
                true => {
                    Err(format!("it is larger than the limit of {limit_mib} MiB for such a file"))
                }
                false => Ok(size_bytes),
            }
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
