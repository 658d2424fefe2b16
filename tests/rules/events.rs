//! What events and walkers tell the rest of the game.

use footpace::{Foot, Frame, Gait, Rules, Walker, World};

use super::script::*;

#[test]
fn feet_alternate_over_every_kind_of_event_and_no_silent_step() {
    let play = script().once(RUN, plain).once(RUN, jump).go(500, RUN, air).once(SNEAK, walk);
    let events = play.go(500, SNEAK, walk).go(400, RUN, plain).events();
    let feet: Vec<_> = events.iter().map(|event| event.foot()).collect();
    assert_eq!(feet, [Foot::Right, Foot::Left, Foot::Right, Foot::Left]);
}

#[test]
fn an_event_says_how_the_character_moved() {
    let gaits = [plain, sprint, aim, crouch].map(|keys| script().once(SPRINT, keys).last().gait());
    assert_eq!(gaits, [Gait::Run, Gait::Sprint, Gait::Walk, Gait::Crouch]);
}

#[test]
fn an_event_has_the_last_position_given() {
    assert_eq!(script().once(RUN, plain).last().position(), None);
    let placed = script().once(0.0, |frame| frame.position([1.0, 2.0, 3.0])).once(RUN, plain);
    assert_eq!(placed.last().position(), Some([1.0, 2.0, 3.0]));
}

#[test]
fn the_hearing_radius_is_the_volume_times_60_m_in_the_worlds_units() {
    let frame =
        Frame::new(0.0).position([100.0, 0.0, 0.0]).velocity([270.0, 0.0, 0.0]).sprint(true);
    let step =
        Walker::new(World::SOURCE).advance(&Rules::default(), &frame).events().next().unwrap();
    assert_eq!(step.hearing_radius(), 30.0 * 40.0);
    assert!(step.is_heard_at([100.0, 1199.0, 0.0]) && !step.is_heard_at([100.0, 1201.0, 0.0]));
    assert_eq!(
        script_with(|rules| rules.hearing_radius_m(10.0)).once(RUN, plain).last().hearing_radius(),
        2.0
    );
}

#[test]
fn a_runner_is_making_noise_between_steps_too() {
    assert!(script().go(300, RUN, plain).walker.is_making_noise());
}

#[test]
fn standing_sneaking_flying_and_holding_a_step_make_no_noise() {
    for (speed, keys) in
        [(0.0, plain as fn(_) -> _), (SNEAK, crouch), (RUN, air), (RUN, off), (RUN, walk)]
    {
        assert!(!script().go(300, RUN, plain).once(speed, keys).walker.is_making_noise());
    }
}

#[test]
fn a_sound_is_noise_for_the_minimum_gap() {
    let after = |ms| script().once(0.0, jump).go(ms, 0.0, air).walker.is_making_noise();
    assert_eq!([150, 160].map(after), [true, false]);
}
