//! Characters with positions only, at the network's rate.

use footpace::{Frame, Rules, Support, Walker};

use crate::support::feed::*;

#[test]
fn a_runner_keeps_the_cadence() {
    for_all(Game::with(Feed::all()), |(game, feed)| {
        let frames = feed.frames(10.0, |t| along_line(game.speed * t));
        game.check_run(feed, &game.play(frames, |frame, _| frame), [0.0, 10.0])
    });
}

#[test]
fn a_runner_loses_little_to_lost_packets() {
    let feeds = Feed::all_held().filter(|feed| feed.network_hz >= Some(10.0));
    for_all(Game::with(feeds.map(|feed| Feed { lost_share: 0.1, ..feed })), |(game, feed)| {
        let events = game.play(feed.frames(10.0, |t| along_line(game.speed * t)), |frame, _| frame);
        require((events.len() as f64 - 10.0 / game.interval_s()).abs() < 2.5, times(&events))
    });
}

#[test]
fn a_crouch_walk_is_silent_from_its_first_moment() {
    let troubled = Feed::all()
        .flat_map(|feed| [feed, Feed { lost_share: 0.1, ..feed }, Feed { noise_m: 0.02, ..feed }]);
    for_all(Game::with(troubled), |(game, feed)| {
        let walked_s = |t: f64| t.min(3.0) + (t - 4.013).max(0.0);
        let frames = feed.frames(8.0, |t| along_line(0.75 * game.speed * walked_s(t)));
        silence(&game.play(frames, |frame, _| frame.crouched(true)))
    });
}

#[test]
fn slowing_into_a_walk_is_silent_from_the_key_press() {
    for_all(Game::with(Feed::all()), |(game, feed)| {
        let path =
            |t: f64| along_line(game.speed * (1.35 * t.min(2.05) + 0.75 * (t - 2.05).max(0.0)));
        let mut events =
            game.play(feed.frames(5.0, path), |frame, t| frame.sprint(t < 2.0).walk(t >= 2.0));
        events.retain(|event| event.time_s() >= 2.0);
        silence(&events)
    });
}

#[test]
fn a_crouch_sprint_is_heard() {
    for_all(Game::with(Feed::all()), |(game, feed)| {
        let frames = feed.frames(10.0, |t| along_line(0.75 * 1.35 * game.speed * t));
        let events = game.play(frames, |frame, _| frame.crouched(true).sprint(true));
        require(
            events.len() >= 15 && events[0].time_s() < 1.3 + 4.0 * feed.delay_s(),
            times(&events),
        )
    });
}

#[test]
fn steps_end_with_a_stop_and_begin_again_with_a_start() {
    for_all(Game::with(Feed::all()), |(game, feed)| {
        let frames =
            feed.frames(7.0, |t| along_line(game.speed * (t.min(2.1) + (t - 4.0).max(0.0))));
        let mut events = game.play(frames, |frame, _| frame);
        events
            .retain(|event| event.time_s() > 2.1 + 2.0 * feed.delay_s() + 0.1 + 0.08 / game.speed);
        game.check_run(feed, &events, [4.0, 7.0])
    });
}

#[test]
fn running_in_circles_or_to_and_fro_keeps_the_steps() {
    let circle = |t: f64| [(5.0 * t).cos(), 0.0, (5.0 * t).sin()];
    let to_and_fro = |t: f64| along_line(5.0 * (t % 1.1 - 0.55).abs());
    let game = Game { speed: 5.0, fitted: false };
    for_all(Feed::all().filter(|feed| feed.delay_s() < 0.1), |feed| {
        let counts = [feed.frames(10.0, circle), feed.frames(10.0, to_and_fro)]
            .map(|frames| game.play(frames, |frame, _| frame).len());
        require(counts.iter().all(|count| (23..=27).contains(count)), counts)
    });
}

#[test]
fn climbing_a_ladder_makes_steps_and_riding_a_lift_does_not() {
    for_all(Feed::all_held(), |feed| {
        let climb = |support| {
            let frames = feed.frames(4.5, |t| [0.0, 3.0 * t, 0.0]);
            events(&Rules::default(), frames.into_iter().map(|frame| frame.support(support))).len()
        };
        let counts = [Support::Ladder, Support::Ground].map(climb);
        require((9..=10).contains(&counts[0]) && counts[1] == 0, counts)
    });
}

fn speeds(rules: &Rules, frames: &[Frame]) -> Vec<f32> {
    let mut walker = Walker::default();
    frames.iter().map(|frame| walker.advance(rules, frame).speed().unwrap()).collect()
}

#[test]
fn even_positions_give_a_new_speed_within_the_window() {
    let frames = Feed::local(60.0).frames(3.0, |t| along_line(5.0 * t - 3.0 * (t - 1.0).max(0.0)));
    let speeds = speeds(&Rules::default(), &frames);
    assert!(speeds[15..60].iter().all(|speed| (speed - 5.0).abs() < 0.01), "{speeds:?}");
    assert!(speeds[72..].iter().all(|speed| (speed - 2.0).abs() < 0.01), "{speeds:?}");
}

#[test]
fn without_smoothing_the_last_two_positions_are_used_as_they_are() {
    let frames =
        Feed { network_hz: Some(20.0), ..Feed::local(60.0) }.frames(0.1, |t| along_line(5.0 * t));
    let speeds = speeds(&Rules::default().edit().smooth_positions(false).build().unwrap(), &frames);
    assert_eq!(
        speeds.into_iter().map(f32::round).collect::<Vec<_>>(),
        [0.0, 0.0, 0.0, 15.0, 0.0, 0.0]
    );
}
