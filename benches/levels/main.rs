//! The level's model beside parry3d, and the reverb beside kira's. `docs/performance.md` has the method.
//!
//! It takes level files as its arguments. With none it makes a street of houses.

mod crowd;
#[path = "../../tests/support/house.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod house;
mod reverb;
mod site;

use std::hint::black_box;
use std::time::Instant;

use footpace::Preset;
use footpace::level::{Block, Geometry};
use house::{House, built};
use parry3d::math::Vector;
use parry3d::query::{Ray, RayCast};
use site::{Site, parry_mesh};

const REACH_M: f32 = 30.0;

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let elapsed = start.elapsed();
    drop(result);
    elapsed.as_secs_f64()
}

fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share) as usize]
}

/// The median of each column.
fn medians<const N: usize>(rounds: usize, round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rows: Vec<_> = std::iter::repeat_with(round).take(rounds).collect();
    std::array::from_fn(|column| {
        percentile(&mut rows.iter().map(|row| row[column]).collect::<Vec<_>>(), 0.5)
    })
}

fn joined(parts: impl IntoIterator<Item = Geometry>) -> Geometry {
    let mut whole = Geometry::new();
    for part in parts {
        part.triangles().for_each(|(corners, surface)| whole.add_triangle(corners, surface));
    }
    whole
}

/// Side by side, off the grid of the first.
fn ten_of(geometry: &Geometry) -> Geometry {
    let xs = || geometry.triangles().flat_map(|it| it.0).map(|corner| corner[0]);
    let width = xs().fold(f32::MIN, f32::max) - xs().fold(f32::MAX, f32::min) + 7.7;
    joined(
        (0..10).map(|it| geometry.clone().transformed(|[x, y, z]| [x + width * it as f32, y, z])),
    )
}

/// A square kilometre of gentle hills, with this many squares a side.
fn open_ground(squares: u16) -> Geometry {
    let (mut ground, side_m) = (Geometry::new(), 1000.0 / f32::from(squares));
    let point = |x: u16, z: u16| {
        let [x, z] = [x, z].map(|it| f32::from(it) * side_m);
        [x, 3.0 * (x / 20.0).sin() * (z / 30.0).sin(), z]
    };
    for (x, z) in (0..squares).flat_map(|x| (0..squares).map(move |z| (x, z))) {
        ground.add_triangle([point(x, z), point(x, z + 1), point(x + 1, z + 1)], None);
        ground.add_triangle([point(x, z), point(x + 1, z + 1), point(x + 1, z)], None);
    }
    ground
}

fn report(name: &str, geometry: &Geometry, rounds: usize) -> Site {
    let [build_s, parry_build_s] =
        medians(rounds, || [seconds(|| built(geometry)), parry_mesh(geometry).1]);
    let memory = allocation_counter::measure(|| drop(built(geometry)));
    let mut site = Site::new(geometry);
    let ends: Vec<_> = (0..400 * rounds).map(|_| site.foot_and_ear(REACH_M)).collect();
    let (mut in_sight, Site { level, mesh, .. }) = (0, &site);
    let [query_s, slow_query_s, ray_s] = medians(rounds, || {
        let query =
            |&(foot, ear): &(Vector, Vector)| seconds(|| level.way_within(foot, ear, REACH_M));
        let mut queries: Vec<_> = ends.iter().map(query).collect();
        let ray = |&(foot, ear): &(Vector, Vector)| {
            let from = foot + Vector::Y * 0.05;
            mesh.cast_local_ray(&Ray::new(from, ear - from), 1.0, false).is_none()
        };
        let rays_s = seconds(|| in_sight = ends.iter().filter(|it| ray(it)).count());
        [percentile(&mut queries, 0.5), percentile(&mut queries, 0.99), rays_s / ends.len() as f64]
    });
    let mut cube = Geometry::new();
    cube.add_block(Block::new(ends[0].1, [1.0; 3]), None);
    let [part_s, door_s] = medians(rounds, || {
        let (mut level, leaf) = (level.clone(), Block::new(ends[1].1, [1.0, 2.0, 0.05]));
        [seconds(|| level.set_part(1, &cube)), seconds(|| level.set_door(0, leaf))]
    });
    println!("\n{name}: {} triangles", geometry.triangles().len());
    println!(
        "  build {:.0} ms, {:.1} times parry3d's; {:.1} MB at most",
        1e3 * build_s,
        build_s / parry_build_s,
        memory.bytes_max as f64 / 1e6
    );
    println!(
        "  query {:.1} µs at the median, or {:.1} of parry3d's rays; {:.0} µs at p99; {}% in sight",
        1e6 * query_s,
        query_s / ray_s,
        1e6 * slow_query_s,
        100 * in_sight / ends.len()
    );
    println!("  adding a crate {:.1} ms; moving a door {:.0} µs", 1e3 * part_s, 1e6 * door_s);
    site
}

/// Walks ears away in steps of 10 cm, up to 5 m or the next wall.
fn report_jumps(site: &mut Site, walks: usize) {
    let mut jumps_db = Vec::new();
    for _ in 0..walks {
        let ((foot, ear), turn) = (site.foot_and_ear(REACH_M), 6.3 * site.random.f32());
        let step = Vector::new(turn.cos(), 0.0, turn.sin()) * 0.1;
        let ears = (0..50)
            .map(|it| ear + step * it as f32)
            .take_while(|&it| site.is_clear(it, step * 2.0));
        let losses: Vec<_> = ears.map(|ear| site.level.way(foot, ear).unwrap().loss_db()).collect();
        jumps_db.extend(losses.array_windows().map(|[a, b]| f64::from((a - b).abs())));
    }
    let (over, all) = (jumps_db.iter().filter(|&&it| it > 3.0).count(), jumps_db.len());
    let worst_db = percentile(&mut jumps_db, 1.0);
    println!(
        "  {over} of {all} moves of 10 cm change the loss by over 3 dB; the worst by {worst_db:.1}"
    );
}

fn main() -> Result<(), footpace::FileError> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --benches` only checks that it runs.
    let is_timed = arguments.iter().any(|argument| argument == "--bench");
    let rounds = if is_timed { 5 } else { 1 };
    let mut levels = Vec::new();
    for path in arguments.iter().filter(|argument| !argument.starts_with("--")) {
        levels.push((path.as_str(), Geometry::from_file(path)?));
    }
    if levels.is_empty() {
        let house = House::new(&mut fastrand::Rng::with_seed(0)).geometry();
        levels.push(("a street", ten_of(&house)));
    }
    reverb::report(8 * rounds + 1);
    for (name, geometry) in &levels {
        let mut site = report(name, geometry, rounds);
        report_jumps(&mut site, 80 * rounds * rounds);
        for preset in [Preset::Natural, Preset::Consistent] {
            crowd::report(&mut site, preset, 2 * rounds);
        }
        if is_timed {
            report(&format!("ten of {name}"), &ten_of(geometry), rounds);
        }
    }
    for squares in [1, 250].into_iter().filter(|_| is_timed) {
        report("a square kilometre of open ground", &open_ground(squares), rounds);
    }
    Ok(())
}
