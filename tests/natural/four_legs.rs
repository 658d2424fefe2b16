//! A walk, a trot and a gallop, over sizes and frame rates.

use std::collections::HashSet;

use footpace::Foot::{LeftFore, LeftHind, RightFore, RightHind};
use footpace::{Event, Gait};

use super::*;
use crate::support::feed::{Verdict, events, for_all, require};

/// Checks two whole strides at a person's speed in this range, from a mouse to an elephant.
fn check(speeds: [f64; 2], gait: Gait, is_right: fn(&[Event], &[f64]) -> bool) {
    let random = &mut fastrand::Rng::with_seed(4);
    let case =
        |_| [[4.0, 240.0], [0.04, 3.0], speeds].map(|[low, high]| between(random, low, high));
    for_all((0..300).map(case), |&[hz, size, speed]| -> Verdict {
        let rules = natural_with(|rules| {
            rules.legs(4).leg_length_m(0.9 * size as f32).minimum_gap_ms(900.0)
        });
        let heard =
            events(&rules, frames(hz, 12.0, |frame, _| at_speed(frame, speed * size.sqrt())));
        let (stride, gaps_s) = (&heard[8..12], gaps_s(&heard[8..17]));
        let feet: HashSet<_> = stride.iter().map(Event::foot).collect();
        let repeats = (0..4).all(|beat| (gaps_s[beat] - gaps_s[beat + 4]).abs() < 1e-3);
        let has_all = feet == [LeftFore, RightFore, LeftHind, RightHind].into();
        require(has_all && repeats && stride[0].gait() == gait && is_right(stride, &gaps_s), gaps_s)
    });
}

#[test]
fn a_walk_is_four_even_beats() {
    check([0.5, 2.0], Gait::Walk, |_, gaps_s| {
        gaps_s.iter().all(|gap_s| (gap_s - gaps_s[0]).abs() < 1e-3)
    });
}

#[test]
fn a_trot_is_two_diagonal_pairs() {
    check([2.2, 4.6], Gait::Run, |stride, gaps_s| {
        let feet: Vec<_> = stride.iter().map(Event::foot).collect();
        let is_paired = gaps_s[0] < 0.04 && gaps_s[2] < 0.04 && gaps_s[1].min(gaps_s[3]) > 0.04;
        feet == [LeftHind, RightFore, RightHind, LeftFore] && is_paired
    });
}

#[test]
fn a_gallop_is_four_beats_and_a_pause() {
    check([4.8, 20.0], Gait::Sprint, |_, gaps_s| {
        gaps_s[..3].iter().all(|&gap_s| gap_s >= 0.04 && gaps_s[3] > 2.0 * gap_s)
    });
}

#[test]
fn the_gait_changes_between_strides_and_not_back_and_forth() {
    let speed = |t: f64| t / 2.0 * (1.0 + 0.02 * libm::sin(9.0 * t));
    let heard = events(
        &natural_with(|rules| rules.legs(4)),
        frames(60.0, 16.0, |frame, t| at_speed(frame, speed(t))),
    );
    let runs: Vec<_> = heard.chunk_by(|a, b| a.gait() == b.gait()).collect();
    assert_eq!(
        runs.iter().map(|run| run[0].gait()).collect::<Vec<_>>(),
        [Gait::Walk, Gait::Run, Gait::Sprint]
    );
    assert_eq!([runs[0].len() % 4, runs[1].len() % 4], [0, 0]);
}
