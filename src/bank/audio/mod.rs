//! From a file's bytes to a take's samples. Errors are causes, worded to follow a file's name.

mod bursts;
mod decode;
mod filter;
mod loudness;
mod resample;
mod sniff;
mod units;
mod vorbis;
mod walk;
mod wav;

use std::f32::consts::PI;

pub(super) use sniff::is_wav;
use units::{amplitude, frames, peak};
pub(super) use walk::Content;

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
        let samples = to_mono(decoded.interleaved, decoded.channels, processing.fix_phase);
        // A take's length at a time, as a walk can be longer.
        let mut stretches = samples.chunks((MAX_TAKE_S * rate_hz) as usize);
        check_take(stretches.next().unwrap_or_default(), rate_hz)?;
        stretches.try_for_each(|stretch| check_take(stretch, rate_hz))?;
        Ok(Self { samples, rate_hz, cut_at_s: None })
    }

    pub fn content(&self) -> Content<Self> {
        let step = |frames: std::ops::Range<usize>| Self {
            cut_at_s: Some(frames.start as f32 / self.rate_hz as f32),
            samples: self.samples[frames].to_vec(),
            rate_hz: self.rate_hz,
        };
        match walk::content(&self.samples, self.rate_hz) {
            Content::Single(audible_s) => Content::Single(audible_s),
            Content::Walk(steps) => Content::Walk(steps.into_iter().map(step).collect()),
            Content::RunTogether => Content::RunTogether,
        }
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
            trim(&mut samples, rate_hz);
        }
        if processing.fade_ends {
            fade(&mut samples, rate_hz);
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

/// Takes are mono, because the mixer places them. This is the mean of the channels or, with `fix_phase` and where they cancel, the loudest alone.
fn to_mono(interleaved: Vec<f32>, channels: usize, fix_phase: bool) -> Vec<f32> {
    if channels == 1 {
        return interleaved;
    }
    let mean = |frame: &[f32]| frame.iter().copied().map(f64::from).sum::<f64>() / channels as f64;
    let mix: Vec<f32> = interleaved.chunks_exact(channels).map(|f| mean(f) as f32).collect();
    let channel = |index: usize| interleaved.iter().skip(index).step_by(channels);
    // What the mix would hold if the channels had nothing to do with each other.
    let unrelated_energy = energy(&interleaved) / (channels * channels) as f64;
    if !(fix_phase && energy(&mix) < unrelated_energy / 2.0) {
        return mix;
    }
    let loudest = (0..channels).min_by(|&a, &b| energy(channel(b)).total_cmp(&energy(channel(a))));
    channel(loudest.unwrap_or(0)).copied().collect()
}

fn energy<'a>(samples: impl IntoIterator<Item = &'a f32>) -> f64 {
    samples.into_iter().map(|&sample| f64::from(sample) * f64::from(sample)).sum()
}

/// A take starts where it first comes this near to its peak.
const ONSET_DB: f32 = -27.0;
/// It has ended once it stays this far under.
const TAIL_DB: f32 = -70.0;
/// Kept before the onset, so that the fade leaves the attack alone.
const LEAD_IN_S: f32 = 0.0005;
const FADE_OUT_S: f32 = 0.010;

fn trim(samples: &mut Vec<f32>, rate_hz: u32) {
    let tail_level = peak(samples) * amplitude(TAIL_DB);
    if let Some(last) = samples.iter().rposition(|sample| sample.abs() >= tail_level) {
        samples.truncate(last + 1 + frames(FADE_OUT_S, rate_hz));
    }
    samples.drain(..onset(samples).saturating_sub(frames(LEAD_IN_S, rate_hz)));
}

fn fade(samples: &mut [f32], rate_hz: u32) {
    let onset = onset(samples);
    let lead_in = frames(LEAD_IN_S, rate_hz).min(samples.len());
    let (opening, rest) = samples.split_at(lead_in);
    // Where the opening is the whole attack, as in a click, a fade would take the sound away.
    let fade_in = if peak(rest) >= peak(opening) / 2.0 { lead_in } else { onset.min(lead_in) };
    let fade_out = frames(FADE_OUT_S, rate_hz).min((samples.len() - onset) / 2);
    rise_from_zero(samples.iter_mut(), fade_in);
    rise_from_zero(samples.iter_mut().rev(), fade_out);
}

fn onset(samples: &[f32]) -> usize {
    let level = peak(samples) * amplitude(ONSET_DB);
    samples.iter().position(|sample| sample.abs() >= level).unwrap_or(0)
}

fn rise_from_zero<'a>(samples: impl Iterator<Item = &'a mut f32>, length: usize) {
    for (frame, sample) in samples.take(length).enumerate() {
        *sample *= 0.5 - 0.5 * libm::cosf(PI * frame as f32 / length as f32);
    }
}
