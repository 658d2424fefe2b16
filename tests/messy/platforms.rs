//! Moving ground, under characters with positions only.

use crate::support::feed::*;

fn rides() -> impl Iterator<Item = (Game, Feed, f64)> {
    let cases = Game::with(Feed::all()).filter(|(game, _)| game.speed >= 3.0);
    cases.flat_map(|(game, feed)| [(game, feed, 4.0), (game, feed, -1.5)])
}

fn play(game: &Game, feed: &Feed, ground: f64, share: f64, crouched: bool) -> Vec<footpace::Event> {
    let frames = feed.frames(6.0, |t| along_line((ground + share * game.speed) * t));
    let ground = [0.8, 0.0, 0.6].map(|share| share * ground as f32);
    game.play(frames, |frame, _| frame.ground_velocity(ground).crouched(crouched))
}

#[test]
fn riding_is_silent() {
    for_all(rides(), |(game, feed, ground)| silence(&play(game, feed, *ground, 0.0, false)));
}

#[test]
fn sneaking_is_silent() {
    for_all(rides(), |(game, feed, ground)| silence(&play(game, feed, *ground, 0.75, true)));
}

#[test]
fn running_is_heard() {
    for_all(rides().filter(|(_, feed, _)| feed.held), |(game, feed, ground)| {
        let events = play(game, feed, *ground, 1.0, false);
        require((events.len() as f64 - 6.0 / game.interval_s()).abs() < 2.5, times(&events))
    });
}

#[test]
fn running_on_the_spot_against_a_conveyor_is_heard() {
    for_all(Game::with(Feed::all_local()), |(game, feed)| {
        let events = play(game, feed, -game.speed, 1.0, false);
        require((events.len() as f64 - 6.0 / game.interval_s()).abs() < 2.5, times(&events))
    });
}
