//! Other people's recordings, which are kept beside the repository and not in it.

use std::collections::BTreeMap;

use footpace::bank::{Bank, LoadOptions};

use super::support::*;

/// The rows of `features.csv`, by file.
fn features() -> BTreeMap<String, BTreeMap<String, String>> {
    let mut reader = csv::Reader::from_path(shared("recordings/features.csv")).unwrap();
    let rows = reader.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    rows.map(|row| (row["file"].clone(), row)).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn every_pack_loads_into_the_right_surfaces_alone_and_together() {
    let load = |pack: &str| Bank::load_dir(shared("recordings").join(pack), &LoadOptions::raw());
    let (_, together) = load("").unwrap();
    let mut alone = BTreeMap::new();
    for (file, row) in features() {
        let surface = match row["surface"].as_str() {
            "stone" | "floor" => "concrete",
            "unlabelled" => "default",
            surface => surface,
        };
        let action = match row["action"].as_str() {
            "walk" if !file.contains("Walk") => "step",
            "land" => "landing",
            action => action,
        };
        let (pack, name) = file.split_once('/').unwrap();
        let report = alone.entry(pack.to_owned()).or_insert_with(|| load(pack).unwrap().1);
        assert_eq!(outcome(report, name), format!("{surface} {action}"), "{file}");
        assert_eq!(outcome(&together, &file), format!("{surface} {action}"), "{file}");
    }
    assert_eq!(together.loaded().len(), 108);
}

#[test]
#[ignore = "reads ../shared"]
fn loudness_is_measured_as_the_reference_measures_it() {
    let load = |options| Bank::load_dir(shared("recordings"), &options).unwrap();
    let (raw, report) = load(LoadOptions::raw());
    let (matched, _) = load(LoadOptions::raw().match_loudness(true));
    let features = features();
    assert_eq!([raw.takes().len(), matched.takes().len(), report.loaded().len()], [108; 3]);
    for ((raw, matched), file) in raw.takes().zip(matched.takes()).zip(report.loaded()) {
        let before_lufs: f32 = features[file.name()]["loudness_lufs"].parse().unwrap();
        let after_lufs = before_lufs + 20.0 * (peak(matched.1) / peak(raw.1)).log10();
        assert!((after_lufs + 30.0).abs() < 0.2, "{}: {after_lufs}", file.name());
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_recording_starts_at_once_and_ends_in_silence() {
    let (bank, report) = Bank::load_dir(shared("recordings"), &LoadOptions::default()).unwrap();
    assert_eq!(bank.takes().len(), 106, "two of the 108 are copies");
    for ((_, samples, _), file) in bank.takes().zip(report.loaded()) {
        assert!(peak(&samples[..96]) > peak(samples) * 0.03, "{}", file.name());
        assert!(peak(samples) < 0.8913 && samples.last() == Some(&0.0), "{}", file.name());
    }
}

#[test]
#[ignore = "reads ../shared"]
fn wav_layouts_decode_as_libsndfile_decodes_them() {
    const FOUR: &[f64] = &[2.0 / 32_768.0, -3.0 / 32_768.0, 5.0 / 32_768.0, -7.0 / 32_768.0];
    const WIDE: &[f64] = &[-5.340_064e-5, -0.492_179_85];
    const FLOATS: &[f64] = &[2.0, 3.0, -16_411.0, 1_019.0];
    // The rate, and the first frames with their channels averaged.
    let files: [(&str, u32, &[f64]); 15] = [
        ("nonstandard-01", 48_000, &[0.0]),
        ("nonstandard-02", 48_000, WIDE),
        ("pcmwaveformat-16bit-44100Hz-mono-extra", 44_100, FOUR),
        ("pcmwaveformat-16bit-44100Hz-mono", 44_100, FOUR),
        (
            "pcmwaveformat-8bit-44100Hz-mono",
            44_100,
            &[0.1484375, -0.4140625, 0.6953125, -0.9921875],
        ),
        ("pop", 44_100, &[0.0, 0.062_622_07, 0.125_030_52, 0.186_950_68]),
        ("waveformatex-16bit-44100Hz-mono-extra", 44_100, FOUR),
        ("waveformatex-16bit-44100Hz-mono", 44_100, FOUR),
        ("waveformatex-16bit-44100Hz-stereo", 44_100, &[-0.5 / 32_768.0, -1.0 / 32_768.0]),
        ("waveformatex-8bit-11025Hz-mono", 11_025, &[-1.0; 4]),
        ("waveformatex-ieeefloat-44100Hz-mono", 44_100, FLOATS),
        ("waveformatextensible-24bit-192kHz-mono", 192_000, &[-2.026_558e-6, 0.500_001_79]),
        ("waveformatextensible-24bit-4byte-48kHz-stereo", 48_000, &[0.003_911_595, 0.003_912_754]),
        ("waveformatextensible-32bit-48kHz-stereo", 48_000, WIDE),
        ("waveformatextensible-ieeefloat-44100Hz-mono", 44_100, FLOATS),
    ];
    for (name, rate_hz, expected) in files {
        let file = std::fs::read(shared(&format!("wav-formats/{name}.wav"))).unwrap();
        let decoded = take(&file, &LoadOptions::raw().sample_rate_hz(rate_hz));
        let expected: Vec<_> = expected.iter().map(|&sample| sample as f32).collect();
        assert!(largest_difference(&decoded[..expected.len()], &expected) < 1e-7, "{name}");
    }
    let (_, report) = Bank::load_dir(shared("wav-formats"), &LoadOptions::raw()).unwrap();
    let faults = report.skipped().iter().filter(|file| file.is_fault()).map(|file| file.name());
    assert_eq!(faults.collect::<Vec<_>>(), ["pcmwaveformat-24bit-4byte-48kHz-stereo.wav"]);
}
