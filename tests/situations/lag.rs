//! A remote player whose position freezes, and then catches up.

use super::*;

/// For the time since the freeze ended, the share of it that is still to make up.
const CATCH_UPS: [fn(f64) -> f64; 5] = [
    |_| 0.0,
    |t| libm::exp(-t / 0.1),
    |t| libm::exp(-t / 0.4),
    |t| (1.0 - t / 0.3).max(0.0),
    |t| (1.0 - t).max(0.0),
];

/// The moment of the true path that shows at `t`.
fn shown_s(t: f64, freeze_s: f64, left: fn(f64) -> f64) -> f64 {
    match t - 2.0 - freeze_s {
        since if since < 0.0 => t.min(2.0),
        since => t - freeze_s * left(since),
    }
}

#[test]
fn a_sneak_stays_silent_through_any_spike() {
    let feeds = Feed::all().filter(|feed| feed.frame_hz != 75.0 && feed.network_hz != Some(27.0));
    let spikes = with(with(feeds, [0.2, 0.35, 0.6, 1.5]), [0, 1, 2, 3, 4]);
    for_all(spikes, |&((feed, freeze_s), shape)| {
        let mut frames =
            feed.frames(7.0, |t| along_line(3.75 * shown_s(t, freeze_s, CATCH_UPS[shape])));
        if !feed.held {
            frames.dedup_by_key(|frame| frame.get_position());
        }
        silence(&events(&Rules::default(), frames.into_iter().map(|frame| frame.crouch(true))))
    });
}

#[test]
fn a_spike_hides_nobody_who_is_too_fast() {
    for_all(with(Feed::all_local(), [true, false]), |&(feed, says_sprint)| {
        let frames = feed.frames(6.0, |t| along_line(5.5 * shown_s(t, 0.6, CATCH_UPS[1])));
        let dress = |frame: Frame| frame.crouch(true).sprint(says_sprint);
        let heard = events(&Rules::default(), frames.into_iter().map(dress));
        require(within(&heard, 2.6..6.0).len() >= 5, story(&heard))
    });
}

#[test]
fn the_doubt_ends_after_the_catch_up() {
    for_all(Feed::all_local(), |feed| {
        let path = |t: f64| 3.75 * shown_s(t, 0.6, CATCH_UPS[1]) + 2.0 * (t - 5.5).max(0.0);
        let frames = feed.frames(8.0, |t| along_line(path(t)));
        let heard = events(&Rules::default(), frames.into_iter().map(|frame| frame.crouch(true)));
        require(heard.first().is_some_and(|it| (5.5..7.0).contains(&it.time_s())), story(&heard))
    });
}
