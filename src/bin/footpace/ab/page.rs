//! `index.html`: the sources in `web`, with the run's data inlined.

use std::collections::BTreeMap;

use serde::Serialize;

use super::comparison::Comparison;
use super::settings::Setting;
use super::track::STATES;

pub const FILE_NAME: &str = "index.html";

macro_rules! joined {
    ($($file:literal),*) => { concat!($(include_str!(concat!("web/", $file)), "\n"),*) };
}

const TEMPLATE: &str = joined!("index.html");
const STYLE: &str = joined!(
    "base.css",
    "layout.css",
    "player.css",
    "timeline.css",
    "decisions.css",
    "blind_test.css",
    "small_screens.css"
);
/// They share one scope, as a page on disk cannot import modules. Only the last does anything on load.
const SCRIPT: &str = joined!(
    "data.js",
    "dom.js",
    "view_area.js",
    "clock.js",
    "exact_deck.js",
    "streaming_deck.js",
    "player.js",
    "transport.js",
    "sides.js",
    "lanes.js",
    "marks.js",
    "words.js",
    "heading.js",
    "tip.js",
    "gestures.js",
    "timeline.js",
    "decisions.js",
    "inspector.js",
    "scoring.js",
    "records.js",
    "results.js",
    "hearing.js",
    "blind_test.js",
    "keyboard.js",
    "address.js",
    "scenario_list.js",
    "app.js"
);

#[derive(Serialize)]
struct PageData<'a> {
    rules: &'a [String; 2],
    settings: &'a [Setting],
    states: [&'static str; STATES.len()],
    reasons: BTreeMap<&'static str, &'static str>,
    comparisons: &'a [Comparison],
}

pub fn html(
    rules: &[String; 2],
    settings: &[Setting],
    comparisons: &[Comparison],
) -> anyhow::Result<String> {
    let reasons = comparisons
        .iter()
        .flat_map(|comparison| &comparison.shown.characters)
        .flat_map(|character| &character.tracks)
        .flat_map(|track| &track.marks)
        .flat_map(|mark| [Some(mark.reason), mark.wait.as_ref().and_then(|wait| wait.cause)])
        .flatten()
        .map(|reason| (reason.name(), reason.explanation()))
        .collect();
    let states = STATES.map(|(name, _)| name);
    let page_data = PageData { rules, settings, states, reasons, comparisons };
    // With no `<` left, no name can end the script element or open a comment in it.
    let data = serde_json::to_string(&page_data)?.replace('<', "\\u003c");
    // The data goes in last, so that a name that looks like a placeholder stays as it is.
    let page = TEMPLATE.replacen("/*STYLE*/", STYLE, 1).replacen("/*SCRIPT*/", SCRIPT, 1);
    Ok(page.replacen("/*DATA*/", &data, 1))
}
