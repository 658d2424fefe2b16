//! `--gain-db`, `--lufs`, and what is said of a clip.

use super::*;
use crate::support::largest;

/// The number before or after these words.
fn figure(text: &str, before: &str, after: &str) -> f32 {
    let head = text.split(after).next().unwrap();
    head.rsplit(before).next().unwrap().parse().unwrap()
}

fn peak_db(audio: &[[f32; 2]]) -> f32 {
    20.0 * largest(audio.as_flattened().iter().map(|sample| sample.abs())).log10()
}

#[test]
fn a_sine_reads_as_the_standard_says() {
    let folder = studio(48_000);
    let spec = hound::WavReader::open(folder.path().join("clicks/concrete1.wav")).unwrap().spec();
    let mut take =
        hound::WavWriter::create(folder.path().join("clicks/concrete1.wav"), spec).unwrap();
    for index in 0..480_000 {
        take.write_sample((std::f64::consts::TAU * 997.0 * f64::from(index) / 48e3).sin() as f32)
            .unwrap();
    }
    take.finalize().unwrap();
    fs::write(folder.path().join("one.csv"), "time,vx,vz\n0,5,0\n").unwrap();
    // A full-scale 997 Hz sine in both channels is 0 LUFS, and the step's volume of 0.2 is -14 dB.
    let said = stdout(&folder, "render one.csv -o out.wav --dry --sounds clicks --gain-db -6");
    assert_eq!(said, "out.wav: 10.00 s, -20.0 LUFS, peak -20.0 dBFS, gain -6.0 dB, no limiting\n");
}

#[test]
fn lufs_reaches_its_target_through_the_limiter() {
    let folder = studio(48_000);
    for (target, is_limited) in [(-36.0, false), (-20.0, true)] {
        let said = stdout(&folder, &format!("render run -o out.wav --lufs {target}"));
        let audio = read(&folder.path().join("out.wav"));
        assert!((figure(&said, ", ", " LUFS") - target).abs() < 0.15, "{said}");
        assert!((figure(&said, "peak ", " dBFS") - peak_db(&audio)).abs() < 0.06, "{said}");
        assert_eq!(said.contains("limited for"), is_limited, "{said}");
    }
}

#[test]
fn a_target_that_cannot_be_met_is_warned_of() {
    let folder = studio(48_000);
    for (input, warning) in
        [("run --sounds clicks", "LUFS, not -3"), ("crouch-walk", "--lufs has no effect")]
    {
        let output = footpace(&folder, &format!("render {input} -o out.wav --lufs -3"));
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stderr).contains(warning),
            "{output:?}"
        );
    }
}

#[test]
fn both_sides_get_one_gain_and_the_louder_meets_the_target() {
    let folder = studio(48_000);
    fs::write(folder.path().join("soft.toml"), "quiet_volume = 0.1").unwrap();
    let said = stdout(&folder, "ab run --a soft.toml --b consistent --lufs -36");
    let [a, b] = ["a", "b"].map(|side| {
        let line = said.lines().find(|line| line.starts_with(&format!("run.{side}.wav"))).unwrap();
        (
            figure(line, ": ", " LUFS"),
            peak_db(&read(&folder.path().join(format!("clips/run.{side}.wav")))),
        )
    });
    assert!((b.0 + 36.0).abs() < 0.15 && (b.1 - a.1 - 6.02).abs() < 0.05, "{said}");
}

#[test]
fn a_wrong_extension_is_warned_of() {
    let folder = studio(48_000);
    let warning = |name| {
        String::from_utf8(footpace(&folder, &format!("render run -o {name}")).stderr).unwrap()
    };
    assert!(warning("x.flac").contains("x.flac holds a WAV"));
    assert_eq!(warning("x.WAV"), "");
}

#[cfg(unix)]
#[test]
fn a_clip_on_standard_output_has_no_words_in_it() {
    let folder = studio(48_000);
    render(&folder, "run");
    let output = footpace(&folder, "render run -o /dev/stdout");
    assert!(output.stdout == fs::read(folder.path().join("out.wav")).unwrap());
    assert!(String::from_utf8_lossy(&output.stderr).contains("LUFS"));
}
