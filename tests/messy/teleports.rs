//! Jumps in the position: respawns, portals and a server's corrections.

use footpace::{Frame, Rules};

use crate::support::feed::*;

/// Each game and feed, with a jump forwards or back.
fn jumps() -> impl Iterator<Item = (Game, Feed, f64)> {
    let feeds = Feed::all().filter(|feed| feed.unevenness == 0.0 && feed.latest_arrival_s == 0.0);
    let sizes_m = [0.15, 0.5, -1.0, 3.0, -500.0];
    Game::with(feeds).flat_map(move |(game, feed)| sizes_m.map(|size_m| (game, feed, size_m)))
}

/// A jump every 1.3 s.
fn path(speed: f64, jump_m: f64) -> impl Fn(f64) -> [f64; 3] {
    move |t| along_line(speed * t + jump_m * (t / 1.3).floor())
}

#[test]
fn a_standing_character_stays_silent() {
    for_all(jumps(), |(game, feed, jump_m)| {
        let frames = Feed { noise_m: 0.01, ..*feed }.frames(4.0, path(0.0, *jump_m));
        silence(&game.play(frames, |frame, _| frame))
    });
}

#[test]
fn a_sneaking_character_stays_silent() {
    for_all(jumps(), |(game, feed, jump_m)| {
        let frames = feed.frames(4.0, path(0.75 * game.speed, *jump_m));
        silence(&game.play(frames, |frame, _| frame.walk(true)))
    });
}

#[test]
fn a_runner_neither_sprints_nor_stumbles() {
    for_all(jumps(), |(game, feed, jump_m)| {
        let play = |jump_m| game.play(feed.frames(3.8, path(game.speed, jump_m)), |frame, _| frame);
        let events = play(*jump_m);
        // A jump about as long as one update's travel cannot be told from a late packet.
        require(events.len().abs_diff(play(0.0).len()) <= 1, times(&events))
    });
}

#[test]
fn a_character_with_a_velocity_is_not_disturbed() {
    for_all(jumps().filter(|(_, feed, _)| feed.network_hz.is_none()), |(game, feed, jump_m)| {
        let velocity = [0.8, 0.0, 0.6].map(|share| share * game.speed as f32);
        let play = |jump_m| {
            let frames = feed.frames(4.0, path(game.speed, jump_m));
            times(&game.play(frames, |frame, _| frame.velocity(velocity)))
        };
        require(play(*jump_m) == play(0.0), play(*jump_m))
    });
}

#[test]
fn marked_teleports_are_no_movement_even_at_a_running_pace() {
    let dragged = Feed::local(60.0).frames(2.0, |t| along_line(5.0 * t));
    let marked_from = |from_s: f64| {
        let mark = |frame: &Frame| frame.teleport(frame.get_time_s() >= from_s);
        events(&Rules::default(), dragged.iter().map(mark)).len()
    };
    assert_eq!([0.0, 1.0, 2.0].map(marked_from), [0, 3, 5]);
}

#[test]
fn with_detection_off_only_a_mark_hides_a_teleport() {
    let rules = Rules::default().edit().detect_teleports(false).build().unwrap();
    let creeping = Feed::local(10.0).frames(2.0, path(1.0, 50.0));
    let marked = creeping.iter().map(|frame| frame.teleport(frame.get_time_s() == 1.3));
    assert_eq!(events(&rules, marked), []);
    assert_eq!(events(&Rules::default(), creeping.clone()), []);
    assert_ne!(events(&rules, creeping), []);
}

#[test]
fn a_teleport_spread_over_several_frames_is_too_fast_to_be_walking() {
    let frames = Feed::local(60.0).frames(2.0, |t| along_line(200.0 * t.clamp(1.0, 1.25)));
    let lenient = Rules::default().edit().teleport_m_per_s(1000.0).build().unwrap();
    assert_eq!(events(&Rules::default(), frames.clone()), []);
    assert_ne!(events(&lenient, frames), []);
}
