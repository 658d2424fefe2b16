//! From a file's bytes to a take's samples. Errors are causes, worded to follow a file's name.

mod decode;
mod downmix;
mod edges;
mod filter;
mod loudness;
mod resample;
mod sniff;
mod units;
mod vorbis;
mod wav;

use units::{amplitude, peak};

use super::limits::check_take;

/// Under two steps of 16-bit audio: nothing but dither.
const SILENT_PEAK: f32 = 5e-5;

/// What is done to each take.
#[derive(Clone, Copy)]
pub(super) struct Processing {
    pub rate_hz: u32,
    pub fix_phase: bool,
    pub remove_rumble: bool,
    pub trim_silence: bool,
    pub fade_ends: bool,
    pub match_loudness: bool,
}

/// A file's sound, in mono and at its own rate.
pub(super) struct Recording {
    pub samples: Vec<f32>,
    pub rate_hz: u32,
}

impl Recording {
    pub fn decode(bytes: &[u8], fix_phase: bool) -> Result<Self, String> {
        let decoded = decode::decode(bytes)?;
        let samples = downmix::to_mono(decoded.interleaved, decoded.channels, fix_phase);
        check_take(&samples, decoded.rate_hz)?;
        Ok(Self { samples, rate_hz: decoded.rate_hz })
    }

    pub fn is_silent(&self) -> bool {
        peak(&self.samples) < SILENT_PEAK
    }

    /// The take, at the processing's rate.
    pub fn prepare(mut self, processing: Processing, gain_db: f32) -> Result<Vec<f32>, String> {
        let rate_hz = processing.rate_hz;
        // First: the resampler would ring at both ends of an offset, and rumble would hide the onset.
        if processing.remove_rumble {
            filter::remove_rumble(&mut self.samples, self.rate_hz);
        }
        let mut samples = resample::resample(&self.samples, self.rate_hz, rate_hz)?.into_owned();
        if processing.trim_silence {
            edges::trim(&mut samples, rate_hz);
        }
        if processing.fade_ends {
            edges::fade(&mut samples, rate_hz);
        }
        let mut gain = amplitude(gain_db);
        if processing.match_loudness {
            gain *= loudness::matching_gain(&samples, rate_hz)?;
        }
        samples.iter_mut().for_each(|sample| *sample *= gain);
        check_take(&samples, rate_hz)?;
        Ok(samples)
    }
}
