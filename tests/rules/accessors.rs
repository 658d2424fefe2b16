//! What goes into a frame, an event or a listener can be read back.

use footpace::trace::TraceReader;
use footpace::{Event, EventKind, Foot, Gait, Support, Surface, Water};

#[test]
fn every_column_of_a_trace_can_be_read_from_its_frame() {
    let text = "time,x,y,z,gvx,water,surface,jump,teleport,plant,run_speed,base_speed\n\
        0,1,2,3,4,feet,snow,1,0,left,5,6\n1,1,2,3,,,,0,1,,,\n";
    let rows = TraceReader::new(text.as_bytes(), None).unwrap();
    let read = rows.map(|row| row.unwrap().1).map(|frame| {
        let ground = (frame.get_ground_velocity()[0], frame.get_water(), frame.get_surface());
        let acts = (frame.get_jump(), frame.get_teleport(), frame.get_plant());
        (ground, acts, [frame.get_run_speed(), frame.get_base_speed()])
    });
    let full = (4.0, Water::Feet, Some(Surface::SNOW));
    let expected = [
        (full, (true, false, Some(Foot::Left)), [Some(5.0), Some(6.0)]),
        ((0.0, Water::Dry, None), (false, true, None), [None; 2]),
    ];
    assert_eq!(read.collect::<Vec<_>>(), expected);
}

#[test]
fn an_event_made_by_hand_equals_a_saved_one() {
    let event = Event::new(1.5, EventKind::Step).with_surface(Surface::GRAVEL);
    let event = event.with_gait(Gait::Sprint).with_volume(0.5).with_position([1.0, 2.0, 3.0]);
    let saved = include_str!("../saved_state/fixtures/event.v1.json");
    assert_eq!(event.with_hearing_radius(30.0), serde_json::from_str(saved).unwrap());
    assert_eq!(event.with_foot(Foot::Left).foot(), Foot::Left);
}

#[test]
#[should_panic = "an event's time must be a number"]
fn an_event_needs_a_time() {
    Event::new(f64::NAN, EventKind::Step);
}

#[test]
fn names_are_those_of_the_files() {
    let names = [Gait::Sprint.name(), Support::Ladder.name(), Water::Waist.name()];
    assert_eq!(names, ["sprint", "ladder", "waist"]);
}

#[cfg(feature = "engine")]
#[test]
fn a_listener_gives_back_the_heading_that_it_was_given_last() {
    let (at, way) = (footpace::Listener::at([1.0, 2.0, 3.0]), [0.0, 0.0, 1.0]);
    let headings = [at, at.facing(way), at.facing(way).right(way), at.yaw_degrees(9.0)]
        .map(|listener| (listener.get_right(), listener.get_facing(), listener.get_yaw_degrees()));
    let expected = [
        (Some([1.0, 0.0, 0.0]), None, None),
        (None, Some(way), None),
        (Some(way), None, None),
        (None, None, Some(9.0)),
    ];
    assert_eq!((at.get_position(), headings), ([1.0, 2.0, 3.0], expected));
}
