use footpace::{Engine, Listener};

use super::stage::*;
use crate::support::largest;

fn step_with_gain(engine: &mut Engine, gain: f32, local: bool) {
    let who = step_at(engine, [0.0; 3]);
    engine.set_gain(who, gain).unwrap();
    engine.set_local(who, local).unwrap();
}

#[test]
fn the_quietest_at_the_listener_fades_out_with_no_click() {
    let (mut engine, mut processor) = levels().voices(2).build().unwrap();
    engine.set_listener(Listener::at([0.0; 3])).unwrap();
    step_at(&mut engine, [0.0, 0.0, 1.0]);
    step_at(&mut engine, [0.0, 0.0, 4.0]);
    assert_near(render(&mut processor, 1000)[999][0], 0.3, 0.002);
    step_at(&mut engine, [0.0, 0.0, 2.0]);
    let audio = render(&mut processor, 1000);
    assert_near(audio[0][0], 0.5, 0.002);
    assert_near(audio[480][0], 0.4, 0.002);
    assert!(largest_jump(&audio) < 0.1 / 200.0);
    assert_eq!((engine.stats().voices(), engine.stats().steals()), (2, 1));
}

#[test]
fn a_newcomer_that_is_the_quietest_gives_way_itself() {
    let (mut engine, mut processor) = levels().voices(1).build().unwrap();
    step_with_gain(&mut engine, 1.0, false);
    render(&mut processor, 128);
    step_with_gain(&mut engine, 0.5, false);
    assert_eq!(render(&mut processor, 1000), [[0.2; 2]; 1000]);
    assert_eq!((engine.events().count(), engine.stats().steals()), (2, 1));
}

#[test]
fn of_a_crowd_on_one_sample_the_loudest_play() {
    let (mut engine, mut processor) = levels().voices(2).build().unwrap();
    (1..=100).for_each(|percent| step_with_gain(&mut engine, percent as f32 / 100.0, false));
    assert_near(render(&mut processor, 128)[0][0], 0.2 * 1.99, 1e-6);
}

#[test]
fn the_local_player_never_gives_way() {
    let (mut engine, mut processor) = levels().voices(1).build().unwrap();
    step_with_gain(&mut engine, 4.0, false);
    render(&mut processor, 128);
    for _ in 0..2 {
        step_with_gain(&mut engine, 0.1, true);
        render(&mut processor, 1000);
    }
    step_with_gain(&mut engine, 4.0, false);
    assert_near(render(&mut processor, 1000)[999][0], 0.04, 1e-6);
}

#[test]
fn the_sum_never_clips_and_ordinary_levels_return_untouched() {
    let tone = sine(300.0, 0.2);
    let (mut engine, mut processor) = levels().bank(bank_of([&tone])).build().unwrap();
    engine.set_others_gain(16.0).unwrap();
    (0..500).for_each(|_| step_with_gain(&mut engine, 16.0, false));
    let peak = largest(render(&mut processor, 96_000).as_flattened().iter().map(|it| it.abs()));
    assert!((0.9..1.0).contains(&peak), "{peak}");

    engine.set_others_gain(1.0).unwrap();
    step_with_gain(&mut engine, 4.5, false);
    let expected: Vec<_> = tone.iter().map(|sample| [sample * (0.2 * 4.5); 2]).collect();
    assert!(render(&mut processor, tone.len()) == expected);
}
