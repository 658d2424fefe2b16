//! What holds for any head. `tests/hrtf` compares the built-in one with its measurements.

use footpace::{Axis, Engine, EngineBuilder, Frame, Listener, Processor, Spatial, Timing, World};

use super::stage::*;
use crate::support::largest;

const AHEAD: [f32; 3] = [0.0, 0.0, -1.0];
const BEHIND: [f32; 3] = [0.0, 0.0, 1.0];
const RIGHT: [f32; 3] = [1.0, 0.0, 0.0];
const LEFT: [f32; 3] = [-1.0, 0.0, 0.0];

fn origin() -> Listener {
    Listener::at([0.0; 3])
}

fn playing(take: &[f32], rate: u32) -> EngineBuilder {
    let builder = Engine::builder().bank(bank_at(rate, [take])).timing(Timing::Immediate);
    builder.spatial(Spatial::Binaural).max_characters(8)
}

fn one_step(builder: EngineBuilder, listener: Listener, at: [f32; 3]) -> (Engine, Processor) {
    let (mut engine, processor) = builder.build().unwrap();
    engine.set_listener(listener).unwrap();
    step_at(&mut engine, at);
    (engine, processor)
}

/// The first 10 ms of a click.
fn response(listener: Listener, at: [f32; 3], rate: u32) -> Vec<[f32; 2]> {
    let mut out = vec![[f32::NAN; 2]; rate as usize / 100];
    one_step(playing(&[1.0], rate), listener, at).1.fill(&mut out, rate);
    out
}

fn decibels(ratio: f32) -> f32 {
    20.0 * ratio.log10()
}

fn difference(a: &[[f32; 2]], b: &[[f32; 2]]) -> f32 {
    assert_eq!(a.len(), b.len());
    rms(&a.iter().zip(b).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]).collect::<Vec<_>>())
}

/// One ear's amplitude and phase at a frequency.
fn partial(audio: &[[f32; 2]], ear: usize, hz: f64, rate: u32) -> (f64, f64) {
    let [re, im] = audio.iter().enumerate().fold([0.0; 2], |[re, im], (index, frame)| {
        let angle = std::f64::consts::TAU * hz * index as f64 / f64::from(rate);
        [re + f64::from(frame[ear]) * angle.cos(), im - f64::from(frame[ear]) * angle.sin()]
    });
    (re.hypot(im), im.atan2(re))
}

/// By how much the left ear's signal lags the right's, at the peak of their correlation.
fn left_lag_ms(audio: &[[f32; 2]], rate: u32) -> f64 {
    let at = |lag: isize| -> f32 {
        let left = |index: usize| audio.get(index.wrapping_add_signed(lag)).map_or(0.0, |it| it[0]);
        audio.iter().enumerate().map(|(index, frame)| frame[1] * left(index)).sum()
    };
    let most = rate as isize / 500;
    (-most..=most).max_by(|&a, &b| at(a).total_cmp(&at(b))).unwrap() as f64 * 1e3 / f64::from(rate)
}

#[test]
fn at_the_side_the_far_ear_is_later_and_quieter_at_every_rate() {
    for rate in [16_000, 22_050, 44_100, 48_000, 96_000, 192_000] {
        for (at, near, sign) in [(RIGHT, 1, 1.0), (LEFT, 0, -1.0)] {
            let audio = response(origin(), at, rate);
            assert_near(sign * left_lag_ms(&audio, rate), 0.7, 0.15);
            let [(near_level, near_phase), (far_level, far_phase)] =
                [near, 1 - near].map(|ear| partial(&audio, ear, 500.0, rate));
            let turns = ((near_phase - far_phase) / std::f64::consts::TAU).rem_euclid(1.0);
            assert_near(turns * 2.0, 0.7, 0.15);
            assert!(near_level > 1.3 * far_level);
        }
    }
}

#[test]
fn a_head_sounds_the_same_at_every_rate() {
    let reference = response(origin(), [0.6, 0.3, 0.7], RATE);
    for rate in [16_000, 22_050, 44_100, 88_200, 96_000, 192_000, 384_000] {
        let audio = response(origin(), [0.6, 0.3, 0.7], rate);
        for (ear, hz) in [0, 1].into_iter().flat_map(|ear| [200.0, 1e3, 5e3].map(|hz| (ear, hz))) {
            let ratio = partial(&audio, ear, hz, rate).0 / partial(&reference, ear, hz, RATE).0;
            assert_near(decibels(ratio as f32), 0.0, 0.5);
        }
    }
}

#[test]
fn any_rate_gives_finite_samples() {
    for rate in [1, 7, 100, 8000, 768_000, 5_000_000, u32::MAX] {
        let (_engine, mut processor) = one_step(playing(&[1.0; 64], RATE), origin(), RIGHT);
        let mut out = [[f32::NAN; 2]; 2000];
        processor.fill(&mut out, rate);
        assert!(out.as_flattened().iter().all(|sample| sample.is_finite()), "{rate} Hz");
    }
}

#[test]
fn a_step_comes_under_2_ms_later_than_in_stereo() {
    for at in sphere() {
        let audio = response(origin(), at, RATE);
        let power = |frame: &[f32; 2]| frame[0] * frame[0] + frame[1] * frame[1];
        let peak = (0..audio.len()).max_by(|&a, &b| power(&audio[a]).total_cmp(&power(&audio[b])));
        assert!(peak.unwrap() < 60, "{at:?}: {peak:?}");
        assert_eq!(rms(&audio[96..]), 0.0);
    }
}

/// Every 30° round, at five heights.
fn sphere() -> impl Iterator<Item = [f32; 3]> {
    [-80.0_f32, -30.0, 0.0, 40.0, 85.0].into_iter().flat_map(|height| {
        (0..12).map(move |hour| {
            let ((y, level), (x, z)) =
                (height.to_radians().sin_cos(), (hour as f32 * 30.0).to_radians().sin_cos());
            [x * level, y, z * level]
        })
    })
}

#[test]
fn a_click_is_within_2_db_of_stereo_from_every_direction_and_from_inside_the_head() {
    for at in sphere().chain([[0.0; 3], [0.1, 0.0, 0.2]]) {
        let stereo = one_step(playing(&[1.0], RATE).spatial(Spatial::Stereo), origin(), at);
        let stereo = render(&mut { stereo.1 }, 480);
        assert_near(decibels(rms(&response(origin(), at, RATE)) / rms(&stereo)), 0.0, 2.0);
    }
}

#[test]
#[cfg(feature = "builtin-sounds")]
fn every_built_in_surface_is_within_2_db_of_stereo_from_every_direction() {
    let (bank, mut range_db) = (footpace::bank::Bank::builtin(), [0.0_f32; 2]);
    for (at, &surface) in
        sphere().flat_map(|at| footpace::Surface::BUILT_IN.iter().map(move |it| (at, it)))
    {
        let [stereo, binaural] = [Spatial::Stereo, Spatial::Binaural].map(|spatial| {
            let builder = playing(&[1.0], RATE).bank(bank.clone()).spatial(spatial);
            let (mut engine, mut processor) = builder.build().unwrap();
            engine.set_listener(origin()).unwrap();
            let who = engine.add_character().unwrap();
            engine.send(who, running(0.0).position(at).surface(surface)).unwrap();
            rms(&render(&mut processor, 9600))
        });
        let level_db = decibels(binaural / stereo);
        assert!(level_db.abs() < 2.0, "{surface} at {at:?}: {level_db} dB");
        range_db = [range_db[0].min(level_db), range_db[1].max(level_db)];
    }
    println!("from {:.1} to {:.1} dB", range_db[0], range_db[1]);
}

#[test]
fn the_listeners_whole_orientation_counts_in_every_world() {
    let (right, up, ahead) = (0.48, 0.6, -0.64);
    let expected = response(origin(), [right, up, -ahead], RATE);
    let z_up = World::METRIC.with_up(Axis::Z);
    let (x, y, z) = ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]);
    for (world, listener, at) in [
        (World::METRIC, origin().facing(AHEAD), [right, up, -ahead]),
        (World::METRIC, origin().yaw_degrees(0.0), [ahead, up, right]),
        (World::METRIC.left_handed(), origin().facing(z), [right, up, ahead]),
        (z_up, origin().facing(x), [ahead, -right, up]),
        (z_up.left_handed(), origin().facing(x), [ahead, right, up]),
        // Lying on the right ear, hanging upside down, and looking straight down.
        (World::METRIC, origin().facing(AHEAD).up(x), [up, -right, -ahead]),
        (World::METRIC, origin().facing(AHEAD).up([0.0, -2.0, 0.5]), [-right, -up, -ahead]),
        (World::METRIC, origin().facing([0.0, -1.0, 0.0]).up(AHEAD), [right, -ahead, -up]),
        (World::METRIC, origin().right(x).up(z), [right, ahead, up]),
        (World::METRIC, origin().right(y).up(z), [-ahead, right, up]),
    ] {
        let (_engine, mut processor) = one_step(playing(&[1.0], RATE).world(world), listener, at);
        let error = difference(&render(&mut processor, 480), &expected);
        assert!(error < 1e-4 * rms(&expected), "{world:?} {listener:?}");
    }
    for mirrored in [[-right, up, -ahead], [right, -up, -ahead], [right, up, ahead]] {
        assert!(difference(&response(origin(), mirrored, RATE), &expected) > 0.2 * rms(&expected));
    }
}

#[test]
fn a_local_character_and_one_with_no_position_sound_just_as_in_stereo() {
    let (mut engine, mut processor) = playing(&[1.0], RATE).build().unwrap();
    engine.set_listener(origin()).unwrap();
    let player = step_at(&mut engine, RIGHT);
    engine.set_local(player, true).unwrap();
    let nowhere = engine.add_character().unwrap();
    engine.send(nowhere, Frame::new(0.0).velocity([5.0, 0.0, 0.0])).unwrap();
    let audio = render(&mut processor, 480);
    assert_eq!((audio[0], rms(&audio[1..])), ([0.4; 2], 0.0));
}

/// All but a tone of this frequency, in dB below the whole. A zipper or a click shows here.
fn off_the_tone_db(audio: &[[f32; 2]], hz: f64) -> f32 {
    let twice_cos = 2.0 * (std::f64::consts::TAU * hz / f64::from(RATE)).cos() as f32;
    let notched =
        |it: &[[f32; 2]]| [0, 1].map(|ear| it[0][ear] + it[2][ear] - twice_cos * it[1][ear]);
    let worst = largest(audio.windows(3).flat_map(notched).map(f32::abs));
    decibels(worst / rms(audio))
}

#[test]
fn a_turning_listener_makes_no_zipper_noise() {
    let (mut engine, mut processor) = one_step(playing(&sine(500.0, 2.0), RATE), origin(), RIGHT);
    let mut audio = Vec::new();
    // A whole turn in a second, at 30 poses a second.
    for tick in 0..=30 {
        engine.set_listener(origin().yaw_degrees(90.0 + 12.0 * tick as f32)).unwrap();
        audio.extend(render(&mut processor, 1600));
    }
    let louder_ear = |tick: usize| {
        let [left, right] =
            [0, 1].map(|ear| partial(&audio[1600 * tick..][..1600], ear, 500.0, RATE).0);
        usize::from(right > left)
    };
    assert_eq!([1, 15, 30].map(louder_ear), [1, 0, 1]);
    // A jump at each pose would give -15 dB.
    assert!(
        off_the_tone_db(&audio[200..], 500.0) < -60.0,
        "{}",
        off_the_tone_db(&audio[200..], 500.0)
    );
}

#[test]
fn a_switch_fades_a_ringing_step_across() {
    let builder = |spatial| playing(&sine(300.0, 2.0), RATE).spatial(spatial);
    for [from, to] in [[Spatial::Stereo, Spatial::Binaural], [Spatial::Binaural, Spatial::Stereo]] {
        let (mut engine, mut processor) = one_step(builder(from), origin(), [0.6, 0.0, 0.8]);
        let mut audio = render(&mut processor, 4000);
        engine.set_spatial(to).unwrap();
        audio.extend(render(&mut processor, 44_000));
        assert!(
            off_the_tone_db(&audio[200..], 300.0) < -50.0,
            "{}",
            off_the_tone_db(&audio[200..], 300.0)
        );
        let expected = render(&mut one_step(builder(to), origin(), [0.6, 0.0, 0.8]).1, 48_000);
        assert!(difference(&audio[..4000], &expected[..4000]) > 0.01);
        assert!(difference(&audio[24_000..], &expected[24_000..]) < 1e-6);
    }
}

#[test]
fn the_block_size_changes_no_sample() {
    let rendered = |block: usize, rate: u32| {
        let (mut engine, mut processor) =
            playing(&sine(3000.0, 0.02), RATE).timing(Timing::Immediate).build().unwrap();
        engine.set_listener(origin()).unwrap();
        let mut out = vec![[f32::NAN; 2]; 3000];
        for (piece, at) in out.chunks_mut(333).zip([RIGHT, BEHIND, AHEAD].into_iter().cycle()) {
            if let Ok(who) = engine.add_character() {
                engine.set_occlusion(who, at[2].max(0.0) / 2.0).unwrap();
                engine.send(who, running(0.0).position(at)).unwrap();
            }
            piece.chunks_mut(block).for_each(|block| processor.fill(block, rate));
        }
        out
    };
    for rate in [RATE, 44_100, 22_050] {
        let whole = rendered(333, rate);
        assert!(rms(&whole) > 0.01);
        for block in [1, 7, 64, 128, 200] {
            assert!(rendered(block, rate) == whole, "{block} frames at {rate} Hz");
        }
    }
}

#[test]
fn an_occluded_step_is_muffled_and_keeps_its_side() {
    let heard = |occlusion| {
        let (mut engine, mut processor) = playing(&[1.0], RATE).build().unwrap();
        engine.set_listener(origin()).unwrap();
        let who = step_at(&mut engine, RIGHT);
        engine.set_occlusion(who, occlusion).unwrap();
        render(&mut processor, 960)
    };
    let (open, walled) = (heard(0.0), heard(1.0));
    let kept = |hz| partial(&walled, 1, hz, RATE).0 / partial(&open, 1, hz, RATE).0;
    assert!((0.115..0.13).contains(&kept(100.0)) && kept(5000.0) < 0.004);
    assert_near(left_lag_ms(&walled, RATE), 0.7, 0.15);
}

#[test]
fn the_processor_is_not_finished_until_the_decoder_has_rung_out() {
    let (mut engine, mut processor) = playing(&[1.0], RATE).build().unwrap();
    engine.set_listener(origin()).unwrap();
    // The click then falls on a chunk's last frame.
    render(&mut processor, 127);
    step_at(&mut engine, BEHIND);
    drop(engine);
    let mut audio = Vec::new();
    while !processor.is_finished() && audio.len() < 1000 {
        audio.extend(render(&mut processor, 1));
    }
    let expected = response(origin(), BEHIND, RATE);
    assert!(audio.len() < 480 && difference(&audio[..96], &expected[..96]) < 1e-7);
}
