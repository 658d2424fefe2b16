//! Levels in 2D.

use footpace::level::{Block, Geometry, Level, Room, Tile};
use footpace::{Axis, Surface, World};

use super::{assert_within, loss_db};

const CELLAR: [&[u8]; 7] = [
    b"###########",
    b"#...#...#.#",
    b"#...#...#.#",
    b"#...#,,,#.#",
    b"#...#...#.#",
    b"#.......#.#",
    b"====#######",
];

/// Tiles of 16 units, in rows that go this way along Y.
fn cellar(world: World, down: f32) -> Level {
    let tile = |x: usize, y: usize| match CELLAR[y][x] {
        b'#' => Tile::Wall,
        b'=' => Tile::WallOf(Surface::METAL),
        b',' => Tile::Floor(Surface::GRAVEL),
        _ => Tile::Open,
    };
    Level::new(world, &Geometry::from_tiles([11, 7], [0.0; 2], [16.0, 16.0 * down], tile).unwrap())
        .unwrap()
}

#[test]
fn sound_goes_round_tiles_whatever_their_size_and_the_view() {
    let side_on = World::SIDE_ON_2D.with_up(Axis::NegativeY);
    for (world, down) in [
        (World::TOP_DOWN_2D, 1.0),
        (World::TOP_DOWN_2D, -1.0),
        (World::SIDE_ON_2D, -1.0),
        (side_on, 1.0),
    ] {
        for metre in [8.0, 16.0, 32.0] {
            let mut level = cellar(world.with_units_per_metre(metre), down);
            // Each has a layer of its own for z.
            let at = |x: f32, y: f32, z| [16.0 * x, 16.0 * y * down, z];
            let way = level.way(at(1.5, 2.0, 3.0), at(7.5, 2.0, 900.0)).unwrap();
            assert_eq!(way.straight_length(), 96.0);
            assert_within(way.air_length().unwrap() / 16.0, 8.6..=9.2);
            assert_eq!(level.way(at(7.5, 2.0, 0.0), at(9.5, 2.0, 0.0)).unwrap().air_length(), None);

            level.set_door(0, Block::new(at(4.5, 5.5, 0.0), [4.0, 16.0, 0.0])).unwrap();
            assert_eq!(loss_db(&level, at(2.0, 5.5, 0.0), at(7.0, 5.5, 0.0)), 10.0);
        }
    }
}

#[test]
fn tiles_that_touch_at_their_corners_are_a_wall() {
    let is_wall = |x: usize, y: usize| x == y || [x, y].iter().any(|it| it % 9 == 0);
    let tile = |x, y| if is_wall(x, y) { Tile::Wall } else { Tile::Open };
    let level = Level::new(
        World::TOP_DOWN_2D,
        &Geometry::from_tiles([10; 2], [0.0; 2], [1.0; 2], tile).unwrap(),
    );
    assert_eq!(level.unwrap().way([3.0, 7.0, 0.0], [7.0, 3.0, 0.0]).unwrap().air_length(), None);
}

#[test]
fn the_surface_is_the_floor_from_above_and_the_ground_from_the_side() {
    let above = cellar(World::TOP_DOWN_2D.with_units_per_metre(16.0), 1.0);
    assert_eq!(above.surface_under([100.0, 56.0, 5.0]), Ok(Some(Surface::GRAVEL)));
    assert_eq!(above.surface_under([100.0, 40.0, 5.0]), Ok(None));
    let side = cellar(World::SIDE_ON_2D.with_units_per_metre(16.0), -1.0);
    assert_eq!(side.surface_under([30.0, -96.0, 0.0]), Ok(Some(Surface::METAL)));
    assert_eq!(loss_db(&side, [30.0, -98.0, 0.0], [50.0, -30.0, 0.0]), 0.0, "a sunken foot");
}

#[test]
fn a_walled_room_rings_as_one_three_metres_high_and_a_field_does_not() {
    let tile = |x: usize, y: usize| {
        if x.is_multiple_of(11) || y.is_multiple_of(7) {
            Tile::Wall
        } else {
            Tile::Floor(Surface::WOOD)
        }
    };
    let level = Level::new(
        World::TOP_DOWN_2D,
        &Geometry::from_tiles([12, 8], [0.0; 2], [1.0; 2], tile).unwrap(),
    )
    .unwrap();
    let ratio = level.room_at([4.0, 3.0, 0.0]).unwrap().reverb_s()
        / Room::of_size_m([10.0, 6.0, 3.0]).reverb_s();
    assert_within(ratio, 0.9..=1.1);
    assert_eq!(level.room_at([-20.0, 3.0, 0.0]), Ok(Room::OPEN));
}
