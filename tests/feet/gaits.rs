//! Seeded gaits: each contact is found once, and on time.

use std::cell::RefCell;

use fastrand::Rng;
use footpace::Axis;

use super::*;

const SECONDS: f64 = 8.0;

fn any_stride(random: &mut Rng) -> Stride {
    let base = [Stride::WALK, Stride::CREEP, Stride::RUN][random.usize(..3)];
    Stride {
        leg_m: between(random, 0.2, 2.0),
        speed: base.speed * between(random, 0.8, 1.25),
        cycle_s: base.cycle_s * between(random, 0.85, 1.15),
        lift: base.lift * between(random, 0.7, 1.4),
        is_toe: random.bool(),
        heading: 7.0 * random.f64(),
        feet: [stride::TWO, stride::TWO, stride::FOUR][random.usize(..3)],
        ..base
    }
}

/// Varies 200 gaits, each at its own frame rate and with its own noise, and gives the median error.
fn check(vary: impl Fn(Stride, &mut Rng) -> Stride) -> f64 {
    let random = &mut Rng::with_seed(25);
    let case = |seed| (vary(any_stride(random), random), between(random, 24.0, 240.0), seed);
    let errors_s = RefCell::new(Vec::new());
    for_all((0..200).map(case), |&(stride, hz, seed)| {
        let mut random = Rng::with_seed(seed);
        let noise_m = 0.002 * stride.leg_m * random.f64();
        let frames = times(hz, SECONDS).map(|t| {
            let mut shake = |it: f64| it + noise_m * (random.f64() - 0.5);
            posed(t, stride.body(t), stride.pose(t, t).map(|it| (it.0, it.1.map(&mut shake))))
        });
        let from_s = 1.25 * stride.cycle_s * stride.time_scale();
        let heard = events(&stride.rules(), frames);
        let score = Score::of(&heard, &stride.contacts(SECONDS), from_s..SECONDS - 0.2);
        errors_s.borrow_mut().extend(&score.errors_s);
        // Until it is known whether the feet are fitted to a slope, one sound may be mistimed.
        let is_sloped = !matches!(stride.ground, Ground::Slope(0.0) | Ground::Stairs(_));
        match (score.missed.len(), score.extra.len()) {
            (1, 1) if is_sloped => {
                require((score.missed[0].0 - score.extra[0].0).abs() < 0.15, score)
            }
            _ => score.is_whole(),
        }
    });
    median_error_s(&errors_s.into_inner())
}

#[test]
fn at_any_size_rate_and_heading() {
    let error_s = check(|stride, _| stride);
    assert!(error_s < 0.025, "{error_s}");
}

#[test]
fn with_feet_that_slide_round_a_bend() {
    let error_s = check(|stride, random| Stride {
        slide: between(random, 0.4, 2.5),
        turning: 2.0 * random.f64() - 1.0,
        ..stride
    });
    assert!(error_s < 0.025, "{error_s}");
}

#[test]
fn on_the_spot() {
    let error_s = check(|stride, _| Stride { slide: 0.0, ..stride });
    assert!(error_s < 0.025, "{error_s}");
}

#[test]
fn on_slopes_with_and_without_ik() {
    let error_s = check(|stride, random| {
        let ground = [Ground::Ignored, Ground::Slope][random.usize(..2)](0.7 * random.f64() - 0.35);
        Stride { ground, ..stride }
    });
    assert!(error_s < 0.025, "{error_s}");
}

#[test]
fn up_and_down_stairs() {
    let error_s = check(|stride, random| {
        let ground = Ground::Stairs([0.6, -0.6][random.usize(..2)]);
        Stride {
            ground,
            speed: 0.65,
            cycle_s: 1.1,
            duty: 0.62,
            lift: 0.1,
            feet: stride::TWO,
            ..stride
        }
    });
    assert!(error_s < 0.05, "{error_s}");
}

#[test]
fn an_animation_that_walks_another_way_than_the_body_goes() {
    for_all(
        [Stride::WALK, Stride::RUN].into_iter().flat_map(|it| [(it, 1.6), (it, 3.1)]),
        |&(stride, heading)| {
            let body = Stride { heading, ..stride };
            let frames = times(60.0, SECONDS).map(|t| posed(t, body.body(t), stride.pose(t, t)));
            is_on_the_feet(&stride, &events(&natural(), frames), SECONDS)
        },
    );
}

#[test]
fn a_blend_that_goes_from_a_walk_to_a_run_and_back() {
    for_all([false, true], |&is_toe| {
        let walk = Stride { is_toe, cycle_s: 0.85, ..Stride::WALK };
        let run = Stride { is_toe, cycle_s: 0.85, ..Stride::RUN };
        let frames = times(60.0, 20.0).scan(0.0, |x, t| {
            let mix = |from: f64, to: f64| from + (to - from) * (1.0 - libm::cos(0.6 * t)) / 2.0;
            *x += 0.9 * mix(walk.speed, run.speed) / 60.0;
            let both = walk.pose(t, t).zip(run.pose(t, t));
            Some(posed(
                t,
                [*x, 0.0, 0.0],
                both.map(|(a, b)| (a.0, [0, 1, 2].map(|i| mix(a.1[i], b.1[i])))),
            ))
        });
        is_on_the_feet(&walk, &events(&natural(), frames), 20.0)
    });
}

#[test]
fn an_animation_at_a_lower_rate_than_the_frames() {
    for_all([(60.0, 20.0), (64.0, 60.0), (144.0, 30.0)], |&(hz, animation_hz)| {
        let stride = Stride::WALK;
        let shown = |t: f64| stride.pose(t, (t * animation_hz).floor() / animation_hz);
        let frames = times(hz, SECONDS).map(|t| posed(t, stride.body(t), shown(t)));
        is_on_the_feet(&stride, &events(&natural(), frames), SECONDS)
    });
}

#[test]
fn a_contact_lies_between_frames() {
    let heard = events(&natural(), Stride::RUN.frames(24.0, SECONDS));
    let gaps_s = gaps_s(&heard[2..]);
    let uneven_s = gaps_s.iter().map(|it| it - Stride::RUN.cycle_s / 2.0).collect::<Vec<_>>();
    // Whole frames would give 7 and 35 ms.
    assert!(crate::support::largest(uneven_s.iter().map(|it| it.abs())) < 0.02, "{gaps_s:?}");
}

/// The same walk, with every point put through `place`.
fn moved(place: impl Fn([f32; 3], f32) -> [f32; 3]) -> impl Iterator<Item = Frame> {
    Stride::WALK.frames(60.0, SECONDS).map(move |frame| {
        let place = |point: Option<_>| place(point.unwrap(), frame.get_time_s() as f32);
        let frame = frame.position(place(frame.get_position()));
        [Foot::Left, Foot::Right]
            .into_iter()
            .fold(frame, |it, foot| it.foot(foot, place(it.get_foot(foot))))
    })
}

#[test]
fn in_any_world_for_any_up_and_on_a_platform() {
    let y_down = World::METRIC.with_up(Axis::NegativeY).with_units_per_metre(16.0);
    let platform = [-3.0, 1.0, 2.0];
    let riding = moved(|it, t| [0, 1, 2].map(|axis| it[axis] + platform[axis] * t));
    let cases: [(World, Vec<Frame>); 6] = [
        (World::SOURCE, moved(|[x, y, z], _| [x, -z, y].map(|it| 40.0 * it)).collect()),
        (y_down, moved(|[x, y, _], _| [16.0 * x, -16.0 * y, 0.0]).collect()),
        (
            World::METRIC,
            moved(|[x, y, z], _| [0.8 * y - 0.6 * z, x, 0.6 * y + 0.8 * z])
                .map(|it| it.up([4.0, 0.0, 3.0]))
                .collect(),
        ),
        (World::METRIC, riding.map(|it| it.ground_velocity(platform)).collect()),
        (World::METRIC, moved(|[x, y, z], _| [x + 4000.0, y, z - 4000.0]).collect()),
        (World::METRIC, moved(|[x, y, z], t| [x + 50.0 * (t / 3.0).floor(), y, z]).collect()),
    ];
    for_all(0..cases.len(), |&index| {
        let (rules, mut walker) = (natural(), Walker::new(cases[index].0));
        let heard = cases[index]
            .1
            .iter()
            .flat_map(|it| walker.advance(&rules, it).events().collect::<Vec<_>>());
        is_on_the_feet(&Stride::WALK, &heard.collect::<Vec<_>>(), SECONDS)
    });
}

#[test]
fn a_position_at_the_hips_costs_only_the_first_stride() {
    for_all([0.0, 1.0], |&slide| {
        let stride = Stride { slide, ..Stride::WALK };
        let at_hips =
            |it: Frame| it.position(it.get_position().map(|[x, y, z]| [x, y + 0.9, z]).unwrap());
        is_on_the_feet(
            &stride,
            &events(&natural(), stride.frames(60.0, SECONDS).map(at_hips)),
            SECONDS,
        )
    });
}
