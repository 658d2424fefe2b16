use fastrand::Rng;
use footpace::trace::{TraceReader, TraceWriter};
use footpace::{Axis, Foot, Frame, Support, Surface, Water, World};

use super::{VERSION_1, read};

fn written(world: World, rows: &[(u64, Frame)]) -> String {
    let mut bytes = Vec::new();
    let mut writer = TraceWriter::new(&mut bytes, world).unwrap();
    rows.iter().for_each(|(character, frame)| writer.write(*character, frame).unwrap());
    writer.flush().unwrap();
    drop(writer);
    String::from_utf8(bytes).unwrap()
}

fn any_number(rng: &mut Rng) -> f32 {
    std::iter::repeat_with(|| f32::from_bits(rng.u32(..))).find(|n| n.abs() <= 1e12).unwrap()
}

fn any_frame(rng: &mut Rng) -> Frame {
    type Change = fn(Frame, &mut Rng) -> Frame;
    let changes: [Change; 24] = [
        |frame, rng| frame.foot(*rng.choice(Foot::ALL).unwrap(), [(); 3].map(|()| any_number(rng))),
        |frame, rng| frame.foot_surface(*rng.choice(&Foot::ALL[4..]).unwrap(), any_surface(rng)),
        |frame, rng| {
            frame
                .foot(Foot::LeftHind, [rng.f32(); 3])
                .foot_surface(Foot::LeftHind, any_surface(rng))
        },
        |frame, rng| frame.second_surface(any_surface(rng).unwrap_or_default(), rng.f32()),
        |frame, rng| frame.wetness(rng.f32()),
        |frame, rng| frame.foliage(rng.f32()),
        |frame, rng| frame.position([(); 3].map(|()| any_number(rng))),
        |frame, rng| frame.velocity([(); 3].map(|()| any_number(rng))),
        |frame, rng| frame.ground_velocity([(); 3].map(|()| any_number(rng))),
        |frame, rng| frame.up([(); 3].map(|()| any_number(rng))),
        |frame, rng| frame.yaw_degrees(any_number(rng)),
        |frame, rng| frame.support(*rng.choice(Support::ALL).unwrap()),
        |frame, rng| frame.water([Water::Feet, Water::Waist][rng.usize(..2)]),
        |frame, rng| frame.surface(any_surface(rng)),
        |frame, rng| frame.crouch(rng.bool()),
        |frame, rng| frame.crouched(rng.bool()),
        |frame, rng| frame.walk(rng.bool()).aim(rng.bool()),
        |frame, _| frame.sprint(true),
        |frame, _| frame.jump(true),
        |frame, _| frame.teleport(true),
        |frame, _| frame.restart(true),
        |frame, rng| frame.plant(*rng.choice(Foot::ALL).unwrap()),
        |frame, rng| frame.run_speed(any_number(rng).abs()),
        |frame, rng| frame.base_speed(any_number(rng).abs()),
    ];
    let frame = Frame::new((rng.f64() - 0.5) * 10_f64.powi(rng.i32(-9..12)));
    changes.iter().fold(frame, |frame, change| if rng.bool() { change(frame, rng) } else { frame })
}

fn any_surface(rng: &mut Rng) -> Option<Surface> {
    let letters: Vec<char> = "aé1 ,;|\"'“”=+-@#\\\u{a0}\u{85}\u{feff}\u{200b}".chars().collect();
    let name: String = (0..rng.usize(1..6)).map(|_| letters[rng.usize(..letters.len())]).collect();
    Surface::new(&name).ok()
}

#[test]
fn any_valid_frame_reads_back_exactly() {
    let mut rng = Rng::with_seed(1);
    let mut rows: Vec<_> = (0..30_000).map(|_| (rng.u64(..), any_frame(&mut rng))).collect();
    rows.retain(|(_, frame)| frame.validate().is_ok());
    assert!(rows.len() > 10_000);
    let (_, read_back) = read(written(World::METRIC, &rows)).unwrap();
    assert_eq!(read_back.len(), rows.len());
    read_back.iter().zip(&rows).for_each(|(got, row)| assert_eq!(got, row));
}

#[test]
fn any_world_reads_back_exactly() {
    for world in [
        World::METRIC,
        World::SOURCE,
        World::SOURCE.left_handed(),
        World::TOP_DOWN_2D,
        World::METRIC.with_units_per_metre(1.0 / 0.3048).with_up(Axis::NegativeY),
    ] {
        assert_eq!(read(written(world, &[])).unwrap(), (world, vec![]));
    }
}

#[test]
fn a_frame_that_the_rules_would_ignore_is_left_out() {
    let good = (0, Frame::new(1.0).velocity([1.0, 0.0, 0.0]));
    let rows = [(0, Frame::new(0.0)), (0, good.1.yaw_degrees(f32::NAN)), good];
    assert_eq!(read(written(World::METRIC, &rows)).unwrap().1, [good]);
}

#[test]
fn a_surface_named_like_a_formula_is_written_as_text() {
    let frame = Frame::new(0.0).velocity([0.0; 3]).surface(Surface::named("=1+1"));
    assert!(written(World::METRIC, &[(0, frame)]).contains(",'=1+1,"));
}

#[test]
fn a_version_1_trace_keeps_its_meaning() {
    let (world, rows) = read(VERSION_1).unwrap();
    let every_column = Frame::new(0.5)
        .position([5.0, 6.0, 7.0])
        .velocity([-8.0, 9.25, 270.0])
        .ground_velocity([1.0, 2.0, 3.0])
        .yaw_degrees(90.0)
        .support(Support::Air)
        .water(Water::Feet)
        .surface(Surface::METAL)
        .crouch(true)
        .crouched(false)
        .walk(true)
        .aim(true)
        .jump(true)
        .teleport(true)
        .plant(Foot::Right)
        .run_speed(150.0)
        .base_speed(180.0);
    let climbing = Frame::new(0.75).velocity([0.0, 0.0, 100.0]).support(Support::Ladder);
    let off = Frame::new(1.0).position([5.0, 6.0, 7.0]).support(Support::Off);
    assert_eq!(world, World::SOURCE);
    assert_eq!(
        rows[3..],
        [(12, every_column), (12, climbing.water(Water::Waist).crouched(true)), (12, off)]
    );
}

#[test]
fn a_given_world_overrides_the_first_line() {
    let reader = TraceReader::new(VERSION_1.as_bytes(), Some(World::METRIC)).unwrap();
    assert_eq!(reader.world(), World::METRIC);
}

#[test]
fn the_reader_knows_each_frames_line() {
    let text = "title\r\ntime,vx,note\r\n0,1\r\n\r\n\r\n1,1,\"two\r\nlines\"\r\n2,1";
    let mut reader = TraceReader::new(text.as_bytes(), None).unwrap();
    let lines: Vec<u64> = std::iter::from_fn(|| reader.next().map(|_| reader.line())).collect();
    assert_eq!(lines, [3, 6, 8]);
}
