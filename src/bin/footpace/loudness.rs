//! How loud a clip is, and the gain that makes it as loud as was asked.

use std::fmt;
use std::io::{BufReader, Read, Seek};

use ebur128::{EbuR128, Mode};
use footpace::Stats;
use hound::{SampleFormat, WavReader};

use crate::output;

const MOST_GAIN_DB: f64 = 60.0;
const NEAR_ENOUGH_LU: f64 = 0.1;
/// The limiter takes back part of each rise, so one pass may not be enough.
const MOST_PASSES: usize = 8;
/// Past this, more gain only flattens the steps.
const LEAST_LU_PER_DB: f64 = 0.1;
/// Loudness is measured over blocks of this length.
const BLOCK_S: f64 = 0.4;
/// The weighting filter has a shelf near 1.7 kHz, which a lower rate cannot hold.
const LOWEST_MEASURED_RATE_HZ: u32 = 4000;
const SAMPLES_AT_ONCE: usize = 1 << 14;

#[derive(clap::Args, Clone, Copy)]
pub struct LoudnessArgs {
    /// A gain on the whole clip, before the limiter
    #[arg(long, value_name = "DB", allow_negative_numbers = true, conflicts_with = "lufs")]
    #[arg(value_parser = |text: &str| within(text, -MOST_GAIN_DB, MOST_GAIN_DB))]
    gain_db: Option<f64>,
    /// Sets the gain so that the clip has this loudness, such as -23
    #[arg(long, value_name = "LUFS", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| within(text, -69.0, 0.0))]
    lufs: Option<f64>,
}

fn within(text: &str, low: f64, high: f64) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (low..=high).contains(number));
    number.ok_or(format!("expected a number from {low} to {high}"))
}

impl LoudnessArgs {
    pub fn is_set(self) -> bool {
        self.gain_db.or(self.lufs).is_some()
    }

    pub fn needs_passes(self) -> bool {
        self.lufs.is_some()
    }

    /// Calls `render` with a gain in dB until the loudness that it gives is right, and gives the last result.
    pub fn settle<T>(
        self,
        name: &str,
        mut render: impl FnMut(f64) -> anyhow::Result<(T, Option<f64>)>,
    ) -> anyhow::Result<T> {
        let mut gain_db = self.gain_db.unwrap_or(0.0);
        let (mut result, mut lufs) = render(gain_db)?;
        let Some(target) = self.lufs else { return Ok(result) };
        let mut lu_per_db = 1.0;
        for _ in 1..MOST_PASSES {
            let Some(before) = lufs.filter(|lufs| (lufs - target).abs() > NEAR_ENOUGH_LU) else {
                break;
            };
            let next_db =
                (gain_db + (target - before) / lu_per_db).clamp(-MOST_GAIN_DB, MOST_GAIN_DB);
            if next_db == gain_db || (lu_per_db < LEAST_LU_PER_DB && before < target) {
                break;
            }
            (result, lufs) = render(next_db)?;
            lu_per_db =
                lufs.map_or(1.0, |lufs| (lufs - before) / (next_db - gain_db)).clamp(0.01, 1.0);
            gain_db = next_db;
        }
        match lufs {
            None => output::warn(format!(
                "{name}: no loudness can be measured, so --lufs has no effect"
            )),
            Some(lufs) if (lufs - target).abs() > NEAR_ENOUGH_LU => output::warn(format!(
                "{name}: it reaches {lufs:.1} LUFS, not {target}: steps are brief, and their peaks are at the limit"
            )),
            Some(_) => {}
        }
        Ok(result)
    }
}

/// Displays as `-23.0 LUFS, peak -1.2 dBFS, gain +18.0 dB, no limiting`.
#[derive(Clone, Copy)]
pub struct Loudness {
    /// Integrated, by ITU-R BS.1770. `None` under its gate of −70.
    pub lufs: Option<f64>,
    peak: f32,
    gain_db: f64,
    limited_s: f64,
    deepest_limiting_db: f32,
}

impl Loudness {
    /// Of a WAV that was rendered with this gain.
    pub fn measure(mut wav: impl Read + Seek, gain_db: f64, stats: Stats) -> anyhow::Result<Self> {
        wav.rewind()?;
        let mut wav = WavReader::new(BufReader::with_capacity(1 << 16, wav))?;
        let (spec, frames) = (wav.spec(), wav.duration());
        let (channels, rate_hz) = (spec.channels, spec.sample_rate);
        let meter = (rate_hz >= LOWEST_MEASURED_RATE_HZ)
            .then(|| EbuR128::new(channels.into(), rate_hz, Mode::I));
        let (mut meter, mut peak) = (meter.transpose()?, 0.0_f32);
        let mut add = |samples: &[f32]| {
            peak = samples.iter().fold(peak, |peak, sample| peak.max(sample.abs()));
            meter.as_mut().map_or(Ok(()), |meter| meter.add_frames_f32(samples))
        };
        loop {
            let samples: hound::Result<Vec<f32>> = match spec.sample_format {
                SampleFormat::Float => wav.samples().take(SAMPLES_AT_ONCE).collect(),
                SampleFormat::Int => {
                    let samples = wav.samples::<i16>().take(SAMPLES_AT_ONCE);
                    samples.map(|sample| Ok(f32::from(sample?) / 32_768.0)).collect()
                }
            };
            match samples? {
                samples if samples.is_empty() => break,
                samples => add(&samples)?,
            }
        }
        let missing_frames = ((BLOCK_S * f64::from(rate_hz)) as u32 + 10).saturating_sub(frames);
        add(&vec![0.0; missing_frames as usize * usize::from(channels)])?;
        let lufs = meter.map(|meter| meter.loudness_global()).transpose()?;
        Ok(Self {
            lufs: lufs.filter(|lufs| lufs.is_finite()),
            peak,
            gain_db,
            limited_s: stats.limited_frames() as f64 / f64::from(rate_hz),
            deepest_limiting_db: stats.deepest_limiting_db(),
        })
    }

    pub fn is_limited(&self) -> bool {
        self.limited_s > 0.0
    }
}

impl fmt::Display for Loudness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lufs {
            _ if self.peak == 0.0 => return f.write_str("silent"),
            Some(lufs) => write!(f, "{lufs:.1} LUFS")?,
            None => f.write_str("no measurable loudness")?,
        }
        write!(f, ", peak {:.1} dBFS", 20.0 * self.peak.log10())?;
        if self.gain_db != 0.0 {
            write!(f, ", gain {:+.1} dB", self.gain_db)?;
        }
        match self.is_limited() {
            true => write!(
                f,
                ", limited for {:.2} s by up to {:.1} dB",
                self.limited_s, self.deepest_limiting_db
            ),
            false => f.write_str(", no limiting"),
        }
    }
}
