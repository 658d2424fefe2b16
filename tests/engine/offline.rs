use std::io::Cursor;

use footpace::bank::Variation;
use footpace::offline::{Capture, CaptureBuilder, CaptureError, Clip, SampleFormat};
use footpace::{Engine, EngineBuilder, Frame};

use super::stage::*;

fn capture(
    settings: CaptureBuilder,
    engine: EngineBuilder,
    frames: impl IntoIterator<Item = (u64, Frame)>,
) -> (Vec<u8>, Clip) {
    let mut wav = Cursor::new(Vec::new());
    let mut capture = settings.start(engine, &mut wav).unwrap();
    frames.into_iter().for_each(|(character, frame)| capture.send(character, frame).unwrap());
    let clip = capture.finish().unwrap();
    (wav.into_inner(), clip)
}

fn audio(
    settings: CaptureBuilder,
    engine: EngineBuilder,
    frames: impl IntoIterator<Item = (u64, Frame)>,
) -> Vec<[f32; 2]> {
    let (wav, _) = capture(settings.format(SampleFormat::Float32), engine, frames);
    let samples: Vec<f32> =
        hound::WavReader::new(&wav[..]).unwrap().samples().map(Result::unwrap).collect();
    samples.as_chunks().0.to_vec()
}

fn run(character: u64, from_s: f64, seconds: u32) -> impl Iterator<Item = (u64, Frame)> {
    (0..=50 * seconds).map(move |tick| (character, running(from_s + f64::from(tick) / 50.0)))
}

fn onsets_ms(audio: &[[f32; 2]]) -> Vec<f64> {
    onsets(audio).iter().map(|onset| onset.0 as f64 / 48.0).collect()
}

#[test]
fn a_crowd_with_stolen_voices_gives_the_same_bytes_at_any_block_size() {
    let play = |block, seed| {
        let bank =
            bank_of([sine(300.0, 0.4), sine(800.0, 0.3)]).with_variation(Variation::default());
        let engine =
            Engine::builder().bank(bank).voices(12).max_characters(8).rustle_gain(1.0).seed(seed);
        let frames = (0..240 * 100).map(|row| {
            let (character, time_s) = (row % 100, f64::from(row) / 3000.0);
            let position = [5.0 * time_s as f32, 0.0, character as f32 / 5.0];
            let frame = running(time_s)
                .position(position)
                .yaw_degrees(90.0 * time_s as f32)
                .sprint(character % 3 == 0);
            (character as u64 * 1000, frame)
        });
        capture(Capture::builder().block_frames(block).listening_character(7000), engine, frames)
    };
    let (reference, clip) = play(128, 1);
    assert!(
        clip.stats().steals() > 100 && clip.stats().refused_frames() == 0 && clip.events() == 2000
    );
    for block in [1, 85, 4096, 96_000, 1 << 20] {
        assert!(play(block, 1).0 == reference, "{block} frames");
    }
    assert!(play(128, 2).0 != reference);
}

#[test]
fn time_zero_of_the_clip_is_time_zero_of_the_trace() {
    assert_eq!(
        onsets_ms(&audio(Capture::builder(), clicks(), run(0, 5.0, 1))),
        [5000.0, 5400.0, 5800.0]
    );
    assert_eq!(
        onsets_ms(&audio(Capture::builder(), clicks(), run(0, 0.0, 1))),
        [0.0, 400.0, 800.0]
    );
}

#[test]
fn a_later_start_is_a_cut_of_the_whole_with_its_tails() {
    let engine = || levels().bank(bank_of([sine(300.0, 0.3), sine(500.0, 0.3), sine(700.0, 0.3)]));
    let whole = audio(Capture::builder(), engine(), run(0, 0.0, 10));
    let cut = audio(Capture::builder().from_s(8.1), engine(), run(0, 0.0, 10));
    assert!(cut[1][0] != 0.0 && cut[..96_000] == whole[388_800..][..96_000]);
    assert_eq!(
        onsets_ms(&audio(Capture::builder().from_s(1e9), clicks(), run(0, 1e9, 1))),
        [0.0, 400.0, 800.0]
    );
}

#[test]
fn after_a_restart_the_audio_carries_on_and_tails_ring_out() {
    let twice = || run(0, 0.0, 3).chain(run(0, 0.0, 1));
    assert_eq!(
        onsets_ms(&audio(Capture::builder(), clicks(), twice()))[7..],
        [2800.0, 3000.0, 3400.0, 3800.0]
    );
    let long = audio(Capture::builder(), levels(), twice());
    assert_eq!(onsets(&long).len(), 48 * 4800);
}

#[test]
fn a_crowd_restarts_together_and_a_lone_character_alone() {
    let pair = |seconds| run(0, 0.0, seconds).zip(run(1, 0.01, seconds)).flat_map(<[_; 2]>::from);
    let together = onsets_ms(&audio(Capture::builder(), clicks(), pair(3).chain(pair(0))));
    assert_eq!(together[14..], [2800.0, 2810.0, 3010.0, 3020.0]);

    let alone = run(0, 0.0, 4).zip(run(1, 0.01, 3).chain(run(1, 0.01, 1))).flat_map(<[_; 2]>::from);
    assert_eq!(
        onsets_ms(&audio(Capture::builder(), clicks(), alone))[16..],
        [3020.0, 3200.0, 3420.0, 3600.0, 3820.0, 4000.0]
    );
}

#[test]
fn a_character_who_lags_keeps_its_true_times() {
    let frames = run(0, 1.5, 8).zip(run(1, 0.01, 8)).flat_map(<[_; 2]>::from);
    let lagging: Vec<_> = onsets_ms(&audio(Capture::builder(), clicks(), frames))
        .into_iter()
        .filter(|ms| ms % 100.0 != 0.0)
        .collect();
    assert_eq!(lagging, (0..=20).map(|step| 10.0 + 400.0 * f64::from(step)).collect::<Vec<_>>());
}

#[test]
fn a_frame_far_in_the_future_is_refused_before_anything_is_written() {
    let mut wav = Cursor::new(Vec::new());
    let refusal = Capture::builder().start(clicks(), &mut wav).unwrap().send(0, running(1e12));
    assert!(matches!(refusal, Err(CaptureError::TooLong { .. })));
    assert!(wav.get_ref().len() < 100);
}

#[test]
fn a_write_error_is_reported() {
    let mut small = [0; 1000];
    let mut capture = Capture::builder().start(clicks(), Cursor::new(&mut small[..])).unwrap();
    capture.send(0, running(0.1)).unwrap();
    assert!(matches!(capture.finish(), Err(CaptureError::Io(_))));
}
