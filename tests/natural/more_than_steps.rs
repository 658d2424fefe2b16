//! Scuffs, strokes and slides.

use footpace::EventKind::{Scuff, Stroke};
use footpace::{Frame, Preset, Rules, Support, Surface, Water};

use super::*;
use crate::support::feed::{self, events, for_all, require};

/// Over frame rates and sizes, with a velocity and with positions alone. `speed` is a person's.
fn assert_scuffs(count: usize, speed: fn(f64) -> f64) {
    let rates = [30.0, 60.0, 144.0, 240.0].into_iter();
    let cases = rates.flat_map(|hz| [0.3, 1.0, 4.0].map(|size| (hz, size)));
    for_all(
        cases.flat_map(|case| [(case, true), (case, false)]),
        |&((hz, size), has_velocity): &((f64, f64), _)| {
            let mut metres = 0.0;
            let frame = |tick| {
                let time_s = f64::from(tick) / hz;
                let speed = size.sqrt() * speed(time_s / size.sqrt());
                metres += speed / hz;
                let frame = Frame::new(time_s).position([metres as f32, 0.0, 0.0]);
                if has_velocity { at_speed(frame, speed) } else { frame }
            };
            let rules = natural_with(|rules| rules.leg_length_m(0.9 * size as f32));
            let heard = events(&rules, (0..(5.0 * size.sqrt() * hz) as u32).map(frame));
            require(of_kind(&heard, Scuff).len() == count, story(&heard))
        },
    );
}

#[test]
fn a_hard_stop_and_a_sharp_reversal_scuff_once() {
    assert_scuffs(1, |t| 6.0 * (1.0 - (t - 2.0) / 0.1).clamp(0.0, 1.0));
    assert_scuffs(1, |t| 6.0 * (1.0 - (t - 2.0) / 0.05).clamp(-1.0, 1.0));
}

#[test]
fn a_gentle_stop_a_walkers_stop_a_dashs_end_and_taps_do_not() {
    assert_scuffs(0, |t| 5.0 * (1.0 - (t - 2.0) / 1.2).clamp(0.0, 1.0));
    assert_scuffs(0, |t| if t < 2.0 { 1.8 } else { 0.0 });
    assert_scuffs(0, |t| if (1.0..1.5).contains(&t) { 15.0 } else { 5.0 });
    assert_scuffs(0, |t| if t % 0.6 < 0.08 { 5.0 } else { 0.0 });
}

#[test]
fn a_swimmer_strokes_once_a_second_in_any_direction_and_floats_in_silence() {
    let swim = |rules: Rules, velocity: [f32; 3]| {
        events(
            &rules,
            frames(60.0, 5.0, |frame, _| {
                frame.velocity(velocity).grounded(false).water(Water::Waist)
            }),
        )
    };
    for velocity in [[1.2, 0.0, 0.0], [0.0, -1.0, 0.0]] {
        let strokes = swim(natural(), velocity);
        assert_eq!(
            feed::times(&strokes).iter().map(|t| (t * 10.0).round()).collect::<Vec<_>>(),
            [5.0, 15.0, 25.0, 35.0, 45.0]
        );
        assert!(strokes.iter().all(|it| (it.kind(), it.surface()) == (Stroke, Surface::WADE)));
    }
    assert_eq!(swim(natural(), [0.1, 0.0, 0.0]), []);
    assert_eq!(swim(natural_with(|rules| rules.strokes(false)), [1.2, 0.0, 0.0]), []);
}

#[test]
fn a_slide_is_silent_to_its_end_under_every_preset() {
    for &preset in Preset::ALL {
        let dress = |frame, t: f64| match t {
            1.0..3.0 => at_speed(frame, 6.0).support(Support::Sliding),
            3.0..4.0 => at_speed(frame, 0.0),
            _ => at_speed(frame, 6.0),
        };
        let heard = feed::times(&events(&preset.into(), frames(60.0, 5.0, dress)));
        let [before, during, after] = [0.0..1.0, 1.0..4.0, 4.0..5.0]
            .map(|span| heard.iter().filter(|t| span.contains(*t)).count());
        assert!(before >= 3 && during == 0 && after >= 3, "{preset}: {heard:?}");
    }
}
