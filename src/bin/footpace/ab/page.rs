//! `index.html`: the sources in `web`, with the run's data inlined. And the small files around it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;

use serde::Serialize;

use super::clips::{SCRIPT_END, SCRIPT_START};
use super::comparison::Comparison;
use super::experiment::Names;
use super::settings::Setting;
use super::staging::Staging;
use super::track::STATES;

pub const FILE_NAME: &str = "index.html";
/// It opens the page on the preference test, so that no name is seen first.
pub const FOR_LISTENERS: &str = "listen.html";
/// By this, an open page knows that a later run has replaced its clips.
const STAMP: &str = "page-audio/run/id.js";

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
    "folder.js",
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
    "results_file.js",
    "abx_results.js",
    "preference_results.js",
    "results.js",
    "hearing.js",
    "round_setup.js",
    "blind_test.js",
    "keyboard.js",
    "address.js",
    "scenario_list.js",
    "app.js"
);

#[derive(Serialize)]
struct PageData<'a> {
    experiment: &'a str,
    stamp: &'static str,
    #[serde(flatten)]
    page: &'a Page<'a>,
    states: [&'static str; STATES.len()],
    reasons: BTreeMap<&'static str, &'static str>,
}

#[derive(Serialize)]
pub struct Page<'a> {
    pub names: &'a Names,
    pub settings: &'a [Setting],
    pub matches_loudness: bool,
    pub comparisons: &'a [Comparison],
}

/// Call it before any clip is staged, so that the stamp changes before a clip does.
pub fn stamp_file(staging: &mut Staging) -> anyhow::Result<File> {
    staging.create(STAMP)
}

pub fn write(page: &Page, mut stamp: File, staging: &mut Staging) -> anyhow::Result<()> {
    let experiment = page.names.experiment_id(page.comparisons);
    writeln!(stamp, "{SCRIPT_START}'{experiment}'{SCRIPT_END}")?;
    staging.create(FOR_LISTENERS)?.write_all(joined!("listen.html").as_bytes())?;
    Ok(staging.create(FILE_NAME)?.write_all(html(page, &experiment)?.as_bytes())?)
}

fn html(page: &Page, experiment: &str) -> anyhow::Result<String> {
    let reasons = page
        .comparisons
        .iter()
        .flat_map(|comparison| &comparison.shown.characters)
        .flat_map(|character| &character.tracks)
        .flat_map(|track| &track.marks)
        .flat_map(|mark| [Some(mark.reason), mark.wait.as_ref().and_then(|wait| wait.cause)])
        .flatten()
        .map(|reason| (reason.name(), reason.explanation()))
        .collect();
    let states = STATES.map(|(name, _)| name);
    let page_data = PageData { experiment, stamp: STAMP, page, states, reasons };
    // With no `<` left, no name can end the script element or open a comment in it.
    let data = serde_json::to_string(&page_data)?.replace('<', "\\u003c");
    // The data goes in last, so that a name that looks like a placeholder stays as it is.
    let page = TEMPLATE.replacen("/*STYLE*/", STYLE, 1).replacen("/*SCRIPT*/", SCRIPT, 1);
    Ok(page.replacen("/*DATA*/", &data, 1))
}
