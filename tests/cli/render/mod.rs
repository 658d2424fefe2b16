//! `render`, read back, and the live commands in a build with no device.

mod fair_ab;
mod loudness;
mod sets;
mod spatial;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A folder in which `clicks/concrete1.wav` is a click and its echo.
fn studio(rate: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("clicks")).unwrap();
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut take =
        hound::WavWriter::create(folder.path().join("clicks/concrete1.wav"), spec).unwrap();
    [1.0_f32, 0.0, -0.5].into_iter().for_each(|sample| take.write_sample(sample).unwrap());
    take.finalize().unwrap();
    folder
}

fn footpace(folder: &TempDir, line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_footpace"))
        .args(line.split(' '))
        .current_dir(folder)
        .output()
        .unwrap()
}

fn stdout(folder: &TempDir, line: &str) -> String {
    let output = footpace(folder, line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn read(path: &Path) -> Vec<[f32; 2]> {
    let mut wav = hound::WavReader::open(path).unwrap();
    let samples: Vec<f32> = match wav.spec().sample_format {
        hound::SampleFormat::Float => wav.samples().map(Result::unwrap).collect(),
        hound::SampleFormat::Int => {
            wav.samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32_768.0).collect()
        }
    };
    samples.as_chunks().0.to_vec()
}

fn render(folder: &TempDir, arguments: &str) -> Vec<[f32; 2]> {
    stdout(folder, &format!("render {arguments} -o out.wav"));
    read(&folder.path().join("out.wav"))
}

fn energy(audio: &[[f32; 2]], side: usize) -> f32 {
    audio.iter().map(|frame| frame[side] * frame[side]).sum()
}

#[test]
fn a_dry_clip_holds_the_four_volumes_and_each_onset_within_a_sample() {
    // A run, a sprint, a crouch sprint and a crouched push, two seconds each.
    let phases = [("5", "0,0"), ("6.75", "1,0"), ("5.1", "1,1"), ("5.1", "0,1")];
    let row = |tick: usize| {
        format!(
            "{},{},0,0,{}\n",
            0.0101 + tick as f64 * 0.0167,
            phases[tick / 120].0,
            phases[tick / 120].1
        )
    };
    let trace = format!("time,vx,vy,vz,sprint,crouched\n{}", (0..480).map(row).collect::<String>());
    for rate in [48_000, 44_100, 8000] {
        let folder = studio(rate);
        fs::write(folder.path().join("trace.csv"), &trace).unwrap();
        let audio =
            render(&folder, &format!("trace.csv --dry --sounds clicks --rate {rate} --block 333"));
        let clicks: Vec<_> = (0..audio.len()).filter(|&frame| audio[frame][0] > 0.0).collect();
        let events = stdout(&folder, "events trace.csv");
        assert_eq!(clicks.len(), events.lines().count() - 1);
        for (&frame, event) in clicks.iter().zip(events.lines().skip(1)) {
            let cells: Vec<_> = event.split(',').collect();
            let (time_s, volume): (f64, f32) = (cells[0].parse().unwrap(), audio[frame][0]);
            assert!((frame as f64 - time_s * f64::from(rate)).abs() <= 0.501, "{event} at {frame}");
            assert!((volume - cells[5].parse::<f32>().unwrap()).abs() < 1e-7);
            assert_eq!(audio[frame..frame + 3], [[volume; 2], [0.0; 2], [-0.5 * volume; 2]]);
        }
        let mut volumes: Vec<_> =
            clicks.iter().map(|&frame| format!("{:.3}", audio[frame][0])).collect();
        volumes.dedup();
        assert_eq!(volumes, ["0.200", "0.500", "0.325", "0.130"]);
    }
}

#[test]
fn the_seed_changes_the_clip_and_the_block_size_does_not() {
    let folder = studio(48_000);
    let reference = render(&folder, "crowd --seed 1");
    assert!(render(&folder, "crowd --seed 1 --block 1") == reference);
    assert!(render(&folder, "crowd --seed 1 --block 96000") == reference);
    assert!(render(&folder, "crowd --seed 2") != reference);
    assert!(render(&folder, "crowd --dry --seed 1") == render(&folder, "crowd --dry --seed 2"));
}

#[test]
fn a_fixed_listener_hears_a_runner_pass_from_left_to_right() {
    let audio = render(&studio(48_000), "run --listener 250,-60,0");
    let (first, last) = (&audio[..48_000], &audio[96_000..]);
    assert!(energy(first, 0) > 4.0 * energy(first, 1) && energy(last, 1) > 4.0 * energy(last, 0));
}

#[test]
fn only_the_sneaking_player_hears_its_own_rustle() {
    let folder = studio(48_000);
    assert_eq!(energy(&render(&folder, "crouch-walk --rustle"), 0), 0.0);
    assert_eq!(energy(&render(&folder, "crouch-walk --listener 0"), 0), 0.0);
    assert!(energy(&render(&folder, "crouch-walk --rustle --listener 0"), 0) > 0.1);
}

#[test]
fn a_failed_run_says_why_in_one_line_and_keeps_the_earlier_clip() {
    let folder = studio(48_000);
    fs::write(folder.path().join("bad.csv"), "time,vx,vy,vz\n0,5,0,0\n9,fast,0,0\n").unwrap();
    fs::write(folder.path().join("far.csv"), "time,vx,vy,vz\n1e12,5,0,0\n").unwrap();
    fs::write(folder.path().join("out.wav"), "earlier").unwrap();
    for (arguments, status, cause) in [
        ("bad.csv", 1, "bad.csv: line 3"),
        ("far.csv", 1, "over the limit"),
        ("run --listener 9", 1, "no character 9"),
        ("run --sounds missing", 1, "missing"),
        ("run --listener 1,2", 2, "X,Y,Z"),
        ("run --rate 0", 2, "--rate"),
        ("run --from nan", 2, "--from"),
    ] {
        let output = footpace(&folder, &format!("render {arguments} -o out.wav"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(status), 1), "{message}");
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read(folder.path().join("out.wav")).unwrap(), b"earlier");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    }
    assert!(energy(&render(&folder, "far.csv --from 1e12"), 0) > 0.0);
}

#[cfg(not(feature = "device"))]
#[test]
fn a_build_with_no_device_says_how_to_get_one() {
    for line in ["play run", "devices", "latency --device pulse"] {
        let output = footpace(&studio(48_000), line);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains("--features cli,device"));
    }
}

#[cfg(not(feature = "device"))]
#[test]
fn latency_runs_on_a_paced_thread_and_says_so() {
    let report: serde_json::Value =
        serde_json::from_str(&stdout(&studio(48_000), "latency --seconds 1 --json")).unwrap();
    assert!(report["device"].is_null() && report["paced_thread_because"].is_string());
    let contenders = report["contenders"].as_array().unwrap();
    let steps: Vec<_> =
        contenders.iter().map(|contender| contender["steps"].as_array().unwrap().len()).collect();
    assert_eq!(steps, [20; 6]);
}
