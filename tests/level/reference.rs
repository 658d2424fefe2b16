//! Other people's levels, and exact answers for some.

use std::collections::HashMap;

use footpace::level::Geometry;

use crate::support::house::built;
use crate::support::{largest, shared};

fn rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(shared(&format!("levels/plans/{name}.csv"))).unwrap();
    text.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn the_plans_ways_are_found_and_no_sealed_room_leaks() {
    let (mut plans, mut errors) = (HashMap::new(), Vec::new());
    let point = |row: &[String]| [1, 2, 3].map(|cell| row[cell].parse::<f32>().unwrap());
    for way in rows("ways") {
        let (level, jumps) = plans.entry(way[0].clone()).or_insert_with_key(|name| {
            (
                built(&Geometry::from_file(shared(&format!("levels/plans/{name}.obj"))).unwrap()),
                rows(name),
            )
        });
        let jump = jumps.iter().find(|jump| jump[0] == way[4]).unwrap();
        let found = level.way(point(jump), point(&way)).unwrap();
        assert_eq!(found.air_length().is_none(), way[6] == "sealed", "{way:?}");
        assert!(way[6] != "in-sight" || found.loss_db() == 0.0, "{way:?}");
        let exact = way[5].parse::<f32>().ok();
        errors.extend(
            exact.zip(found.air_length()).map(|(exact, found)| ((found - exact).abs(), exact)),
        );
    }
    let [worst_m, worst] =
        [largest(errors.iter().map(|it| it.0)), largest(errors.iter().map(|it| it.0 / it.1))];
    println!("of {} ways, the worst is {worst_m} m off, or a share of {worst}", errors.len());
    assert!(worst_m < 0.5 && worst < 0.1);
}

#[test]
#[ignore = "reads ../shared"]
fn the_real_levels_are_read_whole_and_built_within_64_megabytes() {
    for (name, triangles) in [("dungeon.obj", 10_133), ("zdm2.glb", 58_772)] {
        let geometry = Geometry::from_file(shared(&format!("levels/{name}"))).unwrap();
        assert_eq!(geometry.triangles().len(), triangles);
        assert!(allocation_counter::measure(|| drop(built(&geometry))).bytes_max < 64_000_000);
    }
}
