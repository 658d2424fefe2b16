//! States and events in the first format. Never write these files again: they must keep opening.

use std::fmt::Debug;
use std::ops::Range;
use std::path::Path;

use footpace::{Event, EventKind, Foot, Frame, Gait, Rules, Surface};
use serde::de::DeserializeOwned;

use super::Character;

fn open<T: DeserializeOwned + PartialEq + Debug>(name: &str) -> T {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved_state/fixtures");
    let read = |format| std::fs::read(folder.join(format!("{name}.v1.{format}"))).unwrap();
    let from_json = serde_json::from_slice(&read("json")).unwrap();
    assert_eq!(postcard::from_bytes::<T>(&read("postcard")).unwrap(), from_json);
    from_json
}

/// A run at 5 m/s and 50 frames a second, with positions only.
fn run(ticks: Range<u8>) -> impl Iterator<Item = Frame> {
    ticks
        .map(|tick| Frame::new(f64::from(tick) / 50.0).position([f32::from(tick) / 10.0, 0.0, 0.0]))
}

fn carry_on(
    mut character: Character,
    frames: impl Iterator<Item = Frame>,
) -> Vec<(f64, EventKind, Foot)> {
    assert_eq!(character.torso.weights().moving(), 1.0);
    let played = character.play(&Rules::default(), &frames.collect::<Vec<_>>());
    let events =
        played.iter().flat_map(|(decisions, _)| decisions).filter_map(|decision| decision.event());
    let on_gravel = events.filter(|event| event.surface() == Surface::GRAVEL);
    on_gravel.map(|event| (event.time_s(), event.kind(), event.foot())).collect()
}

#[test]
fn a_character_saved_with_a_held_step_plays_it_late() {
    let frames = run(21..50).map(|frame| frame.velocity([5.0, 0.0, 0.0]));
    let expected = [(0.42, EventKind::Late, Foot::Left), (0.8, EventKind::Step, Foot::Right)];
    assert_eq!(carry_on(open("holding"), frames), expected);
}

#[test]
fn a_remote_character_keeps_its_estimate_and_its_cadence() {
    let expected = [(1.28, EventKind::Step, Foot::Left), (1.68, EventKind::Step, Foot::Right)];
    assert_eq!(carry_on(open("remote"), run(64..100)), expected);
}

#[test]
fn an_event_keeps_every_field() {
    let event: Event = open("event");
    assert_eq!((event.time_s(), event.kind(), event.foot()), (1.5, EventKind::Step, Foot::Right));
    assert_eq!(
        (event.surface(), event.gait(), event.volume()),
        (Surface::GRAVEL, Gait::Sprint, 0.5)
    );
    assert_eq!((event.position(), event.hearing_radius()), (Some([1.0, 2.0, 3.0]), 30.0));
}
