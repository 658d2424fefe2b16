//! `reel.wav`: A and then B for each input, in one file to share.

use std::fs::File;
use std::io::BufWriter;

use anyhow::bail;
use footpace::offline::{Capture, CaptureBuilder, SampleFormat};
use hound::{Sample, WavSpec, WavWriter};

use super::pair::{Pair, Reader};

pub const FILE_NAME: &str = "reel.wav";
/// Before A and before B. The longer one tells a listener that a new pair begins.
const PAUSES_S: [f64; 2] = [1.2, 0.5];

type Writer = WavWriter<BufWriter<File>>;

pub struct Reel {
    file: File,
    planned_s: f64,
    /// The first pair brings the format.
    writer: Option<Writer>,
}

impl Reel {
    /// Refuses pairs of these lengths if they cannot fit even in 16 bits.
    pub fn new(file: File, lengths_s: &[f64], rate_hz: Option<u32>) -> anyhow::Result<Self> {
        let pauses_s: f64 = PAUSES_S.iter().sum();
        let with_pauses_s: f64 = lengths_s.iter().map(|length_s| 2.0 * length_s + pauses_s).sum();
        let planned_s = with_pauses_s - PAUSES_S[0];
        let format = Capture::builder();
        check_length(planned_s, rate_hz.map_or(format, |rate_hz| format.sample_rate_hz(rate_hz)))?;
        Ok(Self { file, planned_s, writer: None })
    }

    /// Gives the seconds at which A and B start.
    pub fn append(&mut self, pair: &Pair) -> anyhow::Result<[f64; 2]> {
        let is_first = self.writer.is_none();
        let writer = match &mut self.writer {
            Some(writer) => writer,
            none => none.insert(Writer::new(BufWriter::new(self.file.try_clone()?), pair.spec)?),
        };
        let is_float = pair.spec.sample_format == hound::SampleFormat::Float;
        let format = Capture::builder().sample_rate_hz(pair.spec.sample_rate).format(if is_float {
            SampleFormat::Float32
        } else {
            SampleFormat::Int16
        });
        let mut starts_s = [0.0; 2];
        for (side, start_s) in starts_s.iter_mut().enumerate() {
            let pause_s = if is_first && side == 0 { 0.0 } else { PAUSES_S[side] };
            *start_s = f64::from(writer.duration()) / f64::from(pair.spec.sample_rate) + pause_s;
            // The plan could not know how long the tails ring.
            check_length(self.planned_s.max(*start_s + pair.length_s()), format)?;
            let copy = if is_float { copy::<f32> } else { copy::<i16> };
            copy(writer, pause_s, pair.read(side)?)?;
        }
        Ok(starts_s)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.writer.map_or(Ok(()), Writer::finalize)?;
        Ok(crate::output::tag_as_ours(self.file)?)
    }
}

fn check_length(length_s: f64, format: CaptureBuilder) -> anyhow::Result<()> {
    let longest_s = format.longest_s();
    if length_s > longest_s {
        bail!(
            "{FILE_NAME} would last {length_s:.0} s, over the limit of {longest_s:.0} s at this \
             rate: give fewer inputs, a later --from or a lower --rate"
        );
    }
    Ok(())
}

fn copy<S: Sample + Default>(reel: &mut Writer, pause_s: f64, clip: Reader) -> hound::Result<()> {
    let WavSpec { channels, sample_rate, .. } = clip.spec();
    for _ in 0..(pause_s * f64::from(sample_rate)).round() as u32 * u32::from(channels) {
        reel.write_sample(S::default())?;
    }
    clip.into_samples::<S>().try_for_each(|sample| reel.write_sample(sample?))
}
