//! Jumps and falls, over frame rates, sizes, gravities and flags that lie.

use footpace::EventKind::{Impact, Jump, Landing, Step};
use footpace::{Event, EventKind, Frame, Surface, Water};

use super::controller::{Controller, Flag, Sends};
use super::*;
use crate::support::feed::{Feed, Verdict, along_line, events, for_all, require};

const ANY_FLAG: [Flag; 3] = [Flag::Honest, Flag::Coyote, Flag::NeverOff];

fn controllers(flags: &[Flag]) -> impl Iterator<Item = Controller> {
    (0..400).map(|seed| Controller::random(seed, flags))
}

fn person() -> Controller {
    let (flag, sends) = (Flag::Honest, Sends::Both);
    Controller { hz: 60.0, size: 1.0, gravity: 20.0, speed: 3.0, flag, sends, roll: 0.0, lift: 0.0 }
}

fn touchdowns(events: &[Event]) -> Vec<Event> {
    events.iter().copied().filter(|event| matches!(event.kind(), Landing | Impact)).collect()
}

/// Exactly one sound ends the flight, in time and on the gravel, and steps carry on after it.
fn lands_once(controller: &Controller, jump_m: f64, drop_m: f64, kind: EventKind) -> Verdict {
    let play = controller.leap(jump_m, drop_m);
    let ([left_s, landed_s], heard) =
        (play.flight_s.unwrap(), events(&controller.rules(), play.frames));
    let sample_s = 1.0 / controller.hz + 0.024 * controller.size.sqrt();
    let latest_s =
        landed_s + if controller.sends == Sends::Position { 2.0 * sample_s } else { 0.0 };
    // The minimum gap can hold a landing back, after a very short flight or one too gentle to see.
    let last_step =
        heard.iter().rfind(|it| matches!(it.kind(), Step | Jump) && it.time_s() <= latest_s);
    let latest_s = latest_s.max(last_step.map_or(0.0, Event::time_s) + 0.085 + 1.0 / controller.hz);
    let is_right = |it: &Event| {
        (it.kind(), it.surface()) == (kind, Surface::GRAVEL)
            && (landed_s - 1e-6..latest_s + 1e-6).contains(&it.time_s())
    };
    let walks_on = heard.last().is_some_and(|last| last.kind() == Step && last.time_s() > landed_s);
    let ends = touchdowns(&heard);
    require(ends.len() == 1 && is_right(&ends[0]) && walks_on, (left_s, landed_s, story(&heard)))
}

#[test]
fn a_jump_lands_once_whatever_the_flag() {
    for (jump_m, drop_m) in [(1.2, 0.0), (0.6, 0.0), (7.0, 0.0), (1.2, -0.9)] {
        for_all(controllers(&ANY_FLAG), |it| lands_once(it, jump_m, drop_m, Landing));
    }
}

#[test]
fn a_drop_lands_once_whatever_the_flag() {
    for drop_m in [0.8, 3.0] {
        for_all(controllers(&ANY_FLAG), |it| lands_once(it, 0.0, drop_m, Landing));
    }
}

#[test]
fn a_long_drop_is_one_impact_whatever_the_flag() {
    for (jump_m, drop_m) in [(0.0, 4.5), (1.2, 6.0), (0.0, 40.0)] {
        for_all(controllers(&ANY_FLAG), |it| lands_once(it, jump_m, drop_m, Impact));
    }
}

#[test]
fn falls_are_judged_at_4_frames_a_second_too() {
    let slow = controllers(&[Flag::Honest]).filter(|it| it.size >= 1.0 && it.gravity < 30.0);
    let slow = slow
        .zip([4.0, 7.0, 10.0, 15.0].into_iter().cycle())
        .map(|(it, hz)| Controller { hz, ..it });
    for_all(slow.filter(|it| it.sends == Sends::Both), |it| {
        lands_once(it, 1.2, 0.0, Landing)?;
        lands_once(it, 0.0, 2.0, Landing)?;
        lands_once(it, 0.0, 6.0, Impact)
    });
}

#[test]
fn a_fall_is_judged_against_a_lift() {
    let lifts = controllers(&ANY_FLAG).zip([-10.0, -2.0, 3.0].into_iter().cycle());
    for_all(lifts.map(|(it, lift)| Controller { lift: lift * it.size.sqrt(), ..it }), |it| {
        lands_once(it, 1.2, 0.0, Landing)
    });
}

#[test]
fn no_step_sounds_in_mid_air() {
    // With no flag, weak gravity looks like a hill until the fall ends.
    let telling = |it: &Controller| it.gravity > 9.0 || it.flag == Flag::Honest;
    for_all(controllers(&ANY_FLAG).filter(telling), |it| {
        [(1.2, 0.0), (0.0, 3.0)].into_iter().try_for_each(|(jump_m, drop_m)| {
            let play = it.leap(jump_m, drop_m);
            let ([left_s, landed_s], heard) =
                (play.flight_s.unwrap(), events(&it.rules(), play.frames));
            // Positions alone must first fall clear of their noise.
            let unsure_s =
                (0.16 * it.size / it.gravity).sqrt() + 2.0 / it.hz + 0.05 * it.size.sqrt();
            let is_unsure = it.sends == Sends::Position && it.flag != Flag::Honest && jump_m == 0.0;
            let in_air = left_s + if is_unsure { unsure_s } else { 0.0 }..landed_s - 1e-6;
            let steps = of_kind(&heard, Step);
            require(
                !steps.iter().any(|step| in_air.contains(&step.time_s())),
                (&in_air, story(&heard)),
            )
        })
    });
}

#[test]
fn a_kerb_makes_no_landing() {
    for_all(controllers(&ANY_FLAG), |it| {
        let heard = events(&it.rules(), it.leap(0.0, 0.25).frames);
        require(touchdowns(&heard).is_empty(), story(&heard))
    });
}

#[test]
fn hills_ramps_and_stairs_make_no_landing_and_lose_few_steps() {
    let grounds: [fn(f64) -> f64; 3] = [
        |x| libm::sin(x / 3.2),
        |x| -0.55 * (x - 2.0).clamp(0.0, 12.0),
        |x| -0.18 * (x / 0.3).floor().min(40.0),
    ];
    for (index, ground) in grounds.into_iter().enumerate() {
        // A controller that snaps down stairs does not put that in its velocity.
        // A mouse's sprint is at the minimum gap, and has no time to make up for flicker.
        let fits = |it: &Controller| (index < 2 || it.sends == Sends::Position) && it.size > 0.25;
        for_all(controllers(&[Flag::Honest, Flag::Flickering]).filter(fits), |it| {
            let heard = events(&it.rules(), it.follow(ground));
            let level =
                events(&it.rules(), Controller { flag: Flag::Honest, ..*it }.follow(|_| 0.0));
            let is_steps = of_kind(&heard, Step).len() == heard.len();
            require(
                is_steps && heard.len() * 10 + 10 >= level.len() * 9,
                (index, level.len(), story(&heard)),
            )
        });
    }
}

#[test]
fn a_landing_is_louder_from_higher_and_the_same_under_any_gravity_and_size() {
    let volume = |it: Controller, drop_m| {
        touchdowns(&events(&it.rules(), it.leap(0.0, drop_m).frames))[0].volume()
    };
    let volumes = [0.5, 1.0, 2.0, 3.4, 3.7, 8.0, 30.0].map(|drop_m| volume(person(), drop_m));
    assert!(volumes.is_sorted_by(|low, high| low < high) && volumes[6] < 1.0, "{volumes:?}");
    for other in [Controller { gravity: 2.0, ..person() }, Controller { size: 4.0, ..person() }] {
        assert!((volume(other, 1.0) - volumes[1]).abs() < 0.01);
    }
}

#[test]
fn a_step_just_before_a_jump_serves_as_its_push_off() {
    let first_step_s =
        events(&natural(), frames(100.0, 1.0, |frame, _| at_speed(frame, 5.0)))[0].time_s();
    let jumps_after = |delay_s: f64| {
        let jumps = |t: f64| (0.0..0.01).contains(&(t - first_step_s - delay_s));
        of_kind(
            &events(&natural(), frames(100.0, 1.0, |f, t| at_speed(f, 5.0).jump(jumps(t)))),
            Jump,
        )
        .len()
    };
    assert_eq!([0.01, 0.07, 0.09].map(jumps_after), [0, 0, 1]);
}

/// Under 20 m/s², with a jump of 6 m/s at each of these ticks, and a floor at 0.
fn hops(jump_ticks: &[u32]) -> String {
    let (mut height, mut upward) = (0.0_f32, 0.0);
    let frame = |tick| {
        upward = if jump_ticks.contains(&tick) { 6.0 } else { upward } - 0.2;
        height = (height + upward / 100.0).max(0.0);
        upward = if height == 0.0 { 0.0 } else { upward };
        let frame = Frame::new(f64::from(tick) / 100.0).position([0.0, height, 0.0]);
        frame.velocity([0.0, upward, 0.0]).grounded(height == 0.0).jump(jump_ticks.contains(&tick))
    };
    let heard = events(&natural(), (0..300).map(frame));
    heard.iter().map(|event| event.kind().name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_double_jump_is_silent_and_a_bounce_with_no_grounded_frame_lands() {
    assert_eq!(hops(&[10, 45]), "jump landing");
    assert_eq!(hops(&[10, 68]), "jump landing landing");
    assert_eq!(hops(&[10, 100]), "jump landing jump landing");
}

#[test]
fn a_jump_with_no_height_lands_as_in_a_game_seen_from_above() {
    let dress = |frame: Frame, t: f64| {
        at_speed(frame, 0.0).jump(t == 0.5).grounded(!(0.5..1.0).contains(&t))
    };
    assert_eq!(story(&events(&natural(), frames(60.0, 2.0, dress))), "0.500 jump, 1.000 landing");
}

#[test]
fn a_parachute_makes_no_impact() {
    let dress = |frame: Frame, t: f64| {
        frame.velocity([0.0, if t < 8.0 { -2.0 } else { 0.0 }, 0.0]).grounded(t >= 8.0)
    };
    assert_eq!(story(&events(&natural(), frames(60.0, 9.0, dress))), "8.000 landing");
}

#[test]
fn a_water_flag_that_stays_on_in_the_air_makes_no_step_or_stroke_there() {
    for water in [Water::Feet, Water::Waist] {
        let play = person().leap(1.2, 0.0);
        let [left_s, landed_s] = play.flight_s.unwrap();
        let mut heard = events(&natural(), play.frames.into_iter().map(|frame| frame.water(water)));
        heard.retain(|event| (left_s + 1e-3..landed_s + 1e-3).contains(&event.time_s()));
        assert_eq!(story(&heard), format!("{landed_s:.3} landing"), "{water:?}");
    }
}

#[test]
fn a_dive_into_deep_water_is_one_splash() {
    let play = person().leap(0.0, 2.0);
    let landed_s = play.flight_s.unwrap()[1];
    let afloat = |frame: Frame| frame.grounded(false).water(Water::Waist);
    let dive =
        play.frames.into_iter().map(|it| if it.get_time_s() >= landed_s { afloat(it) } else { it });
    let ends = touchdowns(&events(&natural(), dive));
    assert_eq!(ends.iter().map(Event::surface).collect::<Vec<_>>(), [Surface::WADE]);
}

#[test]
fn a_floating_body_steps_down_stairs_though_its_sensor_says_air() {
    let dress = |frame: Frame, t: f64| {
        let velocity = [5.0, -(4.0 - 3.0 * t) as f32, 0.0];
        frame.velocity(velocity).surface(Surface::WOOD).grounded(t == 0.0)
    };
    let steps = |rules| events(&rules, frames(64.0, 1.0, dress)).len();
    assert_eq!(
        [natural(), natural_with(|rules| rules.doubt_ground_flag(false))].map(steps),
        [3, 0]
    );
}

#[test]
fn a_believed_flag_shows_only_flagged_flights() {
    let rules = natural_with(|rules| rules.doubt_ground_flag(false));
    let ends = |flag| {
        touchdowns(&events(&rules, Controller { flag, ..person() }.leap(0.0, 2.0).frames)).len()
    };
    assert_eq!(ANY_FLAG.map(ends), [1, 1, 0]);
}

#[test]
fn gravity_that_piles_up_on_the_floor_is_no_fall() {
    let dress = |frame: Frame, t: f64| {
        let frame =
            frame.position([3.0 * t as f32, 0.0, 0.0]).velocity([3.0, -9.8 * t as f32, 0.0]);
        frame.grounded(t % 1.0 < 0.97)
    };
    let heard = events(&natural(), frames(60.0, 10.0, dress));
    assert_eq!((heard.len(), of_kind(&heard, Step).len()), (26, 26));
}

#[test]
fn a_teleport_downwards_is_no_fall() {
    for_all(Feed::all().flat_map(|feed| [0.5, 5.0, 500.0].map(|m| (feed, m))), |(feed, metres)| {
        let heard = events(
            &natural(),
            feed.frames(3.0, |t| [0.0, if t < 1.0 { 0.0 } else { -metres }, 0.0]),
        );
        require(heard.is_empty(), story(&heard))
    });
}

#[test]
fn a_remote_runner_on_a_slope_makes_only_steps() {
    for_all(Feed::all(), |feed| {
        let path = |t: f64| {
            let [x, _, z] = along_line(5.0 * t);
            [x, -2.0 * t, z]
        };
        let heard = events(&natural(), feed.frames(10.0, path));
        require((28..=33).contains(&heard.len()) && of_kind(&heard, Step) == heard, story(&heard))
    });
}

#[test]
fn a_remote_jump_lands_once() {
    for_all(Feed::all_held(), |feed| {
        let path =
            |t: f64| [3.0 * t, (7.0 * (t - 1.0) - 10.0 * (t - 1.0) * (t - 1.0)).max(0.0), 0.0];
        let flagged = |frame: Frame| frame.grounded(frame.get_position().unwrap()[1] == 0.0);
        let heard = events(&natural(), feed.frames(3.0, path).into_iter().map(flagged));
        require(touchdowns(&heard).len() == 1 && of_kind(&heard, Impact).is_empty(), story(&heard))
    });
}
