//! What a file really is, whatever its name says.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Wav,
    Ogg,
    Flac,
    Mp3,
}

/// The file without ID3 tags, which taggers add to any format, and without padding before it.
pub(super) fn untagged(file: &[u8]) -> &[u8] {
    const OPENING_TAG_HEADER_BYTES: usize = 10;
    const CLOSING_TAG_BYTES: usize = 128;
    let mut rest = unpadded(file);
    while let [b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] = *rest {
        let size = [a, b, c, d].iter().fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7F));
        let headers = if flags & 0x10 == 0 { 1 } else { 2 };
        let Some(after) = rest.get(headers * OPENING_TAG_HEADER_BYTES + size..) else { break };
        rest = unpadded(after);
    }
    match rest.split_last_chunk::<CLOSING_TAG_BYTES>() {
        // In a WAV file these could be samples, and its chunks say where it ends anyway.
        Some((sound, tag)) if tag.starts_with(b"TAG") && !is_wav(sound) => sound,
        _ => rest,
    }
}

pub(in crate::bank) fn is_wav(bytes: &[u8]) -> bool {
    [b"RIFF", b"RF64", b"BW64"].iter().any(|magic| bytes.starts_with(*magic))
}

/// Some encoders put zeros before an MP3's tag or first frame.
fn unpadded(bytes: &[u8]) -> &[u8] {
    match &bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..] {
        rest @ ([0xFF, ..] | [b'I', b'D', b'3', ..]) => rest,
        _ => bytes,
    }
}

/// Whether the length that the decoder reports is the file's own word, and no estimate.
pub(super) fn states_its_length(container: Container, bytes: &[u8]) -> bool {
    let has_info_frame =
        || bytes.windows(4).take(40).any(|word| word == b"Xing" || word == b"Info");
    container == Container::Flac || (container == Container::Mp3 && has_info_frame())
}

/// The decoder's own search would find an MP3 frame in almost any bytes, and play noise.
pub(super) fn container(bytes: &[u8]) -> Result<Container, String> {
    let has =
        |offset: usize, magic: &[u8]| bytes.get(offset..).is_some_and(|b| b.starts_with(magic));
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let unsupported =
        |format| format!("it is {format}; convert it to WAV, FLAC, Ogg Vorbis or MP3");
    Err(match bytes {
        [] => "the file is empty".into(),
        _ if is_wav(bytes) => return Ok(Container::Wav),
        _ if has(0, b"OggS") && has(28, b"OpusHead") => unsupported("Opus"),
        _ if has(0, b"OggS") => return Ok(Container::Ogg),
        _ if has(0, b"fLaC") => return Ok(Container::Flac),
        [0xFF, 0xE0..=0xFF, ..] => return Ok(Container::Mp3),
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
