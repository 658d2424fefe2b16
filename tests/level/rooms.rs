use footpace::Surface;
use footpace::level::{Geometry, Room};

use super::{assert_within, ground};
use crate::support::house::{built, room_and_hall, shell, standing};
use crate::support::largest;

fn eyring_s([x, y, z]: [f32; 3], absorption: f32) -> f32 {
    0.161 * x * y * z / (-2.0 * (x * y + y * z + z * x) * (1.0 - absorption).ln())
}

#[test]
fn a_room_rings_for_eyrings_time() {
    let (mut random, mut errors) = (fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..20 {
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let size @ [x, y, z] = [between(5.0, 25.0), between(2.5, 15.0), between(5.0, 25.0)];
        let level = built(&shell([[0.0; 2], [x, z]], y, None));
        for height in [0.0, 1.6].repeat(5) {
            let room =
                level.room_at([between(0.3, x - 0.3), height, between(0.3, z - 0.3)]).unwrap();
            errors.push((room.reverb_s() / eyring_s(size, 0.2) - 1.0).abs());
        }
        assert_within(Room::of_size_m(size).reverb_s() / eyring_s(size, 0.2), 0.999..=1.001);
    }
    let worst = largest(errors);
    println!("the worst is {worst} off");
    assert_within(worst, 0.0..=0.2);
}

#[test]
fn soft_surfaces_ring_shorter_and_softer_and_a_larger_room_longer_and_softer() {
    let room = |side: f32, surface| {
        built(&shell([[-side; 2], [side; 2]], side, surface)).room_at([0.0, 1.6, 0.0]).unwrap()
    };
    let surfaces = [Some(Surface::TILE), None, Some(Surface::named("red_carpet"))];
    let [tiled, plain, carpeted] = surfaces.map(|surface| room(4.0, surface));
    assert!(
        tiled.reverb_s() > 1.5 * plain.reverb_s() && plain.reverb_s() > 2.0 * carpeted.reverb_s()
    );
    assert!(tiled.gain() > plain.gain() && plain.gain() > carpeted.gain());
    assert!(
        room(10.0, None).reverb_s() > 2.0 * plain.reverb_s()
            && room(10.0, None).gain() < plain.gain()
    );
}

#[test]
fn open_ground_does_not_ring_and_a_yard_hardly() {
    for geometry in [Geometry::new(), ground(500.0)] {
        assert_eq!(built(&geometry).room_at([3.0, 1.6, 0.0]), Ok(Room::OPEN));
    }
    let mut yard = ground(50.0);
    yard.add_block(standing([[2.0, -9.0], [9.0, 9.0]], 0.0, 4.0), None);
    let room = built(&yard).room_at([0.0, 1.6, 0.0]).unwrap();
    assert!(room.reverb_s() < 0.15 && room.gain() < 0.2, "{room:?}");
}

#[test]
fn the_ring_changes_smoothly_through_a_doorway() {
    let level = built(&room_and_hall());
    let walk: Vec<_> = (-30..30)
        .map(|step| level.room_at([0.1 * step as f32, 1.6, 0.0]).unwrap().reverb_s())
        .collect();
    assert!(walk[0] < 0.7 && walk[59] > 1.4, "{walk:?}");
    assert!(largest(walk.array_windows().map(|[a, b]| (a - b).abs())) < 0.2, "{walk:?}");
}
