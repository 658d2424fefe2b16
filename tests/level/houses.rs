//! Seeded houses, against exact answers from their plans.

use footpace::level::{Geometry, Level};

use crate::support::house::{House, Rectangle, built};
use crate::support::largest;

fn crosses([low, high]: Rectangle, from: [f32; 2], to: [f32; 2]) -> bool {
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        let [a, b] =
            [low[axis], high[axis]].map(|side| (side - from[axis]) / (to[axis] - from[axis]));
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    enters < leaves
}

/// By Dijkstra's search through the walls' corners. Doorways are higher than both ends.
fn exact_length(house: &House, foot: [f32; 2], ear: [f32; 2]) -> Option<f32> {
    let corners = house.walls.iter().flat_map(|&[[w, n], [e, s]]| {
        [[w - 1e-3, n - 1e-3], [e + 1e-3, n - 1e-3], [w - 1e-3, s + 1e-3], [e + 1e-3, s + 1e-3]]
    });
    let corners = corners.filter(|&corner| house.is_free(corner, 0.0));
    let mut left: Vec<_> = corners.chain([ear]).map(|point| (point, f32::INFINITY)).collect();
    let (mut at, mut length) = (foot, 0.0);
    while at != ear {
        for (point, known) in &mut left {
            let by_here = length + (point[0] - at[0]).hypot(point[1] - at[1]);
            if by_here < *known && !house.walls.iter().any(|&wall| crosses(wall, at, *point)) {
                *known = by_here;
            }
        }
        let nearest = (0..left.len()).min_by(|&a, &b| left[a].1.total_cmp(&left[b].1))?;
        (at, length) = Some(left.swap_remove(nearest)).filter(|it| it.1.is_finite())?;
    }
    Some(length.hypot(1.6))
}

/// Each triangle is turned at random, and shrunk to leave cracks. Slivers and repeats are added.
fn damaged(geometry: &Geometry, random: &mut fastrand::Rng) -> Geometry {
    let mut damaged = Geometry::new();
    for (corners, _) in geometry.triangles() {
        let [a, b, c] = corners.map(|corner| corner.map(|it| it + 0.002 * (random.f32() - 0.5)));
        let triangle = if random.bool() { [a, b, c] } else { [a, c, b] };
        let extra = [[a, a, b], [a, b, b.map(|it| it + 1e-4)], triangle][random.usize(..3)];
        [triangle, extra].into_iter().for_each(|it| damaged.add_triangle(it, None));
    }
    damaged
}

fn houses(count: u64) -> impl Iterator<Item = (House, Level, fastrand::Rng)> {
    (0..count).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let house = House::new(&mut random);
        let geometry =
            if seed % 2 == 0 { house.geometry() } else { damaged(&house.geometry(), &mut random) };
        (house, built(&geometry), random)
    })
}

#[test]
fn ways_are_within_a_tenth_and_half_a_metre_and_none_leaks() {
    let (mut errors, mut sealed) = (Vec::new(), 0);
    for (house, level, mut random) in houses(30) {
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| house.spot(&mut random));
            let (foot, ear) = house.ends(from, to);
            let way = level.way(foot, ear).unwrap();
            match exact_length(&house, from, to) {
                Some(exact) => errors.push((way.air_length().unwrap() - exact, exact)),
                None => {
                    assert!(way.air_length().is_none() && way.loss_db() >= 20.0, "{way:?}");
                    sealed += 1;
                }
            }
        }
    }
    let close =
        errors.iter().filter(|(error, exact)| error.abs() <= (0.1 * exact).min(0.5)).count();
    let worst = largest(errors.iter().map(|(error, exact)| error.abs() / exact));
    println!(
        "{close} of {} are close, the worst is {worst} off, and {sealed} are sealed",
        errors.len()
    );
    assert!(sealed > 30 && 100 * close >= 98 * errors.len() && worst < 0.25);
    assert!(largest(errors.iter().map(|(error, _)| -error)) < 0.05, "a way is too short");
}

#[test]
fn both_directions_give_the_same() {
    for (house, level, mut random) in houses(4) {
        for _ in 0..200 {
            let (foot, ear) = house.ends(house.spot(&mut random), house.spot(&mut random));
            let [there, back] = [level.way(foot, ear), level.way(ear, foot)].map(Result::unwrap);
            assert_eq!(
                (there.air_length(), there.loss_db(), there.dulling_db()),
                (back.air_length(), back.loss_db(), back.dulling_db())
            );
        }
    }
}

#[test]
fn ten_centimetres_change_the_loss_by_three_decibels_at_most() {
    let mut jumps = Vec::new();
    for (house, level, mut random) in houses(10) {
        for _ in 0..100 {
            let (from, start, (sine, cosine)) =
                (house.spot(&mut random), house.spot(&mut random), (6.3 * random.f32()).sin_cos());
            let walk = (0..60).map(|step| {
                [start[0] + 0.1 * step as f32 * sine, start[1] + 0.1 * step as f32 * cosine]
            });
            let ends =
                walk.take_while(|&to| house.is_free(to, 0.08)).map(|to| house.ends(from, to));
            let losses: Vec<_> =
                ends.map(|(foot, ear)| super::loss_db(&level, foot, ear)).collect();
            jumps.extend(losses.array_windows().map(|[a, b]| (a - b).abs()));
        }
    }
    assert!(jumps.len() > 10_000);
    super::assert_within(largest(jumps), 0.5..=3.0);
}

#[test]
fn a_guard_hears_just_what_the_whole_way_says_and_nothing_is_allocated() {
    let (house, mut level, mut random) = houses(1).next().unwrap();
    level.set_door(0, crate::support::house::leaf(0.0, 0.0)).unwrap();
    let (mut heard, mut differing) = (0, 0);
    let counts = allocation_counter::measure(|| {
        for _ in 0..2000 {
            let (foot, ear) = house.ends(house.spot(&mut random), house.spot(&mut random));
            let radius = 40.0 * random.f32();
            let is_heard = level.hear_sound(foot, radius, ear).unwrap().is_some();
            heard += usize::from(is_heard);
            differing +=
                usize::from(is_heard != level.way(foot, ear).unwrap().is_heard_within(radius));
        }
        let _ = (level.room_at(house.placed([1.0; 3])), level.surface_under([0.0; 3]));
    });
    assert_eq!((counts.count_total, differing), (0, 0));
    assert!((400..1600).contains(&heard), "{heard}");
}
