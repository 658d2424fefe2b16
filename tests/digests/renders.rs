//! Portable renders of the built-in sounds. To hold another on every platform, add it to `RENDERS`.

use std::io::Cursor;

use footpace::bank::Bank;
use footpace::offline::{Capture, CaptureBuilder, SampleFormat};
use footpace::sim::Scenario;
use footpace::{Engine, EngineBuilder, Frame, Listener, Preset, Spatial, Surface, Timing};

/// It is given a builder with portable mixing on.
type Render = fn(EngineBuilder) -> Vec<u8>;

const RENDERS: &[(&str, Render)] = &[
    ("48k", |builder| live(builder, 48_000, circling)),
    ("44.1k", |builder| live(builder, 44_100, circling)),
    ("16k", |builder| live(builder, 16_000, circling)),
    ("22.05k", |builder| live(builder, 22_050, circling)),
    ("no-listener", |builder| live(builder, 48_000, |_, _| {})),
    ("natural", |builder| live(builder.rules(Preset::Natural).rustle_gain(1.0), 48_000, circling)),
    ("stolen", |builder| live(builder.voices(4).timing(Timing::Immediate), 48_000, circling)),
    ("limited", |builder| live(builder.master_gain(40.0), 48_000, circling)),
    ("hooves", |builder| live(builder.bank(Bank::hooves()), 48_000, circling)),
    ("binaural-48k", |builder| live(builder.spatial(Spatial::Binaural), 48_000, circling)),
    ("binaural-44.1k", |builder| live(builder.spatial(Spatial::Binaural), 44_100, circling)),
    ("split-screen", |builder| live(builder.rustle_gain(1.0), 48_000, split_and_switching)),
    ("wav-int16", |builder| captured(builder, "surfaces", Capture::builder())),
    ("wav-float32", |builder| {
        let capture = Capture::builder().format(SampleFormat::Float32).listening_character(0);
        captured(builder, "crowd", capture)
    }),
];

pub fn all() -> impl Iterator<Item = (String, Vec<u8>)> {
    let bank = Bank::builtin();
    RENDERS.iter().map(move |(name, render)| {
        let builder = Engine::builder().bank(bank.clone()).seed(3).portable_mixing(true);
        (format!("render/{name}"), render(builder))
    })
}

fn circling(engine: &mut Engine, tick: u16) {
    let listener = Listener::at([f32::from(tick) / 100.0, 1.7, 0.0]);
    engine.set_listener(listener.yaw_degrees(3.0 * f32::from(tick))).unwrap();
}

fn split_and_switching(engine: &mut Engine, tick: u16) {
    circling(engine, tick);
    let screen = Listener::screen([3.0 - f32::from(tick) / 50.0, 0.0, 2.0], 3.0);
    engine.set_nth_listener(1, screen.up([0.0, 0.0, -1.0])).unwrap();
    engine.set_spatial([Spatial::Stereo, Spatial::Binaural][usize::from(tick / 40 % 2)]).unwrap();
}

/// The samples and events of a crowd with its own pitches and occlusions. `direct` runs every tick.
fn live(builder: EngineBuilder, rate_hz: u32, direct: fn(&mut Engine, u16)) -> Vec<u8> {
    let (mut engine, mut processor) = builder.build().unwrap();
    let crowd: Vec<_> = (0..16).map(|number| (number, engine.add_character().unwrap())).collect();
    engine.set_local(crowd[0].1, true).unwrap();
    for &(number, who) in &crowd {
        engine.set_pitch(who, [1.0, 0.5, 0.8, 1.3, 2.5][usize::from(number % 5)]).unwrap();
        engine.set_occlusion(who, f32::from(number % 3) / 2.0).unwrap();
    }
    let (mut block, mut bytes) = (vec![[0.0; 2]; rate_hz as usize / 60], Vec::new());
    let mut peak = 0.0_f32;
    for tick in 0..150 {
        direct(&mut engine, tick);
        crowd.iter().for_each(|&(number, who)| engine.send(who, frame(number, tick)).unwrap());
        processor.fill(&mut block, rate_hz);
        for sample in block.as_flattened() {
            assert!(sample.is_finite());
            peak = peak.max(sample.abs());
            bytes.extend(sample.to_le_bytes());
        }
        for (_, event) in engine.events() {
            bytes = postcard::to_extend(&event, bytes).unwrap();
        }
    }
    assert!(peak > 0.01, "silence is the same everywhere");
    bytes
}

/// Each runs past the origin on a surface of its own, and jumps, sprints or sneaks by turns.
fn frame(number: u16, tick: u16) -> Frame {
    let (phase, speed) = ((tick + 17 * number) % 150, 4.0 + f32::from(number % 5) / 2.0);
    Frame::new(f64::from(tick) / 60.0 + f64::from(number) / 700.0)
        .position([speed * f32::from(tick) / 60.0 - 6.0, 0.0, f32::from(number) / 2.0 - 4.0])
        .velocity([speed, 0.0, 0.0])
        .surface(Surface::BUILT_IN[usize::from(number)])
        .wetness(f32::from(number % 4) / 3.0)
        .jump(phase == 20)
        .grounded(!(20..45).contains(&phase))
        .sprint((60..100).contains(&phase))
        .walk(phase > 125)
}

fn captured(builder: EngineBuilder, scenario: &str, settings: CaptureBuilder) -> Vec<u8> {
    let (scenario, mut wav) = (Scenario::named(scenario).unwrap(), Cursor::new(Vec::new()));
    let mut capture = settings.start(builder.world(scenario.world()), &mut wav).unwrap();
    scenario.frames().for_each(|(number, frame)| capture.send(number, frame).unwrap());
    assert!(capture.finish().unwrap().stats().played_steps() > 0);
    wav.into_inner()
}
