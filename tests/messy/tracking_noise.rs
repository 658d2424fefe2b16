//! Positions that tremble, as from a VR tracker or a physics solver.

use footpace::Rules;

use crate::support::feed::*;

fn noisy(levels_m: &[f64]) -> impl Iterator<Item = Feed> {
    let feeds = Feed::all().filter(|feed| feed.unevenness == 0.0 && feed.latest_arrival_s == 0.0);
    feeds.flat_map(|feed| levels_m.iter().map(move |&noise_m| Feed { noise_m, ..feed }))
}

#[test]
fn standing_is_silent() {
    for_all(Game::with(noisy(&[0.001, 0.02, 0.05])), |(game, feed)| {
        silence(&game.play(feed.frames(10.0, |_| along_line(0.0)), |frame, _| frame))
    });
}

#[test]
fn a_runner_keeps_the_cadence_and_falls_silent_on_stopping() {
    for_all(Game::with(noisy(&[0.005, 0.02])), |(game, feed)| {
        let frames = feed.frames(8.0, |t| along_line(game.speed * t.min(5.0)));
        let events = game.play(frames, |frame, _| frame);
        game.check_run(feed, &events, [0.0, 5.0])?;
        require(
            events.iter().all(|event| event.time_s() < 5.25 + 2.0 * feed.delay_s()),
            times(&events),
        )
    });
}

#[test]
fn the_noise_that_is_ignored_is_a_setting() {
    let steps = |noise_m, ignored_m| {
        let frames = Feed { noise_m, ..Feed::local(60.0) }.frames(20.0, |_| along_line(0.0));
        events(&Rules::default().edit().position_noise_m(ignored_m).build().unwrap(), frames).len()
    };
    assert!(steps(0.3, 0.08) > 0);
    assert_eq!(steps(0.3, 0.5), 0);
    assert!(steps(0.05, 0.0) > 0);
}
