//! Falling and landing, with positions only or with a velocity that lies.

use footpace::{EventKind, Frame, Rules};

use crate::support::feed::*;

const GRAVITY: f64 = 20.0;

/// Leaves the ground at 1 s with this upward speed, and comes down `drop_m` lower.
fn kinds(feed: &Feed, forward: f64, upward: f64, drop_m: f64) -> Vec<EventKind> {
    let air_s = (upward + (upward * upward + 2.0 * GRAVITY * drop_m).sqrt()) / GRAVITY;
    let frames = feed.frames(2.0 + air_s, |t| {
        let flown_s = (t - 1.0).clamp(0.0, air_s);
        [forward * t, upward * flown_s - GRAVITY * flown_s * flown_s / 2.0, 0.0]
    });
    let dress = |frame: Frame| frame.grounded(!(1.0..1.0 + air_s).contains(&frame.get_time_s()));
    let events = events(&Rules::default(), frames.into_iter().map(dress));
    events.iter().map(|event| event.kind()).filter(|&kind| kind != EventKind::Step).collect()
}

#[test]
fn a_long_fall_ends_in_an_impact() {
    for_all(Feed::all().filter(|feed| feed.delay_s() < 0.2), |feed| {
        let kinds = kinds(feed, 0.0, 0.0, 6.0);
        require(kinds == [EventKind::Impact], kinds)
    });
}

#[test]
fn a_running_jump_ends_in_a_landing_and_a_jump_in_place_in_nothing() {
    for_all(Feed::all_local().chain(Feed::all_held()), |feed| {
        let kinds = [5.0, 0.0].map(|forward| kinds(feed, forward, 6.7, 0.0));
        require(kinds[0] == [EventKind::Landing] && kinds[1].is_empty(), kinds)
    });
}

#[test]
fn a_teleport_down_to_just_above_the_floor_is_no_fall() {
    for_all(Feed::all(), |feed| {
        let frames = feed.frames(2.0, |t| [0.0, if t < 1.0 { 80.0 } else { 0.0 }, 0.0]);
        let mut was_high = true;
        let dressed = frames.into_iter().map(|frame| {
            let is_high = frame.get_position().unwrap()[1] > 0.0;
            frame.grounded(std::mem::replace(&mut was_high, is_high) == is_high)
        });
        silence(&events(&Rules::default(), dressed))
    });
}

#[test]
fn gravity_that_builds_up_while_standing_makes_no_impact_when_support_flickers() {
    let frames = (0..180).map(|tick| {
        let time_s = f64::from(tick) / 60.0;
        let frame = Frame::new(time_s).position([0.0; 3]).grounded(tick % 50 != 49);
        frame.velocity([0.0, -(GRAVITY * time_s) as f32, 0.0])
    });
    let credulous = Rules::default().edit().strongest_gravity_m_per_s2(1e5).build().unwrap();
    assert_eq!(events(&Rules::default(), frames.clone()), []);
    assert_eq!(events(&credulous, frames).len(), 3);
}

#[test]
fn a_dive_that_the_position_follows_is_an_impact_at_once() {
    let frames = [(0.0, 1.0, 0.0), (0.02, 0.4, -30.0), (0.04, 0.0, 0.0)].map(|(time_s, y, vy)| {
        Frame::new(time_s).position([0.0, y, 0.0]).velocity([0.0, vy, 0.0]).grounded(y == 0.0)
    });
    assert_eq!(events(&Rules::default(), frames)[0].kind(), EventKind::Impact);
}
