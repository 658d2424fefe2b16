use footpace::{
    BuildError, Engine, Frame, InvalidFrame, Listener, Preset, Processor, Rules, SendError,
    Surface, Timing, Walker,
};

use super::stage::*;

#[test]
fn the_handle_can_be_an_ecs_resource_and_the_processor_can_change_threads() {
    fn shareable(_: &(impl Send + Sync + 'static)) {}
    let (mut engine, mut processor): (Engine, Processor) = clicks().build().unwrap();
    shareable(&engine);
    step_at(&mut engine, [0.0; 3]);
    let audio = std::thread::spawn(move || render(&mut processor, 2048)).join().unwrap();
    assert_eq!(onsets(&audio).len(), 1);
}

#[test]
fn a_full_queue_refuses_and_counts_and_then_recovers() {
    let (mut engine, mut processor) = clicks().queue_capacity(2).build().unwrap();
    let who = engine.add_character().unwrap();
    let results = [0.0, 0.1, 0.2].map(|time| engine.send(who, running(time)));
    assert_eq!(results, [Ok(()), Ok(()), Err(SendError::Full)]);
    assert_eq!(engine.stats().refused_frames(), 1);
    render(&mut processor, 128);
    assert_eq!(engine.send(who, running(0.2)), Ok(()));
}

#[test]
fn a_removal_on_a_full_queue_is_not_lost() {
    let (mut engine, mut processor) = clicks().queue_capacity(2).max_characters(1).build().unwrap();
    let old = step_at(&mut engine, [0.0; 3]);
    engine.set_gain(old, 0.5).unwrap();
    assert_eq!(engine.add_character(), Err(SendError::TooManyCharacters));
    assert!(engine.remove_character(old));
    assert!(!engine.remove_character(old));
    assert_eq!(engine.send(old, running(0.1)), Err(SendError::UnknownCharacter));
    assert_eq!(onsets(&render(&mut processor, 2048))[0].1, 0.1);

    // The same slot and the same time, yet a fresh character at its own gain.
    let new = step_at(&mut engine, [0.0; 3]);
    assert_eq!(onsets(&render(&mut processor, 2048))[0].1, 0.2);
    let events: Vec<_> = engine.events().map(|(who, event)| (who, event.foot().name())).collect();
    assert_eq!(events, [(old, "right"), (new, "right")]);
}

#[test]
fn a_character_replaced_within_one_callback_is_still_heard() {
    let (mut engine, mut processor) = levels().max_characters(1).build().unwrap();
    let old = step_at(&mut engine, [0.0; 3]);
    engine.remove_character(old);
    step_at(&mut engine, [0.0; 3]);
    assert_eq!(render(&mut processor, 1), [[0.4; 2]]);
}

#[test]
fn events_that_the_game_does_not_collect_are_counted_and_still_sound() {
    let (mut engine, mut processor) = levels().event_capacity(2).limiter(false).build().unwrap();
    (0..5).for_each(|_| _ = step_at(&mut engine, [0.0; 3]));
    assert_near(render(&mut processor, 1)[0][0], 1.0, 1e-6);
    assert_eq!((engine.events().count(), engine.stats().dropped_events()), (2, 3));
}

#[test]
fn a_burst_is_spread_over_a_tick_and_the_work_in_one_callback_is_capped() {
    let batches = |characters: usize| {
        let (mut engine, mut processor) = clicks().max_characters(characters).build().unwrap();
        (0..characters).for_each(|_| _ = step_at(&mut engine, [0.0; 3]));
        let batch = || {
            render(&mut processor, 128);
            Some(engine.events().count()).filter(|&count| count > 0)
        };
        std::iter::from_fn(batch).collect::<Vec<_>>()
    };
    assert_eq!(batches(1600), [1600]);
    assert_eq!(batches(4000), [1600, 1600, 800]);
    assert_eq!(batches(10_000), [1667, 1667, 1667, 1667, 1667, 1665]);
    assert_eq!(batches(28_000), [4000; 7]);
}

#[test]
fn no_step_of_ten_thousand_characters_is_late() {
    for (preset, stagger_ms) in
        [(Preset::Consistent, 0.0), (Preset::Consistent, 400.0), (Preset::Natural, 400.0)]
    {
        let rules = Rules::preset(preset).edit().stagger_ms(stagger_ms).build().unwrap();
        let (mut engine, mut processor) =
            clicks().rules(rules).max_characters(10_000).build().unwrap();
        let crowd: Vec<_> = (0..10_000).map(|_| engine.add_character().unwrap()).collect();
        let (mut blocks, mut events) = (0, 0);
        for tick in 0..90 {
            let frame = running(f64::from(tick) / 60.0).surface(Surface::WOOD);
            crowd.iter().for_each(|&who| engine.send(who, frame).unwrap());
            while blocks * 128 < (tick + 1) * 800 {
                render(&mut processor, 128);
                blocks += 1;
            }
            events += engine.events().count();
        }
        let stats = engine.stats();
        assert!(
            events > 30_000 && stats.late_steps() + stats.skipped_steps() == 0,
            "{preset}: {events} {stats:?}"
        );
    }
}

#[test]
fn callbacks_are_counted_and_timed() {
    let (engine, mut processor) = clicks().build().unwrap();
    render(&mut processor, 256);
    let stats = engine.stats();
    assert_eq!(stats.callbacks(), 2);
    assert!(stats.worst_callback() >= stats.mean_callback() && !stats.mean_callback().is_zero());
}

#[test]
fn bad_values_are_refused_by_name() {
    let (mut engine, _processor) = clicks().build().unwrap();
    let who = engine.add_character().unwrap();
    assert_eq!(engine.send(who, Frame::new(0.0)), Err(InvalidFrame::NoMotion.into()));
    assert_eq!(engine.send(who, running(f64::NAN)), Err(InvalidFrame::NotFinite("time").into()));
    assert_eq!(engine.stats().refused_frames(), 2);
    assert_eq!(engine.set_gain(who, f32::INFINITY), Err(SendError::OutOfRange("gain")));
    assert_eq!(engine.set_pitch(who, 0.0), Err(SendError::OutOfRange("pitch")));
    assert_eq!(engine.set_occlusion(who, f32::NAN), Err(SendError::OutOfRange("occlusion")));
    assert_eq!(
        engine.set_listener(Listener::at([f32::NAN; 3])),
        Err(SendError::OutOfRange("the listener"))
    );
    assert!(
        matches!(clicks().voices(0).build(), Err(BuildError::Setting(bad)) if bad.setting() == "voices")
    );
}

#[test]
fn each_side_learns_that_the_other_is_gone() {
    let (mut engine, processor) = clicks().build().unwrap();
    let who = engine.add_character().unwrap();
    drop(processor);
    assert_eq!(engine.send(who, running(0.0)), Err(SendError::Closed));

    let (mut engine, mut processor) = levels().build().unwrap();
    step_at(&mut engine, [0.0; 3]);
    drop(engine);
    assert!(!processor.is_finished());
    assert_eq!(onsets(&render(&mut processor, 49_000)).len(), 48_000);
    assert!(processor.is_finished());
}

#[test]
fn characters_can_have_different_rules_and_the_rules_can_be_swapped() {
    let (mut engine, mut processor) = clicks().build().unwrap();
    let [plain, legacy] = [(); 2].map(|()| engine.add_character().unwrap());
    engine.set_character_rules(legacy, Some(&Preset::Legacy.into())).unwrap();
    let mut crouch_walk = |engine: &mut Engine, time| {
        for who in [plain, legacy] {
            engine.send(who, Frame::new(time).velocity([3.75, 0.0, 0.0]).crouch(true)).unwrap();
        }
        render(&mut processor, 128);
        engine.events().map(|(who, _)| who).collect::<Vec<_>>()
    };
    assert_eq!(crouch_walk(&mut engine, 0.0), [legacy]);
    assert_eq!([plain, legacy].map(|who| engine.is_making_noise(who)), [false, true]);

    engine.set_rules(&Rules::preset(Preset::Classic)).unwrap();
    assert_eq!(crouch_walk(&mut engine, 0.5), [plain, legacy]);
    engine.remove_character(legacy);
    assert_eq!([plain, legacy].map(|who| engine.is_making_noise(who)), [true, false]);
}

#[test]
fn surfaces_arrive_as_sent_through_ignored_and_refused_frames() {
    let (mut engine, mut processor) = clicks().queue_capacity(3).build().unwrap();
    let (who, rules, mut walker) =
        (engine.add_character().unwrap(), Rules::default(), Walker::default());
    let (mut random, mut expected, mut got) = (fastrand::Rng::with_seed(2), Vec::new(), Vec::new());
    for tick in 0..3000 {
        let surface =
            [None, None, Some(Surface::CONCRETE), Some(Surface::WOOD), Some(Surface::VENT)]
                [random.usize(..5)];
        let frame = running(0.2 * f64::from(tick) - 0.6 * random.f64()).surface(surface);
        match engine.send(who, frame) {
            Ok(()) => expected.extend(walker.advance(&rules, &frame).events()),
            Err(_) => drop(render(&mut processor, 1)),
        }
        got.extend(engine.events().map(|(_, event)| event));
    }
    render(&mut processor, 1);
    got.extend(engine.events().map(|(_, event)| event));
    assert!(expected.len() > 500 && got == expected);
}

#[test]
fn a_muted_step_stays_muted_whoever_takes_its_slot() {
    // Muted as it waits, and as it rings.
    for (timing, heard_first) in [(Timing::Steady, 0), (Timing::Immediate, 128)] {
        let (mut engine, mut processor) = levels().timing(timing).limiter(false).build().unwrap();
        let crowd: Vec<_> = (0..600).map(|_| step_at(&mut engine, [0.0; 3])).collect();
        assert_eq!(onsets(&render(&mut processor, 128)).len(), heard_first);
        for mut who in crowd {
            engine.set_gain(who, 0.0).unwrap();
            for _ in 0..2 {
                engine.remove_character(who);
                who = engine.add_character().unwrap();
                engine.set_occlusion(who, 0.5).unwrap();
            }
        }
        let audio = render(&mut processor, 24_000);
        assert_eq!(onsets(&audio[heard_first * 100..]), []);
    }
}

#[test]
fn another_engines_id_is_refused() {
    let [(mut a, _), (mut b, _processor)] = [(); 2].map(|()| clicks().build().unwrap());
    let (foreign, own) = (a.add_character().unwrap(), b.add_character().unwrap());
    assert!(!b.remove_character(foreign));
    let event = footpace::Event::new(0.0, footpace::EventKind::Step);
    let calls = [
        b.send(foreign, running(0.0)),
        b.play(foreign, event),
        b.set_local(foreign, true),
        b.set_gain(foreign, 0.0),
    ];
    assert_eq!(calls, [Err(SendError::UnknownCharacter); 4]);
    assert_eq!(b.send(own, running(0.0)), Ok(()));
}
