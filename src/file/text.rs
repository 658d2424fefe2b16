use std::fs::File;
use std::io::{self, Chain, Cursor, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::FileError;
use crate::web;

const MAX_SETTINGS_FILE_BYTES: u64 = 1 << 20;

/// A stream with UTF-16 turned into UTF-8, and no byte-order mark.
pub(crate) type Decoded<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

pub(crate) fn decoded<R: Read>(mut source: R) -> io::Result<Decoded<R>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    // UTF-16 with no byte-order mark shows by the zero half of its first letter.
    let start = match start[..] {
        [letter @ 1..=0x7F, 0] => vec![0xFF, 0xFE, letter, 0],
        [0, letter @ 1..=0x7F] => vec![0xFE, 0xFF, 0, letter],
        _ => start,
    };
    let source = Cursor::new(start).chain(source);
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source))
}

/// Reads a small settings file.
pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let file =
        web::refuse("file system", "give the text to `from_toml`").and_then(|()| File::open(path));
    file.map_err(FileError::new).and_then(text_from).map_err(|error| error.in_file(path))
}

/// [`read_text`] for a file that is open, or in memory.
pub(crate) fn text_from(source: impl Read) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    decoded(source)
        .and_then(|text| text.take(MAX_SETTINGS_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(FileError::new)?;
    if bytes.len() as u64 > MAX_SETTINGS_FILE_BYTES {
        return Err(FileError::new("the file is over the limit of 1 MiB"));
    }
    Ok(decode_lossily(bytes))
}

/// UTF-8, or else Latin-1, which has the letters of the code page that Windows saves in.
pub(crate) fn decode_lossily(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect())
}

/// The candidate that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| {
        strsim::normalized_damerau_levenshtein(&word, candidate)
            + strsim::sorensen_dice(&word, candidate)
    };
    candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
