//! A velocity that the position does not follow.

use footpace::{Frame, Rules, Walker};

use crate::support::feed::*;

fn pushing(speed: f64) -> [f32; 3] {
    [0.8, 0.0, 0.6].map(|share| share * speed as f32)
}

fn trembling() -> impl Iterator<Item = Feed> {
    Feed::all_local()
        .flat_map(|feed| [0.0, 0.002, 0.02, 0.04].map(|noise_m| Feed { noise_m, ..feed }))
}

#[test]
fn pushing_a_wall_is_silent() {
    for_all(Game::with(trembling().chain(Feed::all_held())), |(game, feed)| {
        let frames = feed.frames(6.0, |_| along_line(0.0));
        let speed = |t: f64| if t % 2.0 < 0.5 { 0.0 } else { game.speed };
        silence(&game.play(frames, |frame, t| frame.velocity(pushing(speed(t)))))
    });
}

#[test]
fn pushing_from_the_first_frame_makes_only_the_step_that_nothing_can_disprove() {
    for_all(Game::with(trembling()), |(game, feed)| {
        let frames = feed.frames(3.0, |_| along_line(0.0));
        let times = times(&game.play(frames, |frame, _| frame.velocity(pushing(game.speed))));
        require(times == [0.0], times)
    });
}

#[test]
fn doubting_the_first_velocity_costs_a_runner_one_frame_and_silences_the_wall() {
    let rules = Rules::default().edit().trust_first_velocity(false).build().unwrap();
    let steps = |speed: f64| {
        let frames = Feed::local(50.0).frames(0.5, |t| along_line(speed * t));
        times(&events(&rules, frames.into_iter().map(|frame| frame.velocity(pushing(5.0)))))
    };
    assert!(steps(0.0).is_empty());
    assert_eq!(steps(5.0), [0.02, 0.42]);
}

#[test]
fn steps_end_at_a_wall_and_begin_again_when_it_gives_way() {
    for_all(Game::with(trembling().filter(|feed| feed.noise_m < 0.03)), |(game, feed)| {
        let frames =
            feed.frames(6.0, |t| along_line(game.speed * (t.min(1.0) + (t - 3.0).max(0.0))));
        let mut events = game.play(frames, |frame, _| frame.velocity(pushing(game.speed)));
        events.retain(|event| event.time_s() > if feed.noise_m == 0.0 { 1.12 } else { 1.25 });
        game.check_run(feed, &events, [3.0, 6.0])
    });
}

#[test]
fn sliding_along_a_wall_counts_at_the_speed_of_the_slide() {
    let slides = Feed::all_local().flat_map(|feed| [0.1, 0.2, 0.4, 0.7].map(|share| (feed, share)));
    for_all(slides, |&(feed, share): &(Feed, f64)| {
        let velocity = [share, 0.0, (1.0 - share * share).sqrt()].map(|share| 5.0 * share as f32);
        let frames = feed.frames(4.5, |t| [5.0 * share * (t - 0.5).max(0.0), 0.0, 0.0]);
        let dress = |frame: Frame| {
            frame.velocity(if frame.get_time_s() > 0.5 { velocity } else { [0.0; 3] })
        };
        let (mut walker, rules) = (Walker::default(), Rules::default());
        let outcomes: Vec<_> =
            frames.into_iter().map(|frame| walker.advance(&rules, &dress(frame))).collect();
        let steps = outcomes.iter().flat_map(|outcome| outcome.events()).count();
        let speed = f64::from(outcomes.last().unwrap().speed().unwrap());
        let expected_steps = if 5.0 * share < 1.25 { 0 } else { 10 };
        require(steps == expected_steps && (speed - 5.0 * share).abs() < 0.01, (steps, speed))
    });
}

#[test]
fn a_position_that_is_updated_less_often_than_the_velocity_loses_no_steps() {
    for_all(
        Game::with(Feed::all_held().chain(trembling().filter(|feed| feed.noise_m < 0.03))),
        |(game, feed)| {
            let frames = feed.frames(8.0, |t| along_line(game.speed * (t - 1.0).clamp(0.0, 6.0)));
            let speed = |t| if (1.0..7.0).contains(&t) { game.speed } else { 0.0 };
            let events = game.play(frames, |frame, t| frame.velocity(pushing(speed(t))));
            game.check_run(feed, &events, [1.0, 7.0])
        },
    );
}

#[test]
fn a_position_in_only_some_frames_still_shows_the_wall() {
    let steps = |speed: f64| {
        let frames = Feed::local(60.0).frames(4.0, |t| along_line(speed * t));
        let thinned = frames.into_iter().enumerate().map(|(tick, frame)| {
            if tick % 6 == 0 { frame } else { Frame::new(frame.get_time_s()) }
                .velocity(pushing(5.0))
        });
        events(&Rules::default(), thinned).len()
    };
    assert_eq!([0.0, 5.0].map(steps), [1, 10]);
}

#[test]
fn tapping_the_movement_key_is_heard_whichever_the_game_updates_first() {
    let orders = Game::with(Feed::all_local()).flat_map(|case| [(case, 0), (case, 1)]);
    for_all(orders, |&((game, feed), lag)| {
        let ticks_per_tap = (feed.frame_hz / 10.0) as i32;
        let speed = |tick: i32| if tick / ticks_per_tap % 2 == 1 { game.speed } else { 0.0 };
        let mut metres = 0.0;
        let frames = (0..4 * feed.frame_hz as i32).map(|tick| {
            metres += speed(tick - lag) / feed.frame_hz;
            let frame = Frame::new(f64::from(tick) / feed.frame_hz).velocity(pushing(speed(tick)));
            frame.position(along_line(metres).map(|metres| metres as f32))
        });
        let events = game.play(frames.collect(), |frame, _| frame);
        require((8..=13).contains(&events.len()), times(&events))
    });
}

#[test]
fn the_check_can_be_switched_off() {
    let rules = Rules::default().edit().check_velocity(false).build().unwrap();
    let frames = Feed::local(60.0).frames(4.0, |_| along_line(0.0));
    assert_eq!(
        events(&rules, frames.into_iter().map(|frame| frame.velocity(pushing(5.0)))).len(),
        10
    );
}
