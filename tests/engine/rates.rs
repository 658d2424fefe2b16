use footpace::bank::Variation;
use footpace::{Engine, Listener, OfflineEngine, Timing};

use super::real_time::assert_no_heap;
use super::stage::*;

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
    for (pitch, rate, portable) in [
        (1.05, 48_000, false),
        (0.93, 44_100, false),
        (1.0, 96_000, true),
        (1.0, 22_050, false),
        (0.97, 16_000, true),
        (1.3, 32_000, false),
    ] {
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

const LOW_RATES: [u32; 5] = [8000, 16_000, 22_050, 32_000, 43_000];

/// A crowd whose steps overlap, in callbacks of this size.
fn crowd_at(rate: u32, take_rate: u32, block: usize) -> Vec<[f32; 2]> {
    let bank = bank_at(take_rate, [sine(900.0, 0.2)]).with_variation(Variation::default());
    let builder = Engine::builder().bank(bank).rustle_gain(1.0).voices(8);
    let mut offline = OfflineEngine::new(builder, rate).unwrap();
    for (number, tick) in (0..12).flat_map(|number| (0..60).map(move |tick| (number, tick))) {
        offline.send(number, running(f64::from(tick) / 60.0), 0.0317 * number as f64).unwrap();
    }
    let mut out = vec![[f32::NAN; 2]; (2 * i64::from(rate) - offline.next_frame()) as usize];
    out.chunks_mut(block).for_each(|block| offline.fill(block));
    assert!(rms(&out) > 0.01 && offline.is_idle());
    out
}

#[test]
fn at_a_low_rate_too_the_block_size_changes_no_sample() {
    for (rate, take_rate) in LOW_RATES.into_iter().zip([48_000, 96_000, 44_100].repeat(2)) {
        let reference = crowd_at(rate, take_rate, 128);
        for block in [1, 85, 4096] {
            assert!(crowd_at(rate, take_rate, block) == reference, "{block} frames at {rate} Hz");
        }
    }
}

#[test]
fn at_a_low_rate_a_step_sounds_at_its_time_and_as_loud() {
    let swell: Vec<_> = sine(100.0, 0.005).iter().map(|sample| sample * sample).collect();
    for rate in LOW_RATES {
        let mut offline = OfflineEngine::new(levels().bank(bank_of([&swell])), rate).unwrap();
        offline.send(0, running(0.0), 60.0125).unwrap();
        let first = offline.next_frame();
        let mut out = vec![[f32::NAN; 2]; (61 * i64::from(rate) - first) as usize];
        offline.fill(&mut out);
        let samples = (first..).zip(&out).map(|(at, frame)| (at as f64, f64::from(frame[0])));
        let area: f64 = samples.clone().map(|(_, sample)| sample).sum();
        let middle: f64 = samples.map(|(at, sample)| at * sample / area).sum();
        assert_near(middle / f64::from(rate), 60.015, 1e-6);
        assert_near(area / f64::from(rate), 0.2 * 0.0025, 1e-6);
    }
}

#[test]
fn a_ringing_step_carries_on_through_any_change_of_rate() {
    let rates = [48_000, 16_000, 24_000, 96_000, 32_000, 44_100, 8000, 22_050, 48_000];
    for (take_rate, frames) in [(44_100, 700), (48_000, 3), (48_000, 700), (96_000, 700)] {
        let tone = sine(50.0 * f64::from(RATE) / f64::from(take_rate), 4.0);
        let (mut engine, mut processor) =
            levels().bank(bank_at(take_rate, [tone])).build().unwrap();
        step_at(&mut engine, [0.0; 3]);
        let mut out = vec![[f32::NAN; 2]; 3 * rates.len() * frames];
        for (block, &rate) in out.chunks_mut(frames).zip(rates.iter().cycle()) {
            assert_no_heap(|| processor.fill(block, rate));
        }
        // At 8 kHz the tone itself moves by 0.008.
        assert!(rms(&out) > 0.01 && largest_jump(&out) < 0.012, "{}", largest_jump(&out));
    }
}

#[test]
fn a_bank_that_comes_later_is_filtered_as_well() {
    let (mut engine, mut processor) = levels().bank(bank_at(16_000, [[1.0]])).build().unwrap();
    let mut out = [[f32::NAN; 2]; 1600];
    step_at(&mut engine, [0.0; 3]);
    processor.fill(&mut out, 16_000);
    assert_eq!(onsets(&out), [(0, 0.2)], "a take at the output's rate is untouched");
    let two_tones = sine(1000.0, 1.0).into_iter().zip(sine(13_000.0, 1.0)).map(|(a, b)| a + b);
    engine.set_bank(&bank_of([two_tones.collect::<Vec<_>>()])).unwrap();
    step_at(&mut engine, [0.0; 3]);
    processor.fill(&mut out, 16_000);
    assert_near(rms(&out[160..]), 0.2 * 0.5_f64.sqrt(), 1e-3);
}
