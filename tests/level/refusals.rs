use footpace::World;
use footpace::level::{Block, Geometry, Level, LevelError, Tile};

use super::{ground, loss_db};
use crate::support::house::{built, two_rooms};

#[test]
fn bad_geometry_is_named_and_leaves_the_level_as_it_was() {
    let mut level = built(&two_rooms(&[]));
    let with = |corner: f32| {
        let mut geometry = ground(1.0);
        geometry.add_triangle([[0.0; 3], [1.0; 3], [corner, 0.0, 0.0]], None);
        geometry
    };
    let (mut wall, mut flat) = (Geometry::new(), Geometry::new_2d());
    wall.add_block(Block::new([0.0; 3], [9000.0; 3]), None);
    flat.add_line([0.0; 2], [1.0; 2], None);
    assert_eq!(level.set_part(0, &with(f32::NAN)), Err(LevelError::NotFinite(12)));
    assert_eq!(level.set_part(0, &with(f32::INFINITY)), Err(LevelError::NotFinite(12)));
    assert_eq!(level.set_part(0, &with(16_001.0)), Err(LevelError::TooFar(12)));
    assert_eq!(level.set_part(0, &wall), Err(LevelError::TooLarge));
    assert_eq!(level.set_part(1, &flat), Err(LevelError::MixedDimensions));
    assert_eq!(loss_db(&level, [-1.0, 0.0, 0.0], [1.0; 3]), 20.0);

    let bad_mesh = wall.add_mesh(&[[0.0; 3]; 3], [[0, 1, 2], [0, 1, 3]], None);
    assert_eq!((bad_mesh, wall.triangles().len()), (Err(LevelError::NoSuchVertex(3)), 12));
    let tiles = |counts, size| Geometry::from_tiles(counts, [0.0; 2], size, |_, _| Tile::Wall);
    assert_eq!(tiles([usize::MAX, 2], [1.0; 2]), Err(LevelError::TooManyTriangles));
    assert_eq!(tiles([2, 2], [1.0, 0.0]), Err(LevelError::OutOfRange("a tile's size")));
}

#[test]
fn a_bad_number_in_a_question_is_named() {
    let mut level = built(&two_rooms(&[0.0]));
    let (fine, named) = ([1.0; 3], |name| Some(LevelError::OutOfRange(name)));
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let point = [0.0, bad, 0.0];
        assert_eq!(level.way(point, fine).err(), named("the sound"));
        assert_eq!(level.hear_sound(fine, 9.0, point).err(), named("the ear"));
        assert_eq!(
            [level.room_at(point).err(), level.surface_under(point).err()],
            [named("the point"); 2]
        );
        assert_eq!(level.set_door(0, Block::new(point, fine)).err(), named("the door's centre"));
        assert_eq!(
            level.set_door(0, Block::new(fine, [1.0, 1.0, bad])).err(),
            named("the door's size or rotation")
        );
    }
    assert_eq!(level.hear_sound(fine, f32::NAN, fine).err(), named("the hearing radius"));
    assert_eq!(level.way_within(fine, fine, -1.0).err(), named("the longest way"));
    assert!(level.set_door(0, Block::new(fine, fine).rotated([0.0; 4])).is_err());
}

#[test]
fn any_soup_and_any_points_give_finite_answers() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = || {
        let scale = [0.0, 1.0, 8.0, 8.0, 8.0, 30.0][random.usize(..6)];
        [(); 3].map(|()| (scale * (random.f32() - 0.5) * 4.0).round() / 4.0)
    };
    for world in [World::METRIC, World::TOP_DOWN_2D].repeat(3) {
        let mut soup = if world == World::METRIC { Geometry::new() } else { Geometry::new_2d() };
        (0..60).for_each(|_| soup.add_triangle([point(), point(), point()], None));
        let mut level = Level::new(world, &soup).unwrap();
        (0..20).for_each(|door| _ = level.set_door(door, Block::new(point(), point())));
        for round in 0..1000 {
            let (sound, ear) =
                (point().map(|it| if round % 9 == 0 { 1e7 * it } else { it }), point());
            let way = level.hear_sound(sound, f32::INFINITY, ear).unwrap().unwrap();
            let numbers = [
                way.direction(),
                way.seems_from(),
                [way.loss_db(), way.dulling_db(), way.air_length().unwrap_or(0.0)],
            ];
            assert!(
                numbers.as_flattened().iter().all(|it| it.is_finite()) && way.loss_db() >= 0.0,
                "{way:?}"
            );
        }
        let room = level.room_at(point()).unwrap();
        assert!(room.reverb_s() >= 0.0 && room.gain() <= 1.0, "{room:?}");
    }
}
