//! A counting allocator watches the audio thread's calls.

use footpace::bank::{Condition, Layer, Variation};
use footpace::sim::Scenario;
use footpace::{
    Engine, Frame, Hrtf, Listener, Preset, Processor, Rules, Spatial, Timing, Walker, World,
};

use super::stage::*;

#[track_caller]
pub fn assert_no_heap(work: impl FnOnce()) {
    let counts = allocation_counter::measure(work);
    assert_eq!(
        (counts.count_total, counts.count_current),
        (0, 0),
        "(allocations, allocations less frees)"
    );
}

#[test]
fn the_counter_sees_a_lone_free() {
    let boxed = std::hint::black_box(Box::new(1));
    assert_eq!(allocation_counter::measure(|| drop(boxed)).count_current, -1);
}

/// A crowd that overflows the queue, the events and the voices, and keeps changing everything.
pub fn storm(timing: Timing, mut connect: impl FnMut(Processor) -> Box<dyn FnMut(usize)>) {
    let (steps, splash) = ([sine(400.0, 0.3), sine(700.0, 0.2)], [sine(900.0, 0.1)]);
    let new_bank = || {
        let wet = Layer::new("wet", bank_of(&splash)).with_condition(Condition::Wet);
        let bank = bank_of(&steps).with_variation(Variation::default());
        bank.with_layer(wet.with_delay_ms(30.0).unwrap()).unwrap()
    };
    let builder =
        Engine::builder().bank(new_bank()).world(World::SOURCE).timing(timing).rustle_gain(1.0);
    let (mut engine, processor) =
        builder.voices(4).max_characters(64).queue_capacity(60).event_capacity(4).build().unwrap();
    let mut callback = connect(processor);
    let scripts: Vec<Vec<Frame>> = Scenario::all()
        .iter()
        .map(|scenario| scenario.frames().map(|row| row.1).collect())
        .collect();
    let mut crowd: Vec<_> = (0..64).map(|_| engine.add_character().unwrap()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for tick in 0..600 {
        let victim = random.usize(..crowd.len());
        let preset = [Preset::Consistent, Preset::Natural][tick / 96 % 2];
        let rules = Rules::preset(preset).edit().interval_ms(200.0 + tick as f32).build().unwrap();
        let _full_or_not = engine.set_character_bank(crowd[tick % 5], Some(&new_bank()));
        let _full_or_not = (
            engine.set_spatial([Spatial::Stereo, Spatial::Binaural][tick / 70 % 2]),
            engine.set_hrtf(&Hrtf::default()),
            engine.set_nth_listener(
                tick % 4,
                (tick % 3 > 0).then(|| Listener::screen([0.0; 3], 900.0)),
            ),
        );
        let _full_or_not = match tick % 8 {
            0 => engine.set_bank(&new_bank()),
            1 => engine.set_rules(&rules),
            2 => engine.set_character_rules(crowd[victim], Some(&rules)),
            3 => engine.set_listener(Listener::at([tick as f32, 0.0, 0.0])),
            4 => engine.set_pitch(crowd[victim], 0.25 + 3.0 * random.f32()),
            5 => engine.set_occlusion(crowd[victim], random.f32()),
            6 => engine
                .events()
                .last()
                .map_or(Ok(()), |(_, event)| engine.play(crowd[victim], event)),
            _ => {
                engine.remove_character(crowd[victim]);
                engine.add_character().map(|who| crowd[victim] = who)
            }
        };
        for (script, &who) in scripts.iter().cycle().zip(&crowd) {
            let _full_or_not =
                engine.send(who, script[tick % script.len()].wetness((tick / 20 % 2) as f32));
        }
        assert_no_heap(|| callback(tick));
    }
    let stats = engine.stats();
    assert!(
        stats.refused_frames() > 0
            && stats.dropped_events() > 0
            && stats.steals() > 0
            && stats.lost_layers() > 0,
        "{stats:?}"
    );

    engine.set_bank(&new_bank()).unwrap();
    engine.set_rules(&Preset::Legacy.into()).unwrap();
    drop(engine);
    assert_no_heap(|| (600..800).for_each(&mut callback));
}

#[test]
fn the_audio_thread_never_allocates_or_frees() {
    for timing in [Timing::Steady, Timing::Immediate] {
        storm(timing, |mut processor| {
            let mut out = vec![[0.0; 2]; 1500];
            Box::new(move |tick| {
                processor.fill(
                    &mut out[..tick * 37 % 1499 + 1],
                    [48_000, 44_100, 16_000, 192_000][tick / 100 % 4],
                );
                assert!(tick < 799 || processor.is_finished());
            })
        });
    }
}

#[test]
fn an_old_bank_is_freed_on_the_games_thread_once_it_has_rung_out() {
    let (mut engine, mut processor) = levels().build().unwrap();
    step_at(&mut engine, [0.0; 3]);
    engine.set_bank(&bank_of([[1.0]])).unwrap();
    let mut freed_after = |frames| {
        render(&mut processor, frames);
        -allocation_counter::measure(|| engine.events().for_each(drop)).bytes_current
    };
    assert_eq!(freed_after(1000), 0);
    assert!(freed_after(48_000) > 4 * 48_000);
}

#[test]
fn a_crowds_own_rules_are_shared_where_equal_and_freed_when_it_lets_go() {
    let (mut engine, mut processor) = clicks().max_characters(2000).build().unwrap();
    let crowd: Vec<_> = (0..2000).map(|_| engine.add_character().unwrap()).collect();
    let mut copies_made = |kinds: Option<u16>| {
        let counts = allocation_counter::measure(|| {
            for (index, &who) in (0..).zip(&crowd) {
                let own =
                    |kinds| Rules::default().edit().interval_ms(f32::from(index % kinds + 1000));
                let rules = kinds.map(|kinds| own(kinds).build().unwrap());
                engine.set_character_rules(who, rules.as_ref()).unwrap();
            }
            assert_no_heap(|| (0..4).for_each(|_| processor.fill(&mut [[0.0; 2]; 128], RATE)));
            engine.events().for_each(drop);
        });
        counts.count_current
    };
    // The rules, and their table of volumes.
    let each = 2;
    assert_eq!(copies_made(Some(1)), each);
    assert_eq!(copies_made(Some(2000)), 1999 * each);
    assert_eq!(copies_made(None), -2000 * each);
}

#[test]
fn a_send_and_the_rules_allocate_nothing() {
    let (mut engine, _processor) = clicks().queue_capacity(10).build().unwrap();
    let (who, rules, mut walker) =
        (engine.add_character().unwrap(), Rules::default(), Walker::default());
    let mut torso = footpace::TorsoBlend::new(World::METRIC);
    assert_no_heap(|| {
        for frame in (0..100).map(|tick| running(f64::from(tick) / 60.0)) {
            let _full_or_not = engine.send(who, frame);
            std::hint::black_box((
                walker.advance(&rules, &frame),
                walker.clone(),
                torso.advance(&rules, &frame),
            ));
        }
    });
}

#[test]
fn the_natural_rules_allocate_nothing() {
    for (scenario, legs) in Scenario::all().iter().flat_map(|it| [(it, 2), (it, 4)]) {
        let rules = Rules::preset(Preset::Natural).edit().legs(legs).build().unwrap();
        let frames: Vec<_> = scenario.frames().map(|row| row.1.up([0.0, 0.1, 1.0])).collect();
        let mut walker = Walker::new(scenario.world());
        assert_no_heap(|| {
            for frame in &frames {
                std::hint::black_box((walker.advance(&rules, frame), walker.clone()));
            }
        });
    }
}
