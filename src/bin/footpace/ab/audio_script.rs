//! A pair of clips as a script, which is the only way for a page on disk to get at their samples.
//!
//! With the samples, it switches between A and B on the same one. Without, it streams the WAV files.

use std::io::{BufWriter, Read, Seek, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;

use super::pair::Pair;
use super::staging::Staging;

const DIRECTORY: &str = "page-audio";
/// A minute of 16-bit stereo at 48 kHz. The browser holds both clips in memory, several times over.
const LARGEST_CLIP_BYTES: u64 = 12_000_000;

/// Gives the script's path from the page, unless the clips are too long for one.
pub fn write(name: &str, pair: &Pair, staging: &mut Staging) -> anyhow::Result<Option<String>> {
    if pair.files[0].metadata()?.len() > LARGEST_CLIP_BYTES {
        return Ok(None);
    }
    let path = format!("{DIRECTORY}/{name}.js");
    let mut out = BufWriter::new(staging.create(&path)?);
    writeln!(out, "document.currentScript.dispatchEvent(new CustomEvent('clips', {{ detail: [")?;
    for mut file in &pair.files {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        writeln!(out, "'{}',", Base64Display::new(&bytes, &STANDARD))?;
    }
    writeln!(out, "] }}));")?;
    out.flush()?;
    Ok(Some(path))
}
