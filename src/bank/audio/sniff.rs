//! What a file really is, whatever its name says.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Wav,
    Ogg,
    Flac,
    Mp3,
}

/// The decoder's own search would find an MP3 frame in almost any bytes, and play noise.
pub(super) fn container(name: &str, bytes: &[u8]) -> Result<Container, String> {
    let has =
        |offset: usize, magic: &[u8]| bytes.get(offset..).is_some_and(|b| b.starts_with(magic));
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    // Some encoders pad the start of an MP3 with zeros.
    let padding = match name.to_ascii_lowercase().ends_with(".mp3") {
        true => bytes.iter().take_while(|&&byte| byte == 0).count(),
        false => 0,
    };
    let unsupported =
        |format| format!("it is {format}; convert it to WAV, FLAC, Ogg Vorbis or MP3");
    Err(match &bytes[padding..] {
        _ if bytes.is_empty() => "the file is empty".into(),
        _ if [b"RIFF", b"RF64", b"BW64"].iter().any(|magic| has(0, *magic)) => {
            return Ok(Container::Wav);
        }
        _ if has(0, b"OggS") && has(28, b"OpusHead") => unsupported("Opus"),
        _ if has(0, b"OggS") => return Ok(Container::Ogg),
        _ if has(0, b"fLaC") => return Ok(Container::Flac),
        [b'I', b'D', b'3', ..] | [0xFF, 0xE0..=0xFF, ..] => return Ok(Container::Mp3),
        _ if has(0, b"RIFX") => unsupported("big-endian WAV"),
        _ if has(0, b"FORM") => unsupported("AIFF"),
        _ if has(4, b"ftyp") => unsupported("MP4 audio"),
        _ if text.starts_with(b"version https://git-lfs") => {
            "it is a Git LFS pointer, not the sound; run `git lfs pull`".into()
        }
        _ if text.starts_with(b"<") => "it is a web page, not the sound; download it again".into(),
        _ => "it is corrupt, or not WAV, FLAC, Ogg Vorbis or MP3".into(),
    })
}
