//! The fixtures were written with Python's sofar. `small-head` has 48 directions at 44.1 kHz. For a
//! share `s` of the way to an ear's side, that ear gets one sample of `1 + s / 2`, `0.15 × s` ms
//! early. `small-head-delays` is the same at 96 kHz, with Cartesian positions and the delays apart.

use footpace::{Frame, Hrtf, Listener};

use super::{KEMAR, clicks, heard};

const SMALL_HEAD: &[u8] = include_bytes!("fixtures/small-head.sofa");
const RIGHT: [f32; 3] = [1.0, 0.0, 0.0];

/// How much later and how much quieter the left ear is at 750 Hz, in ms and dB.
fn left_ear(ears: &[Vec<f32>; 2]) -> [f32; 2] {
    let [left, right] = ears.each_ref().map(|samples| {
        let angle = |index: usize| std::f32::consts::TAU * index as f32 / 64.0;
        let part = |wave: fn(f32) -> f32| -> f32 {
            samples.iter().enumerate().map(|(index, it)| it * wave(angle(index))).sum()
        };
        (part(f32::sin).atan2(part(f32::cos)), part(f32::sin).hypot(part(f32::cos)))
    });
    let turns = ((left.0 - right.0) / std::f32::consts::TAU).rem_euclid(1.0);
    [turns / 0.75, 20.0 * (right.1 / left.1).log10()]
}

#[test]
fn a_files_own_delays_and_levels_are_heard() {
    for file in [SMALL_HEAD, include_bytes!("fixtures/small-head-delays.sofa")] {
        let builder = clicks(48_000).hrtf(Hrtf::from_sofa(file).unwrap());
        let [later_ms, quieter_db] = left_ear(&heard(builder, RIGHT, 48_000));
        assert!(
            (later_ms - 0.3).abs() < 0.04 && (quieter_db - 9.5).abs() < 1.5,
            "{later_ms} {quieter_db}"
        );
    }
}

#[test]
fn the_head_can_be_swapped_while_the_game_runs_and_nothing_is_freed_on_the_audio_thread() {
    let small = || Hrtf::from_sofa(SMALL_HEAD).unwrap();
    let (mut engine, mut processor) = clicks(48_000).hrtf(small()).build().unwrap();
    engine.set_listener(Listener::at([0.0; 3])).unwrap();
    let who = engine.add_character().unwrap();
    for (turn, hrtf) in [Hrtf::default(), small(), Hrtf::default()].into_iter().enumerate() {
        let expected = heard(clicks(48_000).hrtf(Hrtf::default()), RIGHT, 48_000);
        engine.set_hrtf(&hrtf).unwrap();
        drop(hrtf);
        let frame = Frame::new(0.5 * turn as f64).velocity([5.0, 0.0, 0.0]).position(RIGHT);
        engine.send(who, frame.teleport(true)).unwrap();
        let mut ears = [(); 2].map(|()| vec![0.0; 24_000]);
        let [left, right] = &mut ears;
        let heap = allocation_counter::measure(|| processor.fill_planar(left, right, 48_000));
        assert_eq!((heap.count_total, heap.count_current), (0, 0));
        let expected_ms = if turn == 1 { 0.3 } else { left_ear(&expected)[0] };
        assert!((left_ear(&ears)[0] - expected_ms).abs() < 0.04, "turn {turn}");
    }
}

#[test]
fn a_file_that_is_no_head_is_refused_with_the_cause() {
    for (file, cause) in [
        (&b""[..], "no SOFA file"),
        (include_bytes!("../../sounds/wood/step_1.wav"), "no SOFA file"),
        (include_bytes!("fixtures/swapped-ears.sofa"), "swapped"),
        (include_bytes!("fixtures/spectra.sofa"), "SimpleFreeFieldHRTF"),
    ] {
        let error = Hrtf::from_sofa(file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = Hrtf::load_sofa("no-such.sofa").unwrap_err().to_string();
    assert!(error.contains("no-such.sofa"), "{error}");
}

#[test]
fn a_file_that_is_cut_short_is_refused_or_whole() {
    let whole = Hrtf::from_sofa(SMALL_HEAD).unwrap();
    for length in (0..SMALL_HEAD.len()).step_by(997) {
        let head = Hrtf::from_sofa(&SMALL_HEAD[..length]);
        assert!(head.is_err() || head.is_ok_and(|head| head == whole), "{length} bytes");
    }
}

#[test]
#[ignore = "needs libmysofa1"]
fn the_built_in_head_is_what_the_measurements_give() {
    assert_eq!(Hrtf::load_sofa(KEMAR).unwrap(), Hrtf::default());
}
