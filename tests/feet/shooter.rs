//! Under the shooter rules, feet are plants.

use footpace::{Preset, Trigger};

use super::*;
use crate::support::random_play;

fn by_plant(preset: Preset) -> Rules {
    Rules::preset(preset).edit().trigger(Trigger::Plant).exact_step_times(false).build().unwrap()
}

#[test]
fn every_rule_of_silence_is_kept() {
    let stride = Stride::RUN;
    let cases = [Preset::Consistent, Preset::Proposal].into_iter();
    for_all(cases.flat_map(|preset| (0..8).map(move |seed| (preset, seed))), |&(preset, seed)| {
        // Any keys and speeds, in a straight line.
        let poses = random_play::poses(seed, 1500);
        let frames = poses.iter().scan(0.0, |x, pose| {
            let (t, [east, _, north]) =
                (pose.keys.get_time_s(), pose.frame().get_velocity().unwrap());
            let speed = libm::hypotf(east, north);
            *x += f64::from(speed) / 60.0;
            let dress = |it: Frame| {
                it.velocity([speed, 0.0, 0.0])
                    .crouch(pose.keys.get_crouch())
                    .walk(pose.keys.get_walk())
            };
            Some(
                [posed(t, [*x, 0.0, 0.0], stride.pose(t, t)), posed(t, [*x, 0.0, 0.0], [])]
                    .map(dress),
            )
        });
        // With no rule of silence, every contact shows.
        let every = natural().edit().minimum_gap_ms(0.0).exact_step_times(false).build().unwrap();
        let (rules, [mut spy, mut by_feet, mut by_hand]) =
            (by_plant(preset), [(); 3].map(|()| Walker::default()));
        let mut seen = Vec::new();
        for [with_feet, bare] in frames {
            let plant = spy.advance(&every, &with_feet).events().next().map(|it| it.foot());
            let told = |it: footpace::Decision| {
                (it.reason(), it.event().map(|it| (it.foot(), it.volume())))
            };
            let got: Vec<_> = by_feet.advance(&rules, &with_feet).decisions().map(told).collect();
            let wanted: Vec<_> =
                by_hand.advance(&rules, &bare.plant(plant)).decisions().map(told).collect();
            require(got == wanted, (&got, &wanted))?;
            seen.extend(got.into_iter().map(|it| it.0));
        }
        require(seen.contains(&Reason::Quiet) && seen.contains(&Reason::NoQuietMode), seen)
    });
}

#[test]
fn the_legs_length_measures_the_feet_and_nothing_else() {
    let stride = Stride { leg_m: 0.3, ..Stride::RUN };
    let rules = by_plant(Preset::Consistent).edit().leg_length_m(0.3).build().unwrap();
    let heard = events(&rules, stride.frames(60.0, 6.0));
    is_on_the_feet(&stride, &heard, 6.0).unwrap();
    assert!(rules.warnings().is_empty() && heard.iter().all(|it| it.hearing_radius() == 12.0));
}

#[test]
fn under_a_timer_the_feet_are_not_read() {
    let bare = times(60.0, 4.0).map(|t| posed(t, Stride::RUN.body(t), []));
    let heard = events(&Rules::default(), Stride::RUN.frames(60.0, 4.0));
    assert!(heard.len() > 8 && heard == events(&Rules::default(), bare));
}

#[test]
fn the_games_own_plants_go_before_the_feet() {
    for_all([Preset::Consistent, Preset::Natural], |&preset| {
        let plant = |(tick, frame): (usize, Frame)| {
            frame.plant((tick % 45 == 0).then_some(Foot::ALL[tick % 2]))
        };
        let heard = events(&by_plant(preset), Stride::RUN.frames(60.0, 6.0).enumerate().map(plant));
        require(gaps_s(&heard) == [0.75; 7], story(&heard))
    });
}
