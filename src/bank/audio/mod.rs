//! From a file's bytes to a take's samples. Errors are causes, worded to follow a file's name.

mod bursts;
mod decode;
mod downmix;
mod edges;
mod filter;
mod loudness;
mod resample;
mod sniff;
mod units;
mod vorbis;
mod walk;
mod wav;

use units::{amplitude, peak};

use super::limits::{MAX_TAKE_S, check_length, check_take};

/// Under two steps of 16-bit audio: nothing but dither.
const SILENT_PEAK: f32 = 5e-5;
const MAX_WALK_S: u32 = 120;

/// What is done to each take.
#[derive(Clone, Copy)]
pub(super) struct Processing {
    pub rate_hz: u32,
    pub fix_phase: bool,
    pub cut_walks: bool,
    pub remove_rumble: bool,
    pub trim_silence: bool,
    pub fade_ends: bool,
    pub match_loudness: bool,
}

/// A file's sound, in mono and at its own rate.
pub(super) struct Recording {
    pub samples: Vec<f32>,
    pub rate_hz: u32,
    /// Where it begins in the file, if it is one step of a walk.
    cut_at_s: Option<f32>,
}

/// A take, at the processing's rate.
pub(super) struct Prepared {
    pub samples: Vec<f32>,
    pub levelling_db: f32,
    pub cut_at_s: Option<f32>,
}

impl Recording {
    pub fn decode(bytes: &[u8], processing: Processing) -> Result<Self, String> {
        let decoded =
            decode::decode(bytes, if processing.cut_walks { check_walk } else { check_length })?;
        let rate_hz = decoded.rate_hz;
        let samples = downmix::to_mono(decoded.interleaved, decoded.channels, processing.fix_phase);
        // A take's length at a time, as a walk can be longer.
        let mut stretches = samples.chunks((MAX_TAKE_S * rate_hz) as usize);
        check_take(stretches.next().unwrap_or_default(), rate_hz)?;
        stretches.try_for_each(|stretch| check_take(stretch, rate_hz))?;
        Ok(Self { samples, rate_hz, cut_at_s: None })
    }

    /// Each step, if this is a walk.
    pub fn steps(&self) -> Vec<Self> {
        let steps = walk::steps(&self.samples, self.rate_hz).into_iter().map(|frames| Self {
            cut_at_s: Some(frames.start as f32 / self.rate_hz as f32),
            samples: self.samples[frames].to_vec(),
            rate_hz: self.rate_hz,
        });
        steps.collect()
    }

    pub fn is_silent(&self) -> bool {
        peak(&self.samples) < SILENT_PEAK
    }

    pub fn prepare(mut self, processing: Processing, gain_db: f32) -> Result<Prepared, String> {
        check_length(self.samples.len(), self.rate_hz)
            .map_err(|cause| format!("{cause}, and no steps stand out at which to cut it"))?;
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
        let levelling = if processing.match_loudness {
            loudness::matching_gain(&samples, rate_hz)?
        } else {
            1.0
        };
        let gain = amplitude(gain_db) * levelling;
        samples.iter_mut().for_each(|sample| *sample *= gain);
        check_take(&samples, rate_hz)?;
        Ok(Prepared {
            samples,
            levelling_db: 20.0 * libm::log10f(levelling),
            cut_at_s: self.cut_at_s,
        })
    }
}

fn check_walk(frames: usize, rate_hz: u32) -> Result<(), String> {
    match frames as u64 > u64::from(MAX_WALK_S) * u64::from(rate_hz) {
        true => Err(format!("it is longer than the limit of {MAX_WALK_S} s for a walk")),
        false => Ok(()),
    }
}
