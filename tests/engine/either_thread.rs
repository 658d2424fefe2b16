//! The same calls wherever the rules run, with a device or without.

use footpace::bank::{Condition, Layer, Variation};
use footpace::sim::Scenario;
use footpace::{
    Engine, Foot, Frame, Listener, Preset, Rules, SendError, Surface, Surroundings, Thread, Walker,
};

use super::live::{Live, ticks};
use super::stage::*;

const THREADS: [Thread; 2] = [Thread::Audio, Thread::Game];

#[test]
fn both_threads_give_the_same_events_noise_and_samples() {
    for name in ["restart", "crouch-walk", "run"] {
        let scenario = Scenario::named(name).unwrap();
        let [on_audio, on_game] = THREADS.map(|thread| {
            let wet = Layer::new("wet", bank_of([sine(900.0, 0.1)])).with_condition(Condition::Wet);
            let bank =
                bank_of([sine(300.0, 0.2), sine(500.0, 0.1)]).with_variation(Variation::default());
            let builder = Engine::builder().bank(bank.with_layer(wet).unwrap()).rustle_gain(1.0);
            let (mut engine, mut processor) =
                builder.world(scenario.world()).decide_on(thread).build().unwrap();
            let crowd = [(); 3].map(|()| engine.add_character().unwrap());
            engine.set_local(crowd[0], true).unwrap();
            engine.set_character_rules(crowd[1], Some(&Preset::Natural.into())).unwrap();
            engine.set_listener(Listener::at([1.0, 2.0, 0.0])).unwrap();
            let (mut events, mut noise, mut audio) = (vec![], vec![], vec![]);
            for (tick, (_, frame)) in scenario.frames().enumerate().take(400) {
                match tick {
                    150 => engine.set_rules(&Preset::Legacy.into()).unwrap(),
                    250 => engine.restart_character(crowd[2]).unwrap(),
                    _ => {}
                }
                crowd.iter().for_each(|&who| {
                    engine.send(who, frame.wetness((tick / 100 % 2) as f32)).unwrap()
                });
                audio.extend(render(&mut processor, 640));
                events.extend(engine.events().map(|(who, event)| (who.number(), event)));
                noise.push(crowd.map(|who| engine.is_making_noise(who)));
            }
            (events, noise, audio)
        });
        assert!(on_audio.0.len() > 5 && on_audio == on_game, "{name}");
    }
}

#[test]
fn on_the_games_thread_events_come_at_once_with_no_processor_at_all() {
    for keeps_the_processor in [true, false] {
        let (mut engine, processor) =
            clicks().decide_on(Thread::Game).max_characters(1).build().unwrap();
        let _processor = keeps_the_processor.then_some(processor);
        let (who, rules, mut walker) =
            (engine.add_character().unwrap(), Rules::preset(Preset::Natural), Walker::default());
        for now in ticks(0.0..60.0) {
            engine.set_rules(&rules).unwrap();
            engine.send(who, running(now)).unwrap();
            assert!(
                engine.events().map(|it| it.1).eq(walker.advance(&rules, &running(now)).events())
            );
            assert_eq!(engine.is_making_noise(who), walker.is_making_noise());
        }
        assert!(engine.stats().skipped_steps() > 100);
    }
}

#[test]
fn a_crowd_outlives_a_minute_without_its_device_and_loses_no_event_or_setting() {
    for (thread, characters, frames_per_s) in
        [(Thread::Audio, 100, 60), (Thread::Game, 100, 60), (Thread::Audio, 7, 240)]
    {
        let builder = clicks()
            .limiter(false)
            .decide_on(thread)
            .max_characters(if characters < 100 { 8 } else { 1024 });
        let mut live = Live::on(builder, (RATE, 512));
        let crowd: Vec<_> = (0..characters).map(|_| live.engine.add_character().unwrap()).collect();
        let mut events = 0;
        for tick in 0..64 * frames_per_s {
            let now = f64::from(tick) / f64::from(frames_per_s);
            events += live.engine.events().count();
            live.wait_until_with_events_left(now);
            live.stop_device(if now == 1.0 { 60.0 } else { 0.0 });
            if (1.0..30.0).contains(&now) {
                live.engine.set_others_gain(now as f32 / 10.0).unwrap();
                live.engine.set_gain(crowd[0], 0.0).unwrap();
            } else if now == 30.0 {
                live.engine.set_others_gain(0.01).unwrap();
            }
            crowd.iter().for_each(|&who| live.engine.send(who, running(now)).unwrap());
        }
        live.wait_until_with_events_left(65.0);
        let stats = live.engine.stats();
        assert_eq!(
            (events + live.engine.events().count(), stats.refused_frames()),
            (160 * characters, 0)
        );
        assert_eq!(
            stats.played_steps() + stats.skipped_steps() + stats.inaudible_steps(),
            160 * characters as u64
        );
        let after: Vec<_> = live.sounds.iter().filter(|sound| sound.0 > 2.0).collect();
        assert!(after.len() >= 7 && after[0].0 > 61.2, "{thread:?}: {after:?}");
        assert_near(
            after.iter().map(|sound| sound.1[0]).sum::<f32>(),
            7.0 * 0.002 * (characters - 1) as f64,
            1e-3,
        );
    }
}

#[test]
fn a_processor_that_never_played_is_still_named() {
    let (mut engine, _processor) = clicks().max_characters(1).build().unwrap();
    let who = engine.add_character().unwrap();
    assert_eq!(
        ticks(0.0..60.0).try_for_each(|now| engine.send(who, running(now))),
        Err(SendError::Full)
    );
}

#[test]
fn the_latest_of_each_setting_arrives_through_a_full_queue_with_no_further_call() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut engine, mut processor) =
            levels().limiter(false).queue_capacity(3).max_characters(1).build().unwrap();
        let (mut who, mut gains) = (engine.add_character().unwrap(), [1.0; 2]);
        for _ in 0..random.usize(..3000) {
            let gain = random.f32();
            match random.u16(..1000) {
                0 => drop(render(&mut processor, 1)),
                1 | 2 => {
                    engine.remove_character(who);
                    (who, gains[0]) = (engine.add_character().unwrap(), 1.0);
                }
                3..300 => engine.set_gain(who, gain).map(|()| gains[0] = gain).unwrap(),
                _ => engine.set_others_gain(gain).map(|()| gains[1] = gain).unwrap(),
            }
        }
        super::real_time::assert_no_heap(|| {
            (0..8).for_each(|_| processor.fill(&mut [[0.0; 2]; 128], RATE))
        });
        engine.send(who, running(0.0)).unwrap();
        assert_near(render(&mut processor, 1)[0][0], f64::from(0.2 * gains[0] * gains[1]), 1e-6);
    }
}

#[test]
fn a_thousand_characters_at_240_frames_a_second_fit_in_long_blocks() {
    for (thread, block) in THREADS.into_iter().zip([2048, 4096]).chain([(Thread::Audio, 4096)]) {
        let mut live = Live::on(Engine::builder().decide_on(thread), (44_100, block));
        let crowd: Vec<_> = (0..1000).map(|_| live.engine.add_character().unwrap()).collect();
        for now in (0..240).map(|tick| f64::from(tick) / 240.0) {
            live.wait_until(now);
            crowd.iter().for_each(|&who| live.engine.send(who, running(now)).unwrap());
        }
        live.wait_until(1.5);
        let stats = live.engine.stats();
        assert_eq!(
            (stats.played_steps() + stats.steals(), stats.skipped_steps(), stats.dropped_events()),
            (3000, 0, 0)
        );
    }
}

#[test]
fn a_lone_plant_is_a_noise_for_the_gap() {
    for thread in THREADS {
        let mut live = Live::new(clicks().rules(Preset::Natural).decide_on(thread), 256);
        live.engine.send(live.player, Frame::new(0.0).plant(Foot::Left)).unwrap();
        let noise = [0.01, 0.07, 0.1, 60.0].map(|wall_s| {
            live.wait_until(wall_s);
            live.engine.is_making_noise(live.player)
        });
        assert_eq!(noise, [true, true, false, false]);
    }
    let (mut engine, _) = clicks().rules(Preset::Natural).decide_on(Thread::Game).build().unwrap();
    let [planter, other] = [(); 2].map(|()| engine.add_character().unwrap());
    engine.send(planter, Frame::new(5.0).plant(Foot::Left)).unwrap();
    let noise = [5.08, 5.09].map(|time_s| {
        engine.send(other, standing(time_s)).map(|()| engine.is_making_noise(planter))
    });
    assert_eq!(noise, [Ok(true), Ok(false)], "with no device");
}

#[test]
fn a_played_event_has_the_layers_of_its_surroundings() {
    let wet = Layer::new("wet", bank_of([[0.5]])).with_condition(Condition::Wet);
    let mut solo = Solo::new(bank_of([[1.0]]).with_layer(wet).unwrap());
    solo.engine.set_surroundings(solo.who, Surroundings::default().wetness(0.5)).unwrap();
    let bad = Surroundings::default().second_surface(Surface::SAND, 2.0);
    assert!(
        solo.engine
            .set_surroundings(solo.who, bad)
            .unwrap_err()
            .to_string()
            .contains("second_weight")
    );
    solo.engine.play(solo.who, footpace::Event::new(0.0, footpace::EventKind::Step)).unwrap();
    assert_eq!(onsets(&render(&mut solo.processor, 128)), [(0, 1.25)]);
}

#[test]
fn a_played_event_is_heard_as_far_as_its_own_body_would_be() {
    let natural = Rules::preset(Preset::Natural);
    let small = natural.edit().leg_length_m(0.3).build().unwrap();
    let frame =
        |now| Frame::new(now).velocity([2.0, 0.0, 0.0]).position([2.0 * now as f32, 0.0, 1.5]);
    let [own, other] = [&small, &natural].map(|rules| {
        let mut live = Live::new(clicks().rules(rules.clone()), 128);
        live.engine.set_listener(Listener::at([0.0; 3])).unwrap();
        ticks(0.0..0.6).for_each(|now| live.play(&small, frame(now)));
        live.wait_until(0.5);
        live.sounds[0].1[0]
    });
    assert_near(other / own, 1.0, 1e-5);
}

#[test]
fn an_old_bank_is_freed_with_no_call_for_events() {
    let (mut engine, mut processor) = levels().build().unwrap();
    let who = engine.add_character().unwrap();
    engine.set_bank(&bank_of([[1.0]])).unwrap();
    render(&mut processor, 128);
    let heap = allocation_counter::measure(|| engine.send(who, standing(0.0)).unwrap());
    assert!(-heap.bytes_current > 4 * 48_000);
}
