//! A pair of clips as the page gets them: of everyone, or of one character alone.

use std::io::{BufWriter, Read, Seek, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use super::pair::Pair;
use super::staging::Staging;
use crate::loudness::Loudness;
use crate::output::rounded;

pub const AUDIO_DIRECTORY: &str = "page-audio";
/// A minute of 16-bit stereo at 48 kHz. The browser holds both clips in memory, several times over.
const LARGEST_CLIP_BYTES: u64 = 12_000_000;
/// A smaller gap in loudness is not worth a word.
const LEAST_GAP_DB: f64 = 0.5;

#[derive(Serialize)]
pub struct Clips {
    /// Tells these clips from any others.
    pub fingerprint: String,
    length_s: f64,
    sample_rate_hz: u32,
    /// `None` if they are identical.
    pub first_difference_s: Option<f64>,
    audio_script: Option<String>,
    pub sides: [Clip; 2],
}

#[derive(Serialize)]
pub struct Clip {
    pub file: String,
    lufs: Option<f64>,
    #[serde(skip)]
    pub level: Loudness,
    waveform: Vec<u8>,
}

pub fn file_names(stem: &str) -> [String; 2] {
    ["a", "b"].map(|side| format!("{stem}.{side}.wav"))
}

impl Clips {
    /// `stem` is that of the pair's files, and `script` where to write them again for the page.
    pub fn of(
        pair: &Pair,
        stem: &str,
        script: String,
        staging: &mut Staging,
    ) -> anyhow::Result<Self> {
        let (waveforms, files) = (pair.waveforms()?, file_names(stem));
        let fits = pair.files[0].metadata()?.len() <= LARGEST_CLIP_BYTES;
        if fits {
            write_audio_script(pair, staging.create(&script)?)?;
        }
        Ok(Self {
            fingerprint: format!("{:016x}", waveforms.hash),
            length_s: pair.length_s(),
            sample_rate_hz: pair.spec.sample_rate,
            first_difference_s: waveforms.first_difference_s.map(|time_s| rounded(time_s, 3)),
            audio_script: fits.then_some(script),
            sides: [0, 1].map(|side| Clip {
                file: files[side].clone(),
                lufs: pair.levels[side].lufs.map(|lufs| rounded(lufs, 2)),
                level: pair.levels[side],
                waveform: waveforms.peaks[side].clone(),
            }),
        })
    }

    /// Such as `B is 6.0 dB louder`.
    pub fn loudness_gap(&self) -> Option<String> {
        let gap_db = self.sides[1].lufs? - self.sides[0].lufs?;
        let louder = if gap_db > 0.0 { "B" } else { "A" };
        (gap_db.abs() >= LEAST_GAP_DB).then(|| format!("{louder} is {:.1} dB louder", gap_db.abs()))
    }
}

/// A script is the only way for a page on disk to get at the samples. With those it switches between
/// A and B on the same one; without, it streams the WAV files.
fn write_audio_script(pair: &Pair, out: impl Write) -> anyhow::Result<()> {
    let mut out = BufWriter::new(out);
    writeln!(out, "{SCRIPT_START}[")?;
    for mut file in &pair.files {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        writeln!(out, "'{}',", Base64Display::new(&bytes, &STANDARD))?;
    }
    writeln!(out, "]{SCRIPT_END}")?;
    Ok(out.flush()?)
}

/// Around a value, they hand it to the page's `readScript`.
pub const SCRIPT_START: &str =
    "document.currentScript.dispatchEvent(new CustomEvent('value', { detail: ";
pub const SCRIPT_END: &str = " }));";
