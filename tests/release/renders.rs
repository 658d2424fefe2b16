//! Hashes of audio, for each of the mixer's kernels. See `hashes` for when they may move.
//!
//! valgrind hides AVX-512, so a machine that has it can still give the hashes for AVX2.

use std::io::Cursor;

use footpace::bank::{Bank, TakeLabel};
use footpace::offline::{Capture, CaptureBuilder, SampleFormat};
use footpace::{Engine, EngineBuilder, EventKind, Foot, Frame, Gait, Listener};
use footpace::{Rules, Surface, Timing, Walker};
use kira::Tween;
use kira::track::TrackBuilder;

use crate::support::{hash, kira_backend};

/// Fading noise, with labels that make every kind of fallback play.
fn bank(seed: u64) -> Bank {
    let (wood, dirt) = (TakeLabel::new(Surface::WOOD), TakeLabel::new(Surface::DIRT));
    let takes = [
        (wood, 48_000),
        (wood, 48_000),
        (wood, 44_100),
        (wood.with_gait(Gait::Sprint), 48_000),
        (wood.with_kind(EventKind::Landing), 48_000),
        (dirt.with_foot(Foot::Left), 22_050),
        (dirt.with_foot(Foot::Right), 48_000),
        (dirt.with_kind(EventKind::Jump), 96_000),
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    let builder = takes.into_iter().fold(Bank::builder(), |builder, (label, rate_hz)| {
        let length = random.u16(4000..12_000);
        let noise = |left| f32::from(random.i16(..)) / 32_768.0 * f32::from(left) / 12_000.0;
        builder.samples(label, &(0..length).rev().map(noise).collect::<Vec<_>>(), rate_hz)
    });
    builder.parent(Surface::MUD, Surface::DIRT).build().unwrap()
}

/// Each runs past the origin in a lane of its own, and jumps, sprints or sneaks by turns.
fn frame(character: u16, tick: u16) -> Frame {
    let (phase, lane) = ((tick + 17 * character) % 150, f32::from(character) / 3.0 - 2.0);
    let speed = 4.0 + f32::from(character % 5) / 2.0;
    Frame::new(f64::from(tick) / 60.0 + f64::from(character) / 700.0)
        .position([speed * f32::from(tick) / 60.0 - 6.0, 0.0, lane])
        .velocity([speed, 0.0, 0.0])
        .yaw_degrees(f32::from(tick))
        .surface([Surface::WOOD, Surface::MUD, Surface::SNOW][usize::from(character % 3)])
        .jump(phase == 20)
        .grounded(!(20..45).contains(&phase))
        .sprint((60..100).contains(&phase))
        .walk(phase > 125)
}

fn captured(settings: CaptureBuilder, engine: EngineBuilder, characters: u16) -> String {
    let mut wav = Cursor::new(Vec::new());
    let mut capture = settings.start(engine, &mut wav).unwrap();
    // The level restarts once.
    for tick in (0..150).chain(0..40) {
        for character in 0..characters {
            capture.send(character.into(), frame(character, tick)).unwrap();
        }
    }
    assert!(capture.finish().unwrap().stats().played_steps() >= characters.into());
    hash(wav.into_inner())
}

/// A game that uses every control, with one callback of about 800 frames for each tick.
fn played(mut engine: Engine, mut callback: impl FnMut(u16, &mut [[f32; 2]])) -> String {
    let crowd: Vec<_> = (0..12).map(|_| engine.add_character().unwrap()).collect();
    let (rules, mut remote) = (Rules::default(), Walker::default());
    let mut audio = Vec::new();
    for tick in 0..240 {
        let someone = crowd[usize::from(tick / 8 % 12)];
        match tick {
            0 => engine.set_local(crowd[1], true),
            60 => engine.set_others_gain(6.0),
            90 => engine.set_bank(&bank(2)),
            120 => engine.set_local_gain(0.5),
            200 => engine.set_time_scale(0.9),
            _ if tick % 8 == 1 => engine.set_occlusion(someone, f32::from(tick % 3) / 2.0),
            _ if tick % 8 == 2 => engine.set_pitch(someone, 0.5 + f32::from(tick % 5) / 2.0),
            _ if tick % 8 == 3 => engine.set_gain(someone, f32::from(tick % 7) / 4.0),
            _ => engine.set_listener(Listener::at([0.0, 1.0, 0.0]).yaw_degrees(f32::from(tick))),
        }
        .unwrap();
        for event in remote.advance(&rules, &frame(0, tick)).events() {
            engine.play(crowd[0], event).unwrap();
        }
        for (character, &who) in (0..).zip(&crowd).skip(1) {
            engine.send(who, frame(character, tick)).unwrap();
        }
        let mut block = vec![[f32::NAN; 2]; 795 + usize::from(tick % 11)];
        callback(tick, &mut block);
        audio.extend(block.into_iter().flatten().flat_map(f32::to_le_bytes));
    }
    assert!(engine.stats().played_steps() > 40);
    hash(audio)
}

fn filled(builder: EngineBuilder, rates_hz: [u32; 2]) -> String {
    let (engine, mut processor) = builder.build().unwrap();
    played(engine, |tick, block| processor.fill(block, rates_hz[usize::from(tick / 130)]))
}

fn through_kira(builder: EngineBuilder) -> String {
    let (engine, processor) = builder.build().unwrap();
    let (mut manager, mut renderer) = kira_backend::start(48_000);
    let mut track = manager.add_sub_track(TrackBuilder::new()).unwrap();
    track.play(processor).unwrap();
    played(engine, |tick, block| {
        match tick {
            100 => track.pause(Tween::default()),
            130 => track.resume(Tween::default()),
            _ => {}
        }
        kira_backend::render(&mut renderer, block);
    })
}

fn renders(portable: bool) -> [String; 7] {
    let engine = || Engine::builder().bank(bank(1)).seed(3).portable_mixing(portable);
    let floats = Capture::builder().format(SampleFormat::Float32);
    [
        captured(Capture::builder(), engine(), 1),
        captured(floats.listening_character(2), engine().voices(6).rustle_gain(1.0), 24),
        captured(floats.sample_rate_hz(44_100).listener(Listener::at([0.0; 3])), engine(), 6),
        captured(floats.sample_rate_hz(16_000).from_s(1.0), engine().limiter(false), 3),
        filled(engine().rustle_gain(2.0), [48_000, 48_000]),
        filled(engine().timing(Timing::Immediate).voices(4), [48_000, 44_100]),
        through_kira(engine().rustle_gain(1.0)),
    ]
}

#[test]
fn portable() {
    assert_eq!(
        renders(true),
        [
            "b07d2dac413e552e",
            "34be0712a4fefcd3",
            "894f673eabb87461",
            "f55e1bbfb4bff69a",
            "6dcf2f9c7263899a",
            "9dc1eacbbe1e8be4",
            "262af029430203fa"
        ]
    );
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_fastest_kernel_of_this_processor() {
    let level = fearless_simd::Level::new();
    let expected = if level.as_avx512().is_some() {
        [
            "ae12b4ec1f7a9ca2",
            "016e34534e270486",
            "1027341e5cdde214",
            "ccafb26eb3b50f42",
            "bb2467f5fb4a5ae1",
            "959aeae5eea25f22",
            "f78d229fa5dd678c",
        ]
    } else if level.as_avx2().is_some() {
        [
            "b16fec389462f8be",
            "2be1ac604a7c265e",
            "5e6820a227110f52",
            "b0a2e36e3c63c112",
            "7e9265ccde692c42",
            "ac13a5fc99e453ac",
            "d1612aea97e22788",
        ]
    } else {
        return assert_eq!(renders(false), renders(true));
    };
    assert_eq!(renders(false), expected);
}
