use footpace::level::Geometry;

use super::{ground, loss_db};
use crate::support::house::{HEIGHT, House, built, standing, two_rooms};

#[test]
fn a_doorway_can_be_walled_up_and_opened_again_and_a_clone_stays_as_it_was() {
    let (mut level, mut bricks) = (built(&two_rooms(&[0.0])), Geometry::new());
    let (foot, ear, before) = ([-2.0, 0.0, 2.0], [2.0, 1.6, 2.0], level.clone());
    bricks.add_block(standing([[-0.1, -0.5], [0.1, 0.5]], 0.0, HEIGHT), None);
    level.set_part(1, &bricks).unwrap();
    assert_eq!(level.way(foot, ear).unwrap().air_length(), None);
    assert!(loss_db(&before, foot, ear) < 10.0);
    level.set_part(1, &Geometry::new()).unwrap();
    assert_eq!(level.way(foot, ear), before.way(foot, ear));
}

#[test]
fn parts_that_come_and_go_give_what_one_build_would() {
    let mut random = fastrand::Rng::with_seed(5);
    let houses = [(); 5].map(|()| House::new(&mut random));
    let parts = houses.each_ref().map(House::geometry);
    let (mut streamed, mut whole) = (built(&ground(80.0)), built(&ground(80.0)));
    for (key, part) in [(1, 4), (2, 1), (3, 3), (1, 0), (4, 2)] {
        streamed.set_part(key, &parts[part]).unwrap();
    }
    streamed.set_part(3, &Geometry::new()).unwrap();
    whole.set_parts([(1, &parts[0]), (2, &parts[1]), (4, &parts[2])]).unwrap();
    for house in houses.iter().cycle().take(500) {
        let (foot, ear) = house.ends(house.spot(&mut random), house.spot(&mut random));
        assert_eq!(streamed.way(foot, ear), whole.way(foot, ear));
    }
}

#[test]
fn a_small_part_takes_a_small_share_of_the_work() {
    let mut town = ground(100.0);
    for (x, z) in (0..36).map(|plot| (15.0 * (plot % 6) as f32, 15.0 * (plot / 6) as f32)) {
        let house = two_rooms(&[0.0]).transformed(|point| [point[0] + x, point[1], point[2] + z]);
        house.triangles().for_each(|(corners, surface)| town.add_triangle(corners, surface));
    }
    let (mut level, mut pillar) = (None, Geometry::new());
    pillar.add_block(standing([[2.0; 2], [3.0; 2]], 0.0, HEIGHT), None);
    let whole = allocation_counter::measure(|| level = Some(built(&town)));
    let part =
        allocation_counter::measure(|| level.as_mut().unwrap().set_part(1, &pillar).unwrap());
    assert!(20 * part.count_total < whole.count_total, "{part:?} {whole:?}");
}

#[test]
fn a_square_kilometre_of_open_ground_takes_little_memory() {
    let mut level = None;
    let counts = allocation_counter::measure(|| level = Some(built(&ground(500.0))));
    assert!(counts.bytes_max < 40_000_000, "{counts:?}");
    assert_eq!(loss_db(&level.unwrap(), [-400.0, 0.0, 0.0], [400.0, 1.6, 300.0]), 0.0);
}
