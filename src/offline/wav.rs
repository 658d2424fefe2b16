use std::io::{self, BufWriter, Seek, Write};

/// How a WAV holds its samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SampleFormat {
    /// 16-bit integers, which everything plays.
    #[default]
    Int16,
    /// 32-bit floats, exactly as mixed.
    Float32,
}

/// A stereo WAV being written.
pub(super) struct Wav<W: Write + Seek> {
    writer: hound::WavWriter<BufWriter<W>>,
    format: SampleFormat,
}

impl<W: Write + Seek> Wav<W> {
    pub fn new(sink: W, sample_rate: u32, format: SampleFormat) -> io::Result<Self> {
        let (bits_per_sample, sample_format) = match format {
            SampleFormat::Int16 => (16, hound::SampleFormat::Int),
            SampleFormat::Float32 => (32, hound::SampleFormat::Float),
        };
        let spec = hound::WavSpec { channels: 2, sample_rate, bits_per_sample, sample_format };
        let writer =
            hound::WavWriter::new(BufWriter::with_capacity(1 << 16, sink), spec).map_err(to_io)?;
        Ok(Self { writer, format })
    }

    pub fn write(&mut self, frames: &[[f32; 2]]) -> io::Result<()> {
        let samples = frames.as_flattened();
        match self.format {
            SampleFormat::Float32 => {
                samples.iter().try_for_each(|&sample| self.writer.write_sample(sample))
            }
            SampleFormat::Int16 => {
                let mut writer = self.writer.get_i16_writer(samples.len() as u32);
                for sample in samples {
                    writer.write_sample((sample * 32_768.0 + 0.5_f32.copysign(*sample)) as i16);
                }
                writer.flush()
            }
        }
        .map_err(to_io)
    }

    /// Dropping would hide an error.
    pub fn finish(self) -> io::Result<()> {
        self.writer.finalize().map_err(to_io)
    }
}

fn to_io(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other.to_string()),
    }
}
