//! Corners, walls, poles and open ground.

use footpace::level::{Block, Geometry, Level};
use footpace::{Axis, Event, EventKind, Surface, World};

use super::{assert_within, distance, ground, loss_db};
use crate::support::house::{HEIGHT, built, shell, standing, two_rooms};
use crate::support::largest;

#[test]
fn in_sight_a_guard_hears_what_it_does_with_no_level() {
    let (level, foot) = (built(&two_rooms(&[0.0])), [-5.0, 0.0, 0.0]);
    for radius in [0.0, 3.0, 10.12, 10.13, 60.0] {
        let step = Event::new(0.0, EventKind::Step).with_position(foot).with_hearing_radius(radius);
        let way = level.hear(&step, [5.0, 1.6, 0.0]).unwrap();
        assert_eq!(way.is_some(), step.is_heard_at([5.0, 1.6, 0.0]));
        let answer =
            way.map(|way| (way.loss_db(), way.dulling_db(), way.seems_from(), way.air_length()));
        assert_eq!(answer, way.map(|way| (0.0, 0.0, foot, Some(way.straight_length()))));
    }
    assert!(level.hear(&Event::new(0.0, EventKind::Step), foot).unwrap().is_some());
}

#[test]
fn round_a_corner_the_loss_follows_the_theory_of_diffraction() {
    let mut geometry = shell([[-20.0; 2], [20.0; 2]], HEIGHT, None);
    geometry.add_block(standing([[-20.0, -0.01], [0.0, 0.01]], 0.0, HEIGHT), None);
    let level = built(&geometry);
    for (bend, lows_db, highs_db) in
        [(30.0, 1.6, 4.9), (60.0, 2.9, 8.7), (90.0, 4.1, 11.3), (135.0, 5.2, 13.5)]
    {
        let (sine, cosine) = f32::to_radians(bend / 2.0).sin_cos();
        let way = level
            .way([-12.0 * sine, 1.0, 12.0 * cosine], [-12.0 * sine, 1.0, -12.0 * cosine])
            .unwrap();
        let at_the_edge_db = way.loss_db() + 20.0 * cosine.log10();
        assert_within(at_the_edge_db, lows_db - 0.3..=lows_db + 0.3);
        assert_within(at_the_edge_db + way.dulling_db(), highs_db - 0.4..=highs_db + 0.4);
        assert!(distance(way.seems_from(), [0.0, 1.05, 0.0]) < 0.1, "{way:?}");
        assert!(distance(way.direction(), [sine, 0.0, cosine]) < 0.02, "{way:?}");
    }
}

#[test]
fn the_louder_of_the_wall_and_the_doorway_wins() {
    let level = built(&two_rooms(&[5.0]));
    let round = level.way([-3.0, 0.0, 0.0], [3.0, 1.6, 0.0]).unwrap();
    assert!(!round.is_through_a_wall() && round.seems_from()[2] > 4.4, "{round:?}");
    assert_within(round.loss_db(), 8.0..=11.0);

    let through = level.way([-0.5, 0.0, -5.0], [0.5, 1.6, -5.0]).unwrap();
    assert_eq!((through.is_through_a_wall(), through.loss_db()), (true, 20.0));
    assert_eq!(through.seems_from(), [-0.5, 0.0, -5.0]);
    assert_within(through.air_length().unwrap(), 19.0..=19.6);
    assert_eq!(
        level.way_within([-0.5, 0.0, -5.0], [0.5, 1.6, -5.0], 18.0).unwrap().air_length(),
        None
    );

    // From the roof, and from outside.
    assert_eq!(loss_db(&level, [3.0, 3.2, 0.0], [3.0, 1.6, 0.0]), 20.0);
    assert_within(loss_db(&level, [9.0, 0.0, 0.0], [-3.0, 1.6, 0.0]), 21.0..=23.0);
}

#[test]
fn a_wall_with_no_thickness_lets_nothing_through() {
    let (mut geometry, mut random) =
        (shell([[-6.0; 2], [6.0; 2]], HEIGHT, None), fastrand::Rng::with_seed(2));
    for (z, y) in (-6..6).flat_map(|z| (0..3).map(move |y| (z as f32, y as f32))) {
        let corners =
            [[z, y], [z + 1.0, y], [z + 1.0, y + 1.0], [z, y + 1.0]].map(|[z, y]| [0.3 * z, y, z]);
        geometry.add_mesh(&corners, [[0, 1, 2], [0, 2, 3]], None).unwrap();
    }
    let level = built(&geometry);
    for _ in 0..2000 {
        let [sound, ear] = [-1.0, 1.0].map(|side| {
            [side * (2.0 + 3.0 * random.f32()), 2.0 * random.f32(), 10.0 * random.f32() - 5.0]
        });
        assert_eq!(level.way(sound, ear).unwrap().air_length(), None);
    }
}

#[test]
fn a_pole_or_a_crate_is_not_a_wall() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, most_db) in [([0.05, 3.0, 0.05], 0.3), ([0.4, 3.0, 0.4], 1.2), ([1.0; 3], 3.0)] {
        for mut geometry in [ground(500.0), shell([[-9.0; 2], [9.0; 2]], HEIGHT, None)] {
            let [x, z] = [(); 2].map(|()| 4.0 * random.f32());
            geometry.add_block(Block::new([x, size[1] / 2.0, z], size), None);
            let level = built(&geometry);
            let losses = (0..90).map(|step| {
                let (sine, cosine) = (0.07 * step as f32).sin_cos();
                loss_db(
                    &level,
                    [x + sine, 0.0, z + cosine],
                    [x - 4.0 * sine, 1.6, z - 4.0 * cosine],
                )
            });
            assert_within(largest(losses), 0.01..=most_db);
        }
    }
}

#[test]
fn a_step_in_a_narrow_slot_between_crates_gets_out_and_round_a_wall() {
    for turn in (0..40).map(|step| 0.04 * step as f32) {
        let mut yard = ground(20.0);
        for x in [-0.6, 0.6] {
            yard.add_block(Block::new([x, 0.75, 0.0], [1.0, 1.5, 3.0]), None);
        }
        yard.add_block(Block::new([3.0, 4.0, 0.0], [0.2, 8.0, 2.0]), None);
        let turned = |[x, y, z]: [f32; 3]| {
            [x * turn.cos() - z * turn.sin(), y, x * turn.sin() + z * turn.cos()]
        };
        let level = built(&yard.transformed(turned));
        assert_within(
            loss_db(&level, turned([0.05, 0.0, 0.3]), turned([6.0, 1.6, 0.0])),
            2.0..=9.0,
        );
    }
}

#[test]
fn sound_goes_over_a_garden_wall_and_a_hill() {
    let mut garden = ground(500.0);
    garden.add_block(standing([[-0.1, -40.0], [0.1, 40.0]], 0.0, 3.0), None);
    let way = built(&garden).way([-4.0, 0.0, 0.0], [4.0, 0.0, 6.0]).unwrap();
    assert_within(way.air_length().unwrap(), 11.6..=11.9);

    let mut hills = Geometry::new();
    let point = |x: i32, z: i32| [2.0 * x as f32, 4.0 * (0.2 * x as f32).cos(), 2.0 * z as f32];
    for (x, z) in (-60..60).flat_map(|x| (-60..60).map(move |z| (x, z))) {
        let corners = [point(x, z), point(x, z + 1), point(x + 1, z + 1), point(x + 1, z)];
        hills.add_mesh(&corners, [[0, 1, 2], [0, 2, 3]], None).unwrap();
    }
    let level = built(&hills);
    for z in (-50..50).step_by(7) {
        // The string lies on the ground, from slope to slope.
        let exact: f32 = (-7..7).map(|x| distance(point(x, z), point(x + 1, z))).sum();
        let way = level.way(point(-7, z), point(7, z)).unwrap();
        assert_within(way.air_length().unwrap(), exact - 0.1..=1.03 * exact);
    }
}

#[test]
fn sound_finds_a_stairwell_and_a_small_window() {
    let mut tower = shell([[0.0; 2], [12.0, 8.0]], 6.0, None);
    for slab in [[[0.0; 2], [10.0, 8.0]], [[10.0, 0.0], [12.0, 6.5]]] {
        tower.add_block(standing(slab, 2.8, 3.0), None);
    }
    let way = built(&tower).way([6.0, 3.0, 7.0], [2.0, 1.6, 7.0]).unwrap();
    assert_within(way.air_length().unwrap(), 12.2..=12.5);

    let mut cells = shell([[-4.0; 2], [4.0; 2]], HEIGHT, None);
    for (from, to, bottom, top) in [
        (-4.0, 0.0, 0.0, 3.0),
        (0.45, 4.0, 0.0, 3.0),
        (0.0, 0.45, 0.0, 2.0),
        (0.0, 0.45, 2.45, 3.0),
    ] {
        cells.add_block(standing([[-0.1, from], [0.1, to]], bottom, top), None);
    }
    let way = built(&cells).way([-3.0, 0.0, -3.0], [3.0, 1.6, -3.0]).unwrap();
    assert_within(way.air_length().unwrap(), 8.9..=9.3);
}

#[test]
fn a_foot_may_sink_into_the_floor_and_an_ear_may_touch_the_ceiling() {
    let level = built(&two_rooms(&[]));
    for (foot, ear) in [(0.0, 1.6), (-0.04, 1.6), (-0.15, 1.6), (0.0, HEIGHT - 0.1)] {
        assert_eq!(loss_db(&level, [2.0, foot, 0.0], [5.0, ear, 3.0]), 0.0);
    }
}

#[test]
fn every_world_gives_the_same_way() {
    let (foot, ear) = ([-3.0, 0.0, 0.0], [3.0, 1.6, 1.0]);
    let metric = built(&two_rooms(&[5.0])).way(foot, ear).unwrap();
    let upside_down = World::METRIC.with_up(Axis::NegativeY).with_units_per_metre(100.0);
    for world in [World::SOURCE, upside_down] {
        let metre = world.units_per_metre();
        let moved = |[x, y, z]: [f32; 3]| {
            if world == World::SOURCE { [x, -z, y] } else { [x, -y, -z] }.map(|it| it * metre)
        };
        let level = Level::new(world, &two_rooms(&[5.0]).transformed(moved)).unwrap();
        let way = level.way(moved(foot), moved(ear)).unwrap();
        assert_within(way.loss_db() - metric.loss_db(), -0.05..=0.05);
        assert_within(
            way.air_length().unwrap() / metre - metric.air_length().unwrap(),
            -0.05..=0.05,
        );
        assert!(distance(way.seems_from(), moved(metric.seems_from())) < 0.15 * metre);
    }
}

#[test]
fn it_tells_the_surface_under_a_point() {
    let mut geometry = ground(10.0);
    geometry.add_block(standing([[0.0; 2], [2.0; 2]], 0.0, 0.02), Surface::CARPET);
    geometry.add_block(standing([[0.0; 2], [5.0; 2]], 2.8, 3.0), Surface::WOOD);
    let level = built(&geometry);
    let under = |point| level.surface_under(point).unwrap();
    assert_eq!([under([1.0, 0.0, 1.0]), under([1.0, 0.9, 1.0])], [Some(Surface::CARPET); 2]);
    assert_eq!(under([1.0, 2.95, 1.0]), Some(Surface::WOOD));
    assert_eq!([under([4.0, 0.0, 1.0]), under([1.0, 9.0, 1.0]), under([99.0; 3])], [None; 3]);
}
