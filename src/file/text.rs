use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::FileError;

const MAX_SETTINGS_FILE_BYTES: u64 = 1 << 20;

/// Reads a small settings file, in UTF-8 or, with a byte-order mark, UTF-16.
pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let read = || -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(File::open(path)?)
            .take(MAX_SETTINGS_FILE_BYTES + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = read().map_err(|error| FileError::new(error).in_file(path))?;
    if bytes.len() as u64 > MAX_SETTINGS_FILE_BYTES {
        return Err(FileError::new("the file is over the limit of 1 MiB").in_file(path));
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
