//! The ring of a room, measured from a click.

use footpace::level::{Geometry, Room};
use footpace::{Engine, EngineBuilder, Event, EventKind, Listener, Processor, SendError, Timing};

use super::stage::*;
use crate::support::house::{built, room_and_hall, shell, standing};
use crate::support::largest;

/// A click with little over 3 kHz, since the highs die sooner and a room's time is that of the middle.
fn thud() -> Vec<f32> {
    (1..32).map(|at| (std::f32::consts::PI * at as f32 / 32.0).sin().powi(2)).collect()
}

fn start(builder: EngineBuilder, take: &[f32], at: [f32; 3]) -> (Engine, Processor) {
    let builder = builder.bank(bank_of([take])).timing(Timing::Immediate).limiter(false);
    let (mut engine, processor) = builder.build().unwrap();
    let who = engine.add_character().unwrap();
    engine.play(who, Event::new(0.0, EventKind::Step).with_position(at)).unwrap();
    (engine, processor)
}

/// Four seconds of the left side, from when the click is over.
fn ring(processor: &mut Processor, rate: u32) -> Vec<f32> {
    let mut out = vec![[0.0; 2]; 4 * rate as usize];
    processor.fill(&mut out, rate);
    out[rate as usize / 200..].iter().map(|frame| frame[0]).collect()
}

fn energy(samples: &[f32]) -> f64 {
    samples.iter().map(|&sample| f64::from(sample).powi(2)).sum()
}

/// Twice the time in which the energy that is left falls from −5 to −35 dB.
fn reverb_s(ring: &[f32], rate: u32) -> f64 {
    let whole = energy(ring);
    let when = |share: f64| {
        let mut left = whole;
        ring.iter().position(|&sample| {
            left -= f64::from(sample).powi(2);
            left < share * whole
        })
    };
    2.0 * (when(10_f64.powf(-3.5)).unwrap() - when(10_f64.powf(-0.5)).unwrap()) as f64
        / f64::from(rate)
}

#[test]
fn a_room_set_by_hand_rings_as_long_and_as_loud_as_it_says_at_any_rate() {
    for (length_s, rate) in
        [(0.3, RATE), (1.0, RATE), (3.0, RATE), (1.0, 16_000), (1.0, 44_100), (1.0, 192_000)]
    {
        let (_, mut processor) =
            start(Engine::builder().room(Room::new(length_s, 0.5)), &thud(), [0.0; 3]);
        let ring = ring(&mut processor, rate);
        assert_near(reverb_s(&ring, rate) / f64::from(length_s), 1.0, 0.1);
        let share = energy(&ring) / energy(&thud()) * f64::from(RATE) / f64::from(rate);
        assert_near(10.0 * share.log10(), -6.0, 1.5);
    }
}

#[test]
fn a_levels_rooms_ring_for_eyrings_time() {
    for size @ [x, y, z] in
        [[5.0, 2.5, 5.0], [6.0, 3.0, 4.0], [12.0, 3.0, 25.0], [20.0, 8.0, 15.0], [25.0; 3]]
    {
        let builder = Engine::builder().level(built(&shell([[0.0; 2], [x, z]], y, None)));
        let (mut engine, mut processor) = start(builder, &thud(), [1.0, 0.0, 2.0]);
        engine.set_listener(Listener::at([4.0, 1.6, 3.0])).unwrap();
        let ratio = reverb_s(&ring(&mut processor, RATE), RATE)
            / f64::from(Room::of_size_m(size).reverb_s());
        println!("{size:?} rings for {ratio} of Eyring's time");
        assert_near(ratio, 1.0, 0.2);
    }
}

#[test]
fn a_step_in_the_hall_next_door_brings_the_halls_ring() {
    let level = built(&room_and_hall());
    let [own, halls] = [-3.0, 5.0].map(|x| {
        let (mut engine, mut processor) =
            start(Engine::builder().level(level.clone()), &thud(), [x, 0.0, -3.0]);
        engine.set_listener(Listener::at([-3.0, 1.6, 4.0])).unwrap();
        reverb_s(&ring(&mut processor, RATE), RATE)
    });
    assert!(own < 0.7 && halls > 1.3, "{own} and {halls}");
}

#[test]
fn a_click_does_not_flutter() {
    let (_, mut processor) = start(Engine::builder().room(Room::new(1.0, 1.0)), &[1.0], [0.0; 3]);
    let ring = ring(&mut processor, RATE);
    // Abel and Huang's echo density: in noise, 31.7% of the samples lie over the deviation.
    for window in ring[2400..24_000].chunks(960) {
        let deviation = (energy(window) / window.len() as f64).sqrt() as f32;
        let share = window.iter().filter(|sample| sample.abs() > deviation).count() as f32
            / window.len() as f32;
        assert_near(share / 0.317, 1.0, 0.2);
    }
    let likeness = |lag: usize| {
        ring.iter().zip(&ring[lag..24_000]).map(|(a, b)| f64::from(a * b)).sum::<f64>()
    };
    assert!(largest((48..4800).map(|lag| likeness(lag).abs())) < 0.15 * likeness(0), "an echo");
    let levels_db: Vec<_> =
        ring[2400..24_000].chunks(480).map(|window| 10.0 * energy(window).log10()).collect();
    assert!(largest(levels_db.array_windows().map(|[a, b]| (a - b).abs())) < 3.0, "{levels_db:?}");
}

#[test]
fn open_ground_keeps_every_byte() {
    let mut ground = Geometry::new();
    ground.add_block(standing([[-99.0; 2], [99.0; 2]], -1.0, 0.0), None);
    let [plain, outdoors, by_hand] = [
        Engine::builder(),
        Engine::builder().level(built(&ground)),
        Engine::builder().room(Room::OPEN),
    ]
    .map(|builder| {
        let (mut engine, mut processor) = start(builder, &sine(500.0, 0.1), [3.0, 0.0, 4.0]);
        engine.set_listener(Listener::at([0.0, 1.6, 0.0])).unwrap();
        render(&mut processor, 9600)
    });
    assert!(rms(&plain) > 0.01 && plain == outdoors && plain == by_hand);
}

#[test]
fn the_ring_is_the_same_in_any_blocks_and_comes_to_an_end() {
    let [whole, pieces] = [96_000, 37].map(|block| {
        let (engine, mut processor) =
            start(Engine::builder().room(Room::new(0.8, 1.0)), &thud(), [0.0; 3]);
        let mut out = vec![[0.0; 2]; 96_000];
        drop(engine);
        out.chunks_mut(block).for_each(|block| processor.fill(block, RATE));
        assert!(processor.is_finished());
        out
    });
    assert!(whole == pieces && whole[24_000] != [0.0; 2]);
}

#[test]
fn a_room_that_cannot_be_is_refused() {
    let (mut engine, _processor) = clicks().build().unwrap();
    assert_eq!(
        engine.set_room(Room::new(f32::NAN, 1.0)),
        Err(SendError::OutOfRange("the room's reverb time"))
    );
    assert_eq!(
        engine.set_room(Room::new(1.0, -1.0)),
        Err(SendError::OutOfRange("the room's gain"))
    );
    let error = clicks().room(Room::of_size_m([0.0; 3])).build().unwrap_err();
    assert!(error.to_string().contains("reverb time"), "{error}");
}
