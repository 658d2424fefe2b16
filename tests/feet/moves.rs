//! What feet do besides walking.

use std::f64::consts::PI;

use footpace::{Support, Water};

use super::*;
use crate::support::feed::silence;

const SIDES: [(Foot, f64); 2] = [(Foot::Left, -1.0), (Foot::Right, 1.0)];

/// `foot` gives ahead and up from the time and the side, and the body goes at this speed.
fn play(m_per_s: f64, foot: impl Fn(f64, f64) -> [f64; 2]) -> impl Iterator<Item = Frame> {
    times(60.0, 6.0).map(move |t| {
        let place = |side| [foot(t, side)[0], foot(t, side)[1], 0.1 * side];
        posed(t, [m_per_s * t, 0.0, 0.0], SIDES.map(|(foot, side)| (foot, place(side))))
    })
}

/// From 0 up to 1 and back, within this span.
fn arc(t: f64, span_s: Range<f64>) -> f64 {
    libm::sin(PI * ((t - span_s.start) / (span_s.end - span_s.start)).clamp(0.0, 1.0))
}

#[test]
fn idling_swimming_rolling_and_dying_make_no_steps() {
    type Move = (&'static str, f64, fn(f64, f64) -> [f64; 2]);
    let moves: [Move; 6] = [
        ("sways", 0.0, |t, side| {
            [0.05 * libm::sin(2.0 * t), 0.09 + 0.012 * libm::sin(3.0 * t + side)]
        }),
        ("taps its toes", 0.0, |t, side| [0.1, 0.02 + 0.05 * (side * libm::sin(9.0 * t)).max(0.0)]),
        ("treads water", 0.0, |t, side| {
            [0.2 * side * libm::cos(6.0 * t), -1.2 - 0.15 * side * libm::sin(6.0 * t)]
        }),
        ("kicks as it swims", 1.2, |t, side| {
            [-0.9 + 0.04 * libm::cos(20.0 * t), 0.2 * side * libm::sin(10.0 * t)]
        }),
        ("rolls", 3.0, |t, side| {
            let turn = 2.0 * PI * t / 0.8 + 0.3 * side;
            [-0.5 * libm::sin(turn), 0.6 - 0.5 * libm::cos(turn)]
        }),
        ("is thrown down", 0.0, |t, side| {
            [
                0.5 * (2.0 * t - 4.0).clamp(0.0, 1.0),
                0.09 + (0.4 + 0.04 * side) * arc(t, 2.0..2.55 + 0.06 * side),
            ]
        }),
    ];
    for_all(0..moves.len(), |&index| {
        let (name, m_per_s, foot) = moves[index];
        silence(&events(&natural(), play(m_per_s, foot)))
            .map_err(|heard| format!("{name}: {heard}"))
    });
}

#[test]
fn feet_that_walk_on_are_silent_in_the_air_in_a_slide_and_when_dead() {
    for_all([Support::Air, Support::Sliding, Support::Off], |&support| {
        silence(&events(&natural(), Stride::RUN.frames(60.0, 4.0).map(|it| it.support(support))))
    });
}

#[test]
fn strokes_crawls_and_ladders_go_by_speed() {
    let dresses: [fn(Frame) -> Frame; 3] = [
        |it| it.support(Support::Air).water(Water::Waist),
        |it| it.support(Support::Crawling),
        |it| it.support(Support::Ladder),
    ];
    for_all(dresses, |dress| {
        let frames = Stride::WALK.frames(60.0, 6.0);
        let bare = frames
            .clone()
            .map(|it| Frame::new(it.get_time_s()).position(it.get_position().unwrap()));
        let heard = events(&natural(), frames.map(dress));
        require(heard.len() > 4 && heard == events(&natural(), bare.map(dress)), story(&heard))
    });
}

#[test]
fn a_landing_on_two_feet_is_one_landing() {
    let by_plant = Rules::default().edit().trigger(footpace::Trigger::Plant).build().unwrap();
    let rule_sets = [natural(), by_plant];
    let cases = [-0.06, 0.0, 0.1].into_iter().flat_map(|late_s| [(0, late_s), (1, late_s)]);
    for_all(cases, |&(rules, late_s)| {
        let frames = times(60.0, 3.0).map(|t| {
            let height_m = (4.9 * (t - 1.0) * (1.8 - t)).max(0.0);
            let tucked = |side: f64| 0.09 + 0.4 * arc(t, 1.0..1.8 + late_s + 0.05 * side);
            let pose = SIDES.map(|(foot, side)| {
                (foot, [0.3 * side * arc(t, 1.0..1.8), tucked(side), 0.1 * side])
            });
            posed(t, [0.0, height_m, 0.0], pose).grounded(height_m == 0.0)
        });
        let heard = events(&rule_sets[rules], frames);
        require(heard.iter().map(Event::kind).eq([EventKind::Landing]), story(&heard))
    });
}

#[test]
fn a_turn_on_the_spot_sounds_and_a_turn_with_no_animation_does_not() {
    for_all([24.0, 60.0, 240.0], |&hz| {
        let turn = |lift_m: f64| {
            times(hz, 5.2).map(move |t| {
                // Each second, one foot and then the other goes a quarter of the way round.
                let pose = SIDES.map(|(foot, side)| {
                    let (whole, part) =
                        ((t + 0.25 * side).floor(), (t + 0.25 * side).rem_euclid(1.0));
                    let (sin, cos) =
                        libm::sincos(PI / 2.0 * (whole + ((part - 0.35) / 0.4).clamp(0.0, 1.0)));
                    (
                        foot,
                        [
                            0.15 * side * sin,
                            0.09 + lift_m * arc(part, 0.35..0.75),
                            0.15 * side * cos,
                        ],
                    )
                });
                posed(t, [0.0; 3], pose)
            })
        };
        let contacts: Vec<_> =
            (1..=10).map(|it| (f64::from(it) / 2.0, SIDES[it as usize % 2].0)).collect();
        silence(&events(&natural(), turn(0.0)))?;
        Score::of(&events(&natural(), turn(0.05)), &contacts, 0.0..6.0).is_whole()
    });
}

#[test]
fn a_march_on_the_spot_sounds() {
    let frames =
        play(0.0, |t, side| [0.0, 0.09 + 0.25 * (side * libm::sin(2.0 * PI * t)).max(0.0)]);
    let contacts: Vec<_> =
        (1..12).map(|it| (f64::from(it) / 2.0, SIDES[it as usize % 2].0)).collect();
    Score::of(&events(&natural(), frames), &contacts, 0.0..5.8).is_whole().unwrap();
}

#[test]
fn a_silent_foot_has_its_reason() {
    let roll = play(3.0, |t, _| [-0.5 * libm::sin(8.0 * t), 0.6 - 0.5 * libm::cos(8.0 * t)]);
    assert!(reasons(&natural(), roll).contains(&Reason::NoFooting));
}

#[test]
fn feet_that_have_hung_far_down_step_again() {
    // In a fall, before a stand, and with neither to show where the ground is.
    for_all(
        [(Support::Air, 3.0, 3.6), (Support::Ground, 4.0, 4.6), (Support::Ground, 3.0, 6.1)],
        |&(support, walks_s, from_s)| {
            let stride = Stride { slide: 0.5, ..Stride::WALK };
            let frames = times(60.0, 9.0).map(|t| {
                let (hang_m, walked_s) =
                    (0.5 * arc(t, 2.0..3.0), t.min(2.1) + (t - walks_s).max(0.0));
                let pose =
                    stride.pose(t, walked_s).map(|(foot, [x, y, z])| (foot, [x, y - hang_m, z]));
                posed(t, stride.body(walked_s), pose).support(if hang_m > 1e-6 {
                    support
                } else {
                    Support::Ground
                })
            });
            let contacts: Vec<_> =
                stride.contacts(9.0).iter().map(|it| (it.0 + walks_s - 2.1, it.1)).collect();
            Score::of(&events(&natural(), frames), &contacts, from_s..8.8).is_whole()
        },
    );
}

#[test]
fn a_stand_forgets_the_stride_before_it() {
    let frames = times(60.0, 5.0).map(|t| {
        let (stride, walked_s) = (Stride { lift: 0.3, ..Stride::WALK }, t.min(2.1));
        let lift_m = |foot| if foot == Foot::Left { 0.12 * arc(t, 4.0..4.2) } else { 0.0 };
        let pose =
            stride.pose(t, walked_s).map(|(foot, [x, y, z])| (foot, [x, y + lift_m(foot), z]));
        posed(t, stride.body(walked_s), pose)
    });
    Score::of(&events(&natural(), frames), &[(4.2, Foot::Left)], 2.5..5.0).is_whole().unwrap();
}
