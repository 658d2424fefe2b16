//! Six and eight legs, and a dog's cadence.

use std::collections::HashSet;

use super::*;
use crate::natural::{at_speed, frames, natural_with};

fn by_speed(legs: u8, leg_m: f32, m_per_s: f64) -> Vec<Event> {
    let rules = natural_with(|rules| rules.legs(legs).leg_length_m(leg_m));
    events(&rules, frames(60.0, 60.0, |frame, _| at_speed(frame, m_per_s)))
}

#[test]
fn each_leg_steps_as_often_as_a_bipeds() {
    for_all([6, 8], |&legs| {
        let heard = by_speed(legs, 0.9, 1.4);
        let is_whole = |stride: &[Event]| {
            stride.iter().map(Event::foot).collect::<HashSet<_>>().len() == stride.len()
        };
        let steps = heard.len() as f64 / (115.0 * f64::from(legs) / 2.0);
        require(heard.windows(legs.into()).all(is_whole) && (steps - 1.0).abs() < 0.01, steps)
    });
}

#[test]
fn however_small_and_fast_the_patter_is_16_sounds_a_second_at_most() {
    for_all([(6, 0.01, 0.3), (8, 0.05, 3.0), (8, 0.9, 30.0)], |&(legs, leg_m, m_per_s)| {
        let gaps_s = gaps_s(&by_speed(legs, leg_m, m_per_s));
        require(gaps_s.len() > 700 && gaps_s.iter().all(|&it| it > 0.0624), gaps_s.len())
    });
}

#[test]
fn eight_feet_patter_and_those_that_come_down_together_are_one_sound() {
    use Foot::*;
    const fn spider(ripple: f64) -> [(Foot, [f64; 2], f64); 8] {
        [
            (LeftHind, [-1.0, 1.0], 0.0),
            (RightThird, [-0.3, -1.3], ripple),
            (LeftSecond, [0.3, 1.3], 2.0 * ripple),
            (RightFore, [1.0, -1.0], 3.0 * ripple),
            (RightHind, [-1.0, -1.0], 0.5),
            (LeftThird, [-0.3, 1.3], 0.5 + ripple),
            (RightSecond, [0.3, -1.3], 0.5 + 2.0 * ripple),
            (LeftFore, [1.0, 1.0], 0.5 + 3.0 * ripple),
        ]
    }
    let rippling = Stride { feet: &const { spider(0.125) }, ..Stride::WALK };
    is_on_the_feet(&rippling, &events(&rippling.rules(), rippling.frames(60.0, 8.0)), 8.0).unwrap();
    let in_fours = Stride { feet: &const { spider(0.0) }, ..Stride::WALK };
    let heard = events(&natural(), in_fours.frames(60.0, 8.0));
    assert!(
        heard.len() > 12 && gaps_s(&heard).iter().all(|it| (it - 0.525).abs() < 0.03),
        "{}",
        story(&heard)
    );
}

/// From motion capture of a dog with legs of 0.39 m, in erwincoumans/motion_imitation.
#[test]
fn by_speed_a_dog_is_within_a_tenth_of_a_real_one() {
    let real =
        [(0.46, 268.0), (0.85, 340.0), (1.1, 373.0), (1.6, 465.0), (3.1, 538.0), (4.1, 566.0)];
    for_all(real, |&(m_per_s, contacts)| {
        let ours = by_speed(4, 0.39, m_per_s).len() as f64;
        println!("{m_per_s} m/s: {ours} contacts a minute, against {contacts}");
        require((ours / contacts - 1.0).abs() < 0.1, ours)
    });
}
