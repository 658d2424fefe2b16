//! Bodies that are stuck, and bodies that only seem to be.

use std::f64::consts::TAU;

use super::*;

#[test]
fn a_body_that_shakes_on_a_line_or_in_a_ring_is_silent() {
    let shakes =
        with(with(Report::all(), [0.01, 0.03]), [(4.0, 0.0), (8.0, 0.0), (8.0, 1.0), (13.0, 0.5)]);
    for_all(shakes, |&((report, reach_m), (per_s, across))| {
        let path = |t: f64| {
            let (sin, cos) = libm::sincos(TAU * per_s * t);
            [reach_m * sin, 0.0, across * reach_m * cos]
        };
        // The shooter rules step as soon as a body sets off, which is before it can turn back.
        let from_s = if report.preset == Preset::Natural { 0.0 } else { 0.25 };
        silence(&within(&report.play(6.0, path, |it, _| it), from_s..6.0))
    });
}

#[test]
fn a_body_that_breaks_free_or_shakes_as_it_goes_has_its_steps() {
    for_all(Report::all().filter(|it| it.has_velocity), |report| {
        let shake_m = |t: f64| 0.03 * libm::sin(TAU * 8.0 * t);
        let frees =
            report.play(5.0, |t| [shake_m(t) + 4.0 * (t - 2.0).max(0.0), 0.0, 0.0], |it, _| it);
        let rattles = report.play(3.0, |t| [4.0 * t, 0.0, shake_m(t)], |it, _| it);
        let is_prompt = within(&frees, 2.0..2.3).len() == 1;
        require(
            is_prompt && within(&frees, 2.0..5.0).len() >= 7 && rattles.len() >= 7,
            story(&frees),
        )
    });
}

#[test]
fn a_shuffle_is_heard_from_positions_alone() {
    for_all(Report::natural(), |report| {
        let heard = report.play(10.0, |t| along_line(0.25 * t), |it, _| it);
        require((8..=10).contains(&heard.len()) && besides_steps(&heard).is_empty(), story(&heard))
    });
}

/// Hops of this length, east and north by turns if `turns`, with these gaps in turn, for 8 s.
fn hops(report: Report, tile_m: f64, turns: bool, gaps_s: &[f64]) -> Vec<Event> {
    let path = |t: f64| {
        let (mut at_s, mut place) = (0.003, [0.0; 3]);
        for (hop, gap_s) in gaps_s.iter().cycle().enumerate() {
            at_s += gap_s;
            if at_s > t.min(8.0) {
                return place;
            }
            place[if turns { hop % 2 * 2 } else { 0 }] += tile_m;
        }
        place
    };
    report.play(11.0, path, |it, _| it)
}

#[test]
fn hops_from_tile_to_tile_are_walking_however_slow_or_uneven() {
    let rhythms: [&[f64]; 6] =
        [&[0.25], &[0.5], &[0.9], &[0.2, 0.05], &[0.3, 0.7], &[0.2, 0.6, 0.35, 0.9, 0.15]];
    let reports = Report::natural().filter(|it| !it.has_velocity);
    for_all(with(with(reports, rhythms), [(0.5, false), (1.0, true), (2.0, false)]), |&case| {
        let ((report, gaps_s), (tile_m, turns)) = case;
        let heard = hops(report, tile_m, turns, gaps_s);
        let speed = tile_m * gaps_s.len() as f64 / gaps_s.iter().sum::<f64>();
        let walked = report.play(8.0, |t| along_line(speed * t), |it, _| it).len() as f64;
        let is_like_a_walk = (0.6 * walked..1.3 * walked).contains(&(heard.len() as f64));
        let ends = within(&heard, 9.1..11.0).is_empty();
        require(is_like_a_walk && ends && besides_steps(&heard).is_empty(), (walked, story(&heard)))
    });
}

#[test]
fn a_position_that_flickers_between_two_places_is_no_walk() {
    for_all(Report::all().filter(|it| !it.has_velocity), |report| {
        silence(&report.play(6.0, |t| [(t % 1.0).round(), 0.0, 0.0], |it, _| it))
    });
}
