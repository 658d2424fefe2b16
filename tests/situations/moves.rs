//! Wall kicks, late rays, ladders and crawling.

use footpace::EventKind::{Jump, Landing, Scuff};
use footpace::{Gait, Support, Surface};

use super::*;

#[test]
fn a_kick_off_a_wall_sounds_and_a_double_jump_does_not() {
    // The velocity before the second jump, after it, and whether there was a wall.
    let turns = [
        ([4.0, 0.0], [-4.0, 0.0], true),
        ([0.0, 0.0], [-3.0, 0.0], true),
        ([6.0, 0.0], [6.0, 3.0], true),
        ([4.0, 0.0], [4.0, 0.0], false),
        ([4.0, 0.0], [7.0, 0.0], false),
        ([0.0, 0.0], [0.0, 0.0], false),
    ];
    for_all(with(Report::natural(), turns), |&(report, (before, after, is_kick))| {
        let height = |t: f64| match t {
            ..1.5 => (5.0 * (t - 1.0) - 5.0 * (t - 1.0).powi(2)).max(0.0),
            _ => (1.25 + 5.0 * (t - 1.5) - 5.0 * (t - 1.5).powi(2)).max(0.0),
        };
        let path = |t: f64| {
            let [x, z] =
                [0, 1].map(|axis| before[axis] * t.min(1.501) + after[axis] * (t - 1.501).max(0.0));
            [x, height(t), z]
        };
        let dress = |frame: Frame, t: f64| {
            frame.grounded(height(t) == 0.0).jump(report.is_at(t, 1.001) || report.is_at(t, 1.501))
        };
        let heard = within(&report.play(3.2, path, dress), 1.2..3.2);
        let expected = if is_kick { &[Jump, Landing][..] } else { &[Landing] };
        require(besides_steps(&heard) == expected, story(&heard))
    });
}

#[test]
fn a_landing_waits_two_frames_for_its_surface_and_no_longer() {
    for_all(with(Report::natural(), [0.0, 1.0, 2.0, 99.0]), |&(report, missed_frames)| {
        let frame_s = 1.0 / (report.hz * report.size.sqrt());
        let path = |t: f64| [3.0 * t, -5.0 * (t.clamp(1.0, 1.603) - 1.0).powi(2), 0.0];
        let dress = |frame: Frame, t: f64| match t {
            ..1.0 => frame.surface(Surface::WOOD),
            ..1.603 => frame.grounded(false),
            _ => frame.surface((t >= 1.603 + missed_frames * frame_s).then_some(Surface::DIRT)),
        };
        let heard = report.play(2.2, path, dress);
        let floor = if missed_frames < 99.0 { Surface::DIRT } else { Surface::WOOD };
        let waits_s = if missed_frames < 99.0 { missed_frames * frame_s } else { 0.12 };
        let landings = of_kind(&within(&heard, 1.6..1.604 + frame_s + waits_s), Landing);
        require(landings.iter().map(Event::surface).eq([floor]), story(&heard))
    });
}

#[test]
fn a_ladder_keeps_a_name_that_begins_with_ladder_under_natural_only() {
    let climbed = |rules: &Rules, name| {
        let dress = |frame: Frame, _| {
            frame.velocity([0.0, 2.0, 0.0]).support(Support::Ladder).surface(Surface::named(name))
        };
        events(rules, frames(60.0, 1.0, dress))[0].surface().to_string()
    };
    let names = ["ladder_wood", "LadderRope", "wood"];
    assert_eq!(names.map(|it| climbed(&natural(), it)), ["ladder_wood", "ladderrope", "ladder"]);
    assert_eq!(names.map(|it| climbed(&Rules::default(), it)), ["ladder"; 3]);
}

#[test]
fn a_crawl_is_slow_scuffs_under_natural_and_never_a_step() {
    for_all(with(Report::all(), [0.3, 0.6, 2.0]), |&(report, speed)| {
        let crawled =
            report.play(6.0, |t| along_line(speed * t), |it, _| it.support(Support::Crawling));
        let walked = report.play(6.0, |t| along_line(speed * t), |it, _| it);
        let scuffs = if report.preset == Preset::Natural { 3..walked.len() } else { 0..1 };
        require(
            scuffs.contains(&crawled.len()) && of_kind(&crawled, Scuff) == crawled,
            story(&crawled),
        )
    });
    let crawl =
        |speed| frames(60.0, 3.0, move |it, _| at_speed(it, speed).support(Support::Crawling));
    assert_eq!(events(&natural(), crawl(0.6))[0].gait(), Gait::Crouch);
    assert_eq!(events(&natural(), crawl(0.0)), []);
    assert_eq!(events(&natural_with(|rules| rules.scuffs(false)), crawl(0.6)), []);
}
