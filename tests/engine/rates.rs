use footpace::{Engine, Listener, Timing};

use crate::stage::*;

#[test]
fn the_block_size_changes_no_sample() {
    let play = |block: usize| {
        let (mut engine, mut processor) =
            levels().bank(bank_of([sine(900.0, 0.5)])).voices(8).build().unwrap();
        engine.set_listener(Listener::at([0.0; 3])).unwrap();
        for index in 0..20 {
            let who = step_at(&mut engine, [index as f32 - 8.0, 0.0, 1.0]);
            engine.set_pitch(who, 0.7 + 0.1 * index as f32).unwrap();
            engine.set_occlusion(who, index as f32 / 20.0).unwrap();
        }
        let mut out = vec![[f32::NAN; 2]; 96_000];
        out.chunks_mut(block).for_each(|block| processor.fill(block, RATE));
        out
    };
    let reference = play(128);
    assert!(rms(&reference) > 0.01);
    for block in [1, 2, 85, 127, 129, 4096, 96_000] {
        assert!(play(block) == reference, "{block} frames");
    }
}

#[test]
fn a_take_lasts_as_long_at_any_rate() {
    for rate in [10, 1000, 8000, 22_050, 44_100, 96_000, 768_000] {
        let (mut engine, mut processor) = levels().build().unwrap();
        step_at(&mut engine, [0.0; 3]);
        let mut out = vec![[f32::NAN; 2]; 2 * rate as usize];
        processor.fill(&mut out, rate);
        let area_s =
            out.iter().map(|frame| f64::from(frame[0]) / 0.2).sum::<f64>() / f64::from(rate);
        assert_near(area_s, 1.0, 0.001 + 0.5 / f64::from(rate));
    }
}

#[test]
fn a_pitched_or_resampled_5_khz_sine_is_within_minus_40_db_of_the_ideal() {
    for (pitch, rate, portable) in
        [(1.05, 48_000, false), (0.93, 44_100, false), (1.0, 96_000, true), (1.0, 22_050, false)]
    {
        let builder = levels().bank(bank_of([sine(5000.0, 1.0)])).portable_mixing(portable);
        let (mut engine, mut processor) = builder.build().unwrap();
        let who = step_at(&mut engine, [0.0; 3]);
        engine.set_pitch(who, pitch).unwrap();
        let mut out = vec![[0.0; 2]; rate as usize / 2];
        processor.fill(&mut out, rate);
        for (index, frame) in out.iter().enumerate().skip(20) {
            let ideal = (std::f64::consts::TAU * 5000.0 * f64::from(pitch) * index as f64
                / f64::from(rate))
            .sin();
            assert_near(frame[0] / 0.2, ideal, 0.01);
        }
    }
}

#[test]
fn the_rate_can_change_while_a_step_rings_and_another_waits() {
    let bank = bank_of([vec![1.0; RATE as usize]]);
    let (mut engine, mut processor) =
        Engine::builder().bank(bank).timing(Timing::Immediate).build().unwrap();
    let who = step_at(&mut engine, [0.0; 3]);
    engine.send(who, running(0.4)).unwrap();
    render(&mut processor, 38 * 128);
    let elapsed_s = 38.0 * 128.0 / 48_000.0;

    let mut out = vec![[0.0; 2]; 120_000];
    processor.fill(&mut out, 96_000);
    let time_of = |index: Option<usize>| elapsed_s + index.unwrap() as f64 / 96_000.0;
    assert_near(time_of(out.iter().position(|frame| frame[0] > 0.3)), 0.15, 1e-4);
    assert_near(time_of(out.iter().rposition(|frame| frame[0] > 0.3)), 1.0, 1e-4);
}

#[test]
fn an_empty_buffer_or_a_rate_of_zero_loses_nothing() {
    let (mut engine, mut processor) = levels().build().unwrap();
    step_at(&mut engine, [0.0; 3]);
    let mut out = [[1.0; 2]];
    processor.fill(&mut [], RATE);
    processor.fill(&mut out, 0);
    assert_eq!((out, render(&mut processor, 1)[0]), ([[0.0; 2]], [0.2; 2]));
}
