//! Marking a WAV as this program's, so that the loader never takes it for a footstep.

use std::io::{self, Seek, SeekFrom, Write};

/// The usual list of tags, with only the program's name in it.
const TAGS: &[u8] = b"LIST\x16\0\0\0INFOISFT\x0a\0\0\0footpace\0\0";

/// For a WAV that is complete. The tag goes after the samples, which stay where they are.
pub fn tag_as_ours(mut wav: impl Write + Seek) -> io::Result<()> {
    let riff_bytes = wav.seek(SeekFrom::End(0))? + TAGS.len() as u64 - 8;
    // No take is as long as a WAV with no room left.
    let Ok(riff_bytes) = u32::try_from(riff_bytes) else { return Ok(()) };
    wav.write_all(TAGS)?;
    wav.seek(SeekFrom::Start(4))?;
    wav.write_all(&riff_bytes.to_le_bytes())
}
