use std::f32::consts::TAU;
use std::path::PathBuf;

use crate::support::largest;
use footpace::bank::{Bank, BankError, LoadOptions, LoadReport};

pub const PCM: u16 = 1;
pub const FLOAT: u16 = 3;
pub const FLAC: &[u8] = include_bytes!("fixtures/tone.flac");
pub const OGG: &[u8] = include_bytes!("fixtures/tone.ogg");
pub const MP3: &[u8] = include_bytes!("fixtures/tone.mp3");

pub fn shared(path: &str) -> PathBuf {
    crate::support::shared("sounds").join(path)
}

pub fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

pub fn format_chunk(encoding: u16, channels: u16, rate_hz: u32, bits: u16) -> Vec<u8> {
    let frame_bytes = channels * bits.div_ceil(8);
    let pair = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
    let bytes_a_second = rate_hz.wrapping_mul(frame_bytes.into());
    let fields = [pair(encoding, channels), rate_hz, bytes_a_second, pair(frame_bytes, bits)];
    chunk(b"fmt ", fields.map(u32::to_le_bytes).as_flattened())
}

pub fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".as_slice(), &chunks.concat()].concat())
}

pub fn float_wav(interleaved: &[f32], channels: u16, rate_hz: u32) -> Vec<u8> {
    let data: Vec<_> = interleaved.iter().map(|sample| sample.to_le_bytes()).collect();
    riff(&[&format_chunk(FLOAT, channels, rate_hz, 32), &chunk(b"data", data.as_flattened())])
}

pub fn wav(samples: &[f32]) -> Vec<u8> {
    float_wav(samples, 1, 48_000)
}

/// A tiny file, different for each `number`.
pub fn click(number: usize) -> Vec<u8> {
    wav(&[0.5, -0.001 * number as f32, 0.0, 0.0])
}

pub fn sine(hz: f32, amplitude: f32, seconds: f32, rate_hz: u32) -> Vec<f32> {
    let cycles = |frame| (f64::from(hz) * f64::from(frame) / f64::from(rate_hz)).fract() as f32;
    let frames = (seconds * rate_hz as f32).round() as u32;
    (0..frames).map(|frame| amplitude * (TAU * cycles(frame)).sin()).collect()
}

pub fn peak(samples: &[f32]) -> f32 {
    largest(samples.iter().map(|sample| sample.abs()))
}

pub fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    largest(a.iter().zip(b).map(|(a, b)| (a - b).abs()))
}

pub fn take(file: &[u8], options: &LoadOptions) -> Vec<f32> {
    let (bank, _) = Bank::load_files([("wood1.wav", file)], options).unwrap();
    bank.takes().next().unwrap().1.to_vec()
}

/// A click under each name, and a `bank.toml` unless it is empty.
pub fn load_names(
    names: &[&str],
    manifest: &str,
    options: &LoadOptions,
) -> Result<(Bank, LoadReport), BankError> {
    let files = names.iter().enumerate().map(|(number, name)| (*name, click(number)));
    let manifest = (!manifest.is_empty()).then(|| ("bank.toml", manifest.as_bytes().to_vec()));
    Bank::load_files(files.chain(manifest), options)
}

/// The file's label, or `skipped`.
pub fn outcome(report: &LoadReport, name: &str) -> String {
    let loaded = report.loaded().iter().find(|file| file.name() == name);
    let is_skipped = report.skipped().iter().any(|file| file.name() == name);
    assert_ne!(loaded.is_some(), is_skipped, "{name} must be reported once");
    loaded.map_or("skipped".into(), |file| file.label().to_string())
}

pub fn loaded_names(report: &LoadReport) -> Vec<&str> {
    report.loaded().iter().map(|file| file.name()).collect()
}

/// Sounds at their times and gains in dB, over white noise that is `noise_db` under the peak.
pub fn mix(
    sounds: impl IntoIterator<Item = (f32, f32, impl AsRef<[f32]>)>,
    noise_db: f32,
) -> Vec<f32> {
    let amplitude = |db: f32| 10_f32.powf(db / 20.0);
    let mut mix = Vec::new();
    for (at_s, gain_db, sound) in sounds {
        let (start, sound, gain) = ((at_s * 48_000.0) as usize, sound.as_ref(), amplitude(gain_db));
        mix.resize(mix.len().max(start + sound.len() + 9_600), 0.0);
        mix[start..].iter_mut().zip(sound).for_each(|(sum, sample)| *sum += gain * sample);
    }
    let mut random = fastrand::Rng::with_seed(0);
    let width = 12_f32.sqrt() * peak(&mix) * amplitude(noise_db);
    mix.into_iter().map(|sample| sample + width * (random.f32() - 0.5)).collect()
}

/// Where the loader cuts a recording.
pub fn cuts_s(samples: &[f32]) -> Vec<f32> {
    let options = LoadOptions::raw().cut_walks(true);
    let (_, report) = Bank::load_files([("wood.wav", wav(samples))], &options).unwrap();
    report.loaded().iter().filter_map(|file| file.cut_at_s()).collect()
}
