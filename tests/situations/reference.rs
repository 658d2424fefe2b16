//! The reference situations, which lie beside the repository: alone, and through an audio thread.

use footpace::EventKind::{Impact, Jump, Landing, Scuff, Step};
use footpace::{Surface, World};

use super::*;
use crate::support::lanes::{alone_and_threaded, lanes};
use crate::support::shared;

fn is_right(trace: &str, preset: Preset, lanes: &[Vec<Event>]) -> bool {
    let heard = &lanes[0];
    let count = |kind| of_kind(heard, kind).len();
    let is_silent_from = |from_s| within(heard, from_s..f64::MAX).is_empty();
    let is_on = |events: &[Event], name| {
        events.len() >= 5 && events.iter().all(|it| it.surface().name() == name)
    };
    match trace.trim_end_matches(".csv") {
        "crawl" => (4..=8).contains(&heard.len()) && count(Scuff) == heard.len(),
        "carpet-and-metal" => {
            heard[heard.len() - 1].hearing_radius() <= 0.75 * heard[0].hearing_radius()
        }
        "ladder-material" => is_on(heard, "ladder_wood") && is_on(&lanes[1], "ladder_metal"),
        "wall-jump" => besides_steps(heard) == [Jump, Jump, Landing],
        "wedged-on-a-slope" => (1..=2).contains(&count(Landing)) && is_silent_from(1.8),
        // The shooter rules believe a first frame's velocity, as their own cases demand.
        "tremble-on-the-spot" => is_silent_from(if preset == Preset::Natural { 0.0 } else { 1e-6 }),
        "land-with-a-late-ray" => {
            of_kind(heard, Impact).iter().map(Event::surface).eq([Surface::DIRT])
        }
        "grid-diagonal" => {
            heard.len() >= 20 && (heard.len() - 2..heard.len() * 3 / 2).contains(&lanes[1].len())
        }
        "grid-slow" => (12..=18).contains(&count(Step)) && count(Step) == heard.len(),
        "glider-opens" | "jetpack" | "respawn-from-a-fall" => {
            heard.len() >= 3 && is_silent_from(1.0)
        }
        "drop-with-slower-physics" | "drop-with-faster-physics" => {
            within(heard, 1.2..2.43).is_empty() && besides_steps(heard) == [Impact]
        }
        "sneak-through-lag" => heard.is_empty(),
        _ => false,
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_situation_on_two_legs_comes_out_right() {
    let mut table = csv::Reader::from_path(shared("situations/cases.csv")).unwrap();
    let mut cases: Vec<[String; 4]> = table.deserialize().map(Result::unwrap).collect();
    cases.retain(|[_, _, setting, _]| setting.is_empty());
    assert_eq!(cases.len(), 15);
    for_all(cases, |[trace, presets, ..]| {
        presets.split(' ').map(|name| Preset::named(name).unwrap()).try_for_each(|preset| {
            let lanes: Vec<_> =
                lanes(&format!("situations/{trace}"), &preset.into()).into_values().collect();
            require(
                is_right(trace, preset, &lanes),
                (preset, lanes.iter().map(|it| story(it)).collect::<Vec<_>>()),
            )
        })
    });
}

#[test]
fn a_crowd_drifts_apart_in_an_engine_as_it_does_alone() {
    let walk = frames(60.0, 4.5, |it, _| at_speed(it, 1.4));
    let rows = walk.iter().flat_map(|&frame| (0..30).map(move |who| (who, frame)));
    let mut instants = times(
        &alone_and_threaded(World::METRIC, rows, &natural())
            .into_values()
            .flatten()
            .collect::<Vec<_>>(),
    );
    instants.sort_by(f64::total_cmp);
    let steps = instants.len();
    instants.dedup();
    assert_eq!((steps / 10, steps - instants.len()), (25, 29));
}
