use footpace::{Engine, Listener, OfflineEngine, Processor, SendError, Spatial, World};

use super::spatial::heard;
use super::stage::*;

fn seated(listeners: &[Listener]) -> (Engine, Processor) {
    let (mut engine, processor) = levels().build().unwrap();
    for (index, &listener) in listeners.iter().enumerate() {
        engine.set_nth_listener(index, listener).unwrap();
    }
    (engine, processor)
}

fn gains(listeners: &[Listener], at: [f32; 3]) -> [f32; 2] {
    let (mut engine, mut processor) = seated(listeners);
    step_at(&mut engine, at);
    let gains = render(&mut processor, 1)[0].map(|sample| sample / 0.2);
    assert!(engine.stats().played_steps() <= 1 && engine.events().count() == 1);
    gains
}

#[track_caller]
fn assert_alike(actual: [f32; 2], expected: [f32; 2]) {
    (0..2).for_each(|side| assert_near(actual[side], expected[side].into(), 1e-4));
}

#[test]
fn a_step_is_heard_once_as_its_nearest_listener_hears_it() {
    let corners = [[0.0, 0.0, 0.0], [8.0, 0.0, 0.0], [0.0, 0.0, 8.0], [8.0, 0.0, 8.0]];
    let four: Vec<_> = corners
        .iter()
        .zip(0..)
        .map(|(&at, n)| Listener::at(at).yaw_degrees(70.0 * n as f32))
        .collect();
    for (&[x, y, z], &nearest) in corners.iter().zip(&four) {
        let at = [x + 2.5, y, z - 1.0];
        assert_alike(gains(&four, at), heard(World::METRIC, nearest, at));
    }
}

#[test]
fn listeners_who_stand_together_make_a_step_no_louder() {
    let listener = Listener::at([0.0; 3]);
    assert_alike(gains(&[listener; 4], [3.0, 0.0, 1.0]), gains(&[listener], [3.0, 0.0, 1.0]));
}

#[test]
fn a_runner_passes_from_one_listener_to_the_next_with_no_jump_and_no_dip() {
    let pair = [-3.0, 3.0].map(|x| Listener::at([x, 0.0, 0.0]));
    let path: Vec<_> = (-100..=100).map(|cm| gains(&pair, [cm as f32 / 100.0, 0.0, 0.0])).collect();
    assert!(path[0][1] > 5.0 * path[0][0] && path[200][0] > 5.0 * path[200][1]);
    // Handed over at once, each ear would jump by 0.8.
    assert!(largest_jump(&path) < 0.05, "{}", largest_jump(&path));
    assert!(path.iter().all(|&gains| rms(&[gains]) > 0.65));
}

#[test]
fn a_ringing_step_glides_to_a_listener_who_comes_nearer_or_leaves() {
    for spatial in [Spatial::Stereo, Spatial::Binaural] {
        let far = Listener::at([-6.0, 0.0, 0.0]);
        let (mut engine, mut processor) = seated(&[far]);
        engine.set_spatial(spatial).unwrap();
        step_at(&mut engine, [0.0; 3]);
        let mut audio = render(&mut processor, 4800);
        for second in [Some(Listener::at([1.0, 0.0, 0.0])), None] {
            engine.set_nth_listener(1, second).unwrap();
            audio.extend(render(&mut processor, 19_200));
        }
        assert!(audio[23_999][0] > 2.5 * audio[4799][0]);
        assert_alike(audio[43_199], audio[4799]);
        // A jump would be 0.25.
        assert!(largest_jump(&audio[200..]) < 5e-4, "{}", largest_jump(&audio[200..]));
    }
}

#[test]
fn the_first_listener_may_leave_and_with_none_a_step_is_centred() {
    let (first, third) = (Listener::at([0.0; 3]), Listener::at([5.0, 0.0, 0.0]));
    let (mut engine, mut processor) = seated(&[first]);
    engine.set_nth_listener(2, third).unwrap();
    engine.set_listener(None).unwrap();
    step_at(&mut engine, [1.0, 0.0, 0.0]);
    let expected = heard(World::METRIC, third, [1.0, 0.0, 0.0]);
    assert_alike(render(&mut processor, 1)[0], expected.map(|gain| 0.2 * gain));
    engine.set_nth_listener(2, None).unwrap();
    assert_alike(render(&mut processor, 24_000)[23_999], [0.2; 2]);
}

#[test]
fn each_of_two_screens_pans_what_it_shows() {
    let screens = [0.0, 30.0].map(|x| Listener::screen([x, 0.0, 0.0], 40.0));
    for (x, nearest) in [(-15.0, 0), (11.0, 0), (19.0, 1), (45.0, 1)] {
        let at = [x, 0.0, 0.0];
        assert_alike(gains(&screens, at), heard(World::METRIC, screens[nearest], at));
    }
}

#[test]
fn every_local_character_is_centred_and_keeps_its_voice() {
    let (mut engine, mut processor) = levels().voices(2).build().unwrap();
    for index in 0..Listener::MAX_COUNT {
        let at = [20.0 * index as f32, 0.0, 0.0];
        engine.set_nth_listener(index, Listener::at([at[0] - 1.0, 0.0, 0.0])).unwrap();
        let player = step_at(&mut engine, at);
        engine.set_local(player, true).unwrap();
    }
    assert_alike(render(&mut processor, 4800)[4799], [0.8; 2]);
}

#[test]
fn a_step_stays_with_a_listener_who_rides_with_it_while_another_stands() {
    let ringing = |train_m_per_s: f32| {
        let (mut engine, mut processor) = seated(&[Listener::at([0.0, 0.0, -100.0])]);
        let who = engine.add_character().unwrap();
        let heard_in = |tick: u8| {
            let time_s = f32::from(tick) / 60.0;
            let train_m = train_m_per_s * time_s;
            engine.set_nth_listener(1, Listener::at([train_m, 0.0, 0.0])).unwrap();
            let frame = running(time_s.into()).position([train_m + 3.0, 0.0, 5.0 * time_s]);
            let frame = frame.velocity([train_m_per_s, 0.0, 5.0]);
            engine.send(who, frame.ground_velocity([train_m_per_s, 0.0, 0.0])).unwrap();
            render(&mut processor, 800)
        };
        (0..20).flat_map(heard_in).last().unwrap()
    };
    assert!(ringing(0.0)[1] > 0.1);
    assert_alike(ringing(80.0), ringing(0.0));
}

#[test]
fn offline_a_listener_joins_at_its_own_time() {
    let mut offline = OfflineEngine::new(levels(), RATE).unwrap();
    let [first, second] = [-6.0, 1.0].map(|x| Listener::at([x, 0.0, 0.0]));
    offline.set_listener_from(f64::NEG_INFINITY, first).unwrap();
    offline.set_nth_listener_from(0.25, 1, second).unwrap();
    offline.send(0, running(0.0).position([0.0; 3]), 0.0).unwrap();
    offline.fill(&mut vec![[0.0; 2]; -offline.next_frame() as usize]);
    let mut audio = vec![[0.0; 2]; 36_000];
    offline.fill(&mut audio);
    for (frame, listener) in [(11_999, first), (35_999, second)] {
        assert_alike(audio[frame].map(|it| it / 0.2), heard(World::METRIC, listener, [0.0; 3]));
    }
}

#[test]
fn a_fifth_listener_is_refused() {
    let refusal = seated(&[]).0.set_nth_listener(4, Listener::at([0.0; 3]));
    assert_eq!(refusal, Err(SendError::OutOfRange("the listener's index")));
}
