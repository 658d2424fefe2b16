//! Gliders, jetpacks, and falls that a teleport ends.

use footpace::Surface;

use super::*;

#[test]
fn a_glider_is_silent_though_its_ray_names_the_ground_below() {
    for_all(with(Report::all(), [0.3, 1.2, 3.0]), |&(report, opens_s)| {
        let path = |t: f64| {
            let (fallen_s, glided_s) =
                ((t - 1.0).clamp(0.0, opens_s), (t - 1.0 - opens_s).max(0.0));
            let eased_m = (9.8 * opens_s - 2.0) / 3.0 * (1.0 - libm::exp(-3.0 * glided_s));
            [8.0 * t, 90.0 - 4.9 * fallen_s * fallen_s - 2.0 * glided_s - eased_m, 0.0]
        };
        let heard = report.play(7.0, path, |it, t| it.grounded(t < 1.0).surface(Surface::GRAVEL));
        silence(&within(&heard, 1.0..7.0))
    });
}

#[test]
fn a_jetpack_is_silent_at_any_rhythm() {
    for_all(with(Report::all(), [0.3, 0.5, 1.0, 2.0]), |&(report, period_s)| {
        let rate = std::f64::consts::TAU / period_s;
        let path = |t: f64| {
            let flown_s = (t - 1.0).max(0.0);
            [5.0 * t, 90.0 - 9.8 / rate * (flown_s - libm::sin(rate * flown_s) / rate), 0.0]
        };
        let heard = report.play(6.0, path, |it, t| it.grounded(t < 1.0).surface(Surface::GRAVEL));
        silence(&within(&heard, 1.0..6.0))
    });
}

fn falling(t: f64) -> [f64; 3] {
    [4.0 * t, -4.9 * (t - 1.0).max(0.0).powi(2), 0.0]
}

#[test]
fn a_teleport_ends_a_fall_in_silence() {
    let homes = [[0.0, 0.0, 0.0], [12.0, 0.0, 0.0], [90.0, -19.0, 5.0], [0.0, -400.0, 0.0]];
    // Marked or not, with the flag up to date or a frame behind.
    let habits = [(true, 0.0), (false, 0.0), (true, 0.02), (false, 0.02)];
    for_all(with(with(Report::all(), homes), habits), |&((report, home), (is_marked, late_s))| {
        let dress = |frame: Frame, t: f64| {
            let frame = frame.grounded(!(1.0..2.987 + late_s).contains(&t));
            frame.teleport(is_marked && report.is_at(t, 2.987))
        };
        let heard = report.play(5.0, |t| if t < 2.987 { falling(t) } else { home }, dress);
        silence(&within(&heard, 1.0..5.0))
    });
}

#[test]
fn so_it_does_with_no_ground_flag() {
    for_all(Report::natural(), |report| {
        let heard = report.play(5.0, |t| if t < 2.987 { falling(t) } else { [0.0; 3] }, |it, _| it);
        silence(&within(&heard, 1.3..5.0))
    });
}

#[test]
fn a_fall_that_goes_on_after_a_portal_or_a_correction_still_ends_in_an_impact() {
    for_all(with(Report::all(), [(0.3, 2.9), (50.0, 1.5)]), |&(report, (aside_m, at_s))| {
        let path = |t: f64| {
            let [x, y, _] = falling(t.min(3.0));
            [x, y, if t < at_s + 0.003 { 0.0 } else { aside_m }]
        };
        let heard = report.play(4.0, path, |it, t| it.grounded(!(1.0..3.0).contains(&t)));
        require(besides_steps(&heard) == [EventKind::Impact], story(&heard))
    });
}

#[test]
fn a_flight_at_any_steady_speed_is_no_row_of_teleports() {
    for_all(with(Report::all(), [(90.0, 15.0), (0.0, 90.0)]), |&(report, (onward, down))| {
        let path = |t: f64| [onward * t.min(2.003), -down * t.min(2.003), 0.0];
        let heard = report.play(3.0, path, |it, t| it.grounded(t >= 2.003));
        require(heard.first().map(Event::kind) == Some(EventKind::Impact), story(&heard))
    });
}
