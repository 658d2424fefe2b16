use footpace::level::{Block, Level};

use super::{assert_within, loss_db};
use crate::support::house::{HEIGHT, House, LINTEL, built, leaf, shell, standing, two_rooms};
use crate::support::largest;

/// A foot and an ear on either side of x = 0.
fn across(random: &mut fastrand::Rng) -> ([f32; 3], [f32; 3]) {
    let mut point =
        |side: f32, height| [side * (1.2 + 4.0 * random.f32()), height, 8.0 * random.f32() - 4.0];
    (point(-1.0, 0.0), point(1.0, 1.6))
}

#[test]
fn a_shut_door_costs_ten_decibels_and_an_open_one_nothing() {
    let (bare, mut random) = (built(&two_rooms(&[0.0])), fastrand::Rng::with_seed(1));
    let slid = Block::new([0.13, 1.05, 1.0], [0.05, 2.06, 0.98]);
    let raised = Block::new([0.0, 3.0, 0.0], [0.05, 2.06, 0.98]);
    let hung_on_the_wall = Block::new([0.15, 1.1, 0.0], [0.06, 2.2, 1.3]);
    let leaves = [
        (leaf(0.0, 0.0), 10.0),
        (hung_on_the_wall, 10.0),
        (leaf(0.0, 90.0), 0.0),
        (slid, 0.0),
        (raised, 0.0),
    ];
    for (leaf, cost_db) in leaves {
        let mut level = bare.clone();
        level.set_door(7, leaf).unwrap();
        for (foot, ear) in (0..200).map(|_| across(&mut random)) {
            let expected_db = (loss_db(&bare, foot, ear) + cost_db).min(20.0);
            assert!(
                (loss_db(&level, foot, ear) - expected_db).abs() < 0.7,
                "{leaf:?} {foot:?} {ear:?}"
            );
        }
        level.set_door(7, None).unwrap();
        assert_eq!(
            (level.door_seal(7), loss_db(&level, [-2.0, 0.0, 0.0], [2.0, 1.6, 0.0])),
            (None, 0.0)
        );
    }
}

#[test]
fn a_door_opens_by_degrees() {
    let mut level = built(&two_rooms(&[0.0]));
    let losses: Vec<_> = (0..=90)
        .map(|degrees| {
            level.set_door(0, leaf(0.0, degrees as f32)).unwrap();
            loss_db(&level, [-3.0, 0.0, 0.0], [3.0, 1.6, 0.0])
        })
        .collect();
    assert_eq!((losses[0], losses[60]), (10.0, 0.0));
    assert_within(largest(losses.array_windows().map(|[a, b]| (a - b).abs())), 0.1..=1.5);
}

#[test]
fn sound_takes_an_open_doorway_if_that_is_louder() {
    let (mut level, only_far) = (built(&two_rooms(&[0.0, 3.0])), built(&two_rooms(&[3.0])));
    let (only_near, mut random) = (built(&two_rooms(&[0.0])), fastrand::Rng::with_seed(2));
    level.set_door(0, leaf(0.0, 0.0)).unwrap();
    for (foot, ear) in (0..500).map(|_| across(&mut random)) {
        let expected_db = loss_db(&only_far, foot, ear).min(loss_db(&only_near, foot, ear) + 10.0);
        assert!((loss_db(&level, foot, ear) - expected_db).abs() < 0.5, "{foot:?} {ear:?}");
    }
    level.set_door(1, leaf(3.0, 0.0)).unwrap();
    assert_eq!(loss_db(&level, [-2.0, 0.0, 0.0], [2.0, 1.6, 0.0]), 10.0);
}

#[test]
fn shut_doors_in_a_house_never_make_a_step_louder_or_let_it_jump() {
    let (mut jumps, mut random) = (Vec::new(), fastrand::Rng::with_seed(3));
    for _ in 0..6 {
        let house = House::new(&mut random);
        let bare = built(&house.geometry());
        let mut level = bare.clone();
        for (number, leaf) in (0..).zip(house.leaves()).step_by(2) {
            level.set_door(number, leaf).unwrap();
            assert_eq!(level.door_seal(number), Some(1.0));
        }
        for _ in 0..400 {
            let (from, [x, z]) = (house.spot(&mut random), house.spot(&mut random));
            let (foot, ear) = house.ends(from, [x, z]);
            let [shut, open] = [&level, &bare].map(|level| level.way(foot, ear).unwrap());
            assert!(shut.loss_db() > open.loss_db() - 2.0, "{shut:?} {open:?}");
            if house.is_free([x, z], 0.7) {
                jumps.push(
                    (loss_db(&level, foot, ear)
                        - loss_db(&level, foot, house.ends(from, [x + 0.1, z]).1))
                    .abs(),
                );
            }
        }
    }
    assert_within(largest(jumps), 0.1..=3.0);
}

#[test]
fn a_double_door_is_one_door_and_open_if_either_leaf_is() {
    let mut geometry = shell([[-6.0; 2], [6.0; 2]], HEIGHT, None);
    for (from, to, bottom) in [(-6.0, -1.0, 0.0), (-1.0, 1.0, LINTEL), (1.0, 6.0, 0.0)] {
        geometry.add_block(standing([[-0.1, from], [0.1, to]], bottom, HEIGHT), None);
    }
    let mut level = built(&geometry);
    let through = |level: &Level, z| loss_db(level, [-2.0, 0.0, z], [2.0, 1.6, z]);
    level.set_door(0, leaf(-0.5, 0.0)).unwrap();
    level.set_door(1, leaf(0.5, 0.0)).unwrap();
    assert_eq!([-0.5, 0.0, 0.5].map(|z| through(&level, z)), [10.0; 3]);
    level.set_door(0, leaf(-0.5, 90.0)).unwrap();
    assert_within(largest([-0.5, 0.0, 0.5].map(|z| through(&level, z))), 0.0..=2.0);
}

#[test]
fn a_door_fits_a_wall_that_is_streamed_in_after_it() {
    let mut level = built(&footpace::level::Geometry::new());
    level.set_door(0, leaf(0.0, 0.0)).unwrap();
    assert_eq!(level.door_seal(0), Some(0.0));
    level.set_part(4, &two_rooms(&[0.0])).unwrap();
    assert_eq!(level.door_seal(0), Some(1.0));
}
