use footpace::bank::{Bank, LoadOptions, Variation};

use super::support::*;

fn resampled(samples: &[f32], from_hz: u32, to_hz: u32) -> Vec<f32> {
    take(&float_wav(samples, 1, from_hz), &LoadOptions::raw().sample_rate_hz(to_hz))
}

fn db(amplitude: f32) -> f32 {
    20.0 * amplitude.log10()
}

#[test]
fn raw_takes_are_bit_exact_and_none_is_dropped() {
    let samples = [0.0, 0.0, 1e-30, 3.0, -0.1, 0.7];
    let files = [("a1.wav", wav(&samples)), ("a2.wav", wav(&samples)), ("a3.wav", wav(&[0.0]))];
    let (bank, _) = Bank::load_files(files, &LoadOptions::raw()).unwrap();
    let takes: Vec<_> = bank.takes().map(|(_, samples, _)| samples).collect();
    assert_eq!(takes, [&samples[..], &samples, &[0.0]]);
    assert_eq!(bank.variation(), Variation::NONE);
}

#[test]
fn resampling_keeps_an_onset_within_half_a_sample() {
    let rates_hz = [(44_100, 48_000), (96_000, 44_100), (11_025, 48_000), (1_000, 768_000)];
    for (from_hz, to_hz) in rates_hz.into_iter().chain([(768_000, 1_000), (22_254, 48_000)]) {
        let mut impulse = vec![0.0; from_hz as usize / 50];
        let at = impulse.len() / 3;
        impulse[at] = 1.0;
        let output = resampled(&impulse, from_hz, to_hz);
        let ratio = f64::from(to_hz) / f64::from(from_hz);
        let found = (0..output.len()).max_by(|&a, &b| output[a].total_cmp(&output[b])).unwrap();
        assert!((found as f64 - at as f64 * ratio).abs() <= 0.5, "{from_hz} to {to_hz}: {found}");
        assert!((output.len() as f64 - impulse.len() as f64 * ratio).abs() < 1.0);
    }
}

#[test]
fn resampling_passes_what_fits_and_aliases_nothing() {
    let middle = 2_000..7_000;
    let passed = resampled(&sine(18_000.0, 1.0, 0.2, 44_100), 44_100, 48_000);
    let ideal = sine(18_000.0, 1.0, 0.2, 48_000);
    assert!(db(largest_difference(&passed[middle.clone()], &ideal[middle.clone()])) < -90.0);
    let stopped = resampled(&sine(25_000.0, 1.0, 0.2, 96_000), 96_000, 48_000);
    assert!(db(peak(&stopped[middle])) < -90.0);
}

#[test]
fn a_rate_out_of_range_is_refused_by_name() {
    for rate_hz in [0, 999, 768_001] {
        let options = LoadOptions::default().sample_rate_hz(rate_hz);
        let error = load_names(&["wood1.wav"], "", &options).unwrap_err().to_string();
        assert!(error.starts_with("sample_rate_hz is"), "{error}");
    }
}

#[test]
fn trimming_leaves_half_a_millisecond_before_the_onset_and_ten_after_the_tail() {
    let file = wav(&[vec![0.001; 4_000], vec![0.5; 100], vec![0.0; 9_000]].concat());
    let expected = [vec![0.001; 24], vec![0.5; 100], vec![0.0; 480]].concat();
    assert_eq!(take(&file, &LoadOptions::raw().trim_silence(true)), expected);
}

#[test]
fn rumble_goes_and_a_thud_stays() {
    let gain_db = |hz| {
        let file = wav(&sine(hz, 1.0, 1.0, 48_000));
        db(peak(&take(&file, &LoadOptions::raw().remove_rumble(true))[24_000..]))
    };
    assert!(gain_db(15.0) < -30.0);
    assert!(gain_db(80.0).abs() < 0.1);
}

#[test]
fn an_offset_neither_thumps_nor_hides_the_onset() {
    let step = [vec![0.0; 4_800], sine(1_000.0, 0.3, 0.05, 48_000)].concat();
    let offset: Vec<_> = step.iter().map(|sample| sample + 0.2).collect();
    let [clean, cleaned] =
        [step, offset].map(|take_in| take(&wav(&take_in), &LoadOptions::default()));
    assert!(clean.len() < 2_450 && largest_difference(&clean, &cleaned) < 1e-5);
}

#[test]
fn abrupt_ends_are_faded_but_a_click_keeps_its_edge() {
    let fade = LoadOptions::raw().fade_ends(true);
    let faded = take(&wav(&[0.5; 2_000]), &fade);
    assert_eq!([faded[0], faded[24], faded[1_519], faded[1_999]], [0.0, 0.5, 0.5, 0.0]);
    assert!(largest_difference(&faded[1..], &faded[..1_999]) < 0.04);
    assert_eq!(take(&wav(&[1.0, 0.0, 0.0]), &fade), [1.0, 0.0, 0.0]);
}

/// By BS.1770, a 997 Hz sine in one channel is 3.01 LU under its peak.
#[test]
fn loudness_is_matched_at_any_level_and_rate() {
    for (amplitude, rate_hz) in [(0.002, 48_000), (2.8, 48_000), (0.5, 8_000), (0.5, 96_000)] {
        let options = LoadOptions::raw().match_loudness(true).sample_rate_hz(rate_hz);
        let matched = take(&wav(&sine(997.0, amplitude, 0.5, 48_000)), &options);
        assert!((db(peak(&matched)) + 26.99).abs() < 0.1, "{amplitude} at {rate_hz} Hz");
    }
}

#[test]
fn matching_stops_at_the_peak_limit() {
    let matched = take(&wav(&[0.01, 0.0, 0.0]), &LoadOptions::default());
    assert!((-1.01..=-1.0).contains(&db(peak(&matched))));
}

#[test]
fn the_tiniest_files_still_sound() {
    let mut late_impulse = [0.0; 100];
    late_impulse[99] = 1.0;
    let files: [&[f32]; 5] = [&[1.0], &[1.0, 0.0], &late_impulse, &[0.5; 8], &[0.5; 4_800]];
    for samples in files {
        for rate_hz in [1_000, 44_100, 48_000] {
            let prepared = take(&wav(samples), &LoadOptions::default().sample_rate_hz(rate_hz));
            assert!(peak(&prepared) > 0.01, "{} samples at {rate_hz} Hz", samples.len());
        }
    }
}
