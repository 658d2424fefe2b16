//! The two clips of one input: rendered to the same length, and read back.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufReader, BufWriter, Seek, Write};

use hound::{SampleFormat, WavReader, WavSpec};

use crate::loudness::Loudness;
use crate::renderer::{Finish, Job};

/// A trace of one silent frame still needs something to play and to draw.
const SHORTEST_CLIP_S: f64 = 0.5;
const WAVEFORM_PEAKS_PER_S: f64 = 400.0;
const MOST_WAVEFORM_PEAKS: usize = 20_000;

pub type Reader<'a> = WavReader<BufReader<&'a File>>;

pub struct Pair {
    pub files: [File; 2],
    pub spec: WavSpec,
    frames: u32,
    /// Some steps came before the clips begin.
    pub misses_steps: bool,
    pub levels: [Loudness; 2],
}

/// What the clips sound like.
pub struct Waveforms {
    /// Peaks at even steps, in percent of the highest in either clip. Only silence is 0.
    pub peaks: [Vec<u8>; 2],
    /// `None` if they are identical.
    pub first_difference_s: Option<f64>,
    /// Of every sample in both.
    pub hash: u64,
}

impl Pair {
    pub fn render(jobs: &[Job; 2], finish: Finish, files: &[File; 2]) -> anyhow::Result<Self> {
        let mut misses_steps = false;
        let mut render = |side: usize, at_least_s| {
            let mut file = &files[side];
            file.set_len(0)?;
            file.rewind()?;
            let mut out = BufWriter::new(file);
            let finish = Finish { at_least_s, ..finish };
            let rendered = jobs[side].render(finish, &mut out)?;
            misses_steps |= rendered.events_before_start() > 0;
            out.flush()?;
            let clip = read(file)?;
            anyhow::Ok((clip.spec(), clip.duration(), rendered.stats()))
        };
        let (spec, frames_in_a, in_a) = render(0, finish.at_least_s.max(SHORTEST_CLIP_S))?;
        let (_, frames, in_b) = render(1, seconds(frames_in_a, spec))?;
        // Only now is it known whether B's last sound rings on after A has ended.
        if frames > frames_in_a {
            render(0, seconds(frames, spec))?;
        }
        let ([a, b], gain_db) = (files, finish.gain_db);
        let levels = [Loudness::measure(a, gain_db, in_a)?, Loudness::measure(b, gain_db, in_b)?];
        Ok(Self { files: [a.try_clone()?, b.try_clone()?], spec, frames, misses_steps, levels })
    }

    pub fn length_s(&self) -> f64 {
        seconds(self.frames, self.spec)
    }

    pub fn read(&self, side: usize) -> anyhow::Result<Reader<'_>> {
        read(&self.files[side])
    }

    pub fn waveforms(&self) -> anyhow::Result<Waveforms> {
        let count =
            ((self.length_s() * WAVEFORM_PEAKS_PER_S) as usize).clamp(1, MOST_WAVEFORM_PEAKS);
        let mut peaks = [vec![0_f32; count], vec![0_f32; count]];
        let (mut first_difference, mut hasher) = (None, DefaultHasher::new());
        let (a, b) = (self.read(0)?, self.read(1)?);
        let samples_in_clip = u64::from(a.len());
        for (index, (a, b)) in (0..).zip(samples(a).zip(samples(b))) {
            let (a, b) = (a?, b?);
            first_difference = first_difference.or((a != b).then_some(index));
            let step = (index * count as u64 / samples_in_clip) as usize;
            for (peaks, sample) in peaks.iter_mut().zip([a, b]) {
                hasher.write_u32(sample.to_bits());
                peaks[step] = peaks[step].max(sample.abs());
            }
        }
        let highest = peaks.iter().flatten().copied().fold(f32::MIN_POSITIVE, f32::max);
        let percent = |peak: f32| (peak / highest * 100.0).ceil() as u8;
        Ok(Waveforms {
            peaks: peaks.map(|peaks| peaks.into_iter().map(percent).collect()),
            first_difference_s: first_difference
                .map(|index| index as f64 / samples_in_clip as f64 * self.length_s()),
            hash: hasher.finish(),
        })
    }
}

fn seconds(frames: u32, spec: WavSpec) -> f64 {
    f64::from(frames) / f64::from(spec.sample_rate)
}

fn read(mut file: &File) -> anyhow::Result<Reader<'_>> {
    file.rewind()?;
    Ok(WavReader::new(BufReader::new(file))?)
}

/// On the file's own scale.
fn samples(clip: Reader<'_>) -> Box<dyn Iterator<Item = hound::Result<f32>> + '_> {
    match clip.spec().sample_format {
        SampleFormat::Float => Box::new(clip.into_samples()),
        SampleFormat::Int => Box::new(clip.into_samples::<i16>().map(|s| s.map(f32::from))),
    }
}
