//! A pair of clips as a script, which is the only way for a page on disk to get at their samples.
//!
//! With the samples, it switches between A and B on the same one. Without, it streams the WAV files.

use std::io::{self, BufWriter, Read, Seek, Write};

use super::pair::Pair;
use super::staging::Staging;

const DIRECTORY: &str = "page-audio";
/// A minute of 16-bit stereo at 48 kHz. The browser holds both clips in memory, several times over.
const LARGEST_CLIP_BYTES: u64 = 12_000_000;
const BASE64_DIGITS: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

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
        write!(out, "'")?;
        write_base64(&bytes, &mut out)?;
        writeln!(out, "',")?;
    }
    writeln!(out, "] }}));")?;
    out.flush()?;
    Ok(Some(path))
}

fn write_base64(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    bytes.chunks(3).try_for_each(|group| {
        let byte = |index| group.get(index).copied().unwrap_or(0);
        let bits = u32::from_be_bytes([0, byte(0), byte(1), byte(2)]);
        let mut digits = [18, 12, 6, 0].map(|shift| BASE64_DIGITS[(bits >> shift) as usize % 64]);
        digits[group.len() + 1..].fill(b'=');
        out.write_all(&digits)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn base64_pads_each_length_of_ending() {
        for (plain, expected) in
            [("foob", "Zm9vYg=="), ("fooba", "Zm9vYmE="), ("foobar", "Zm9vYmFy")]
        {
            let mut encoded = Vec::new();
            super::write_base64(plain.as_bytes(), &mut encoded).unwrap();
            assert_eq!(encoded, expected.as_bytes());
        }
    }
}
