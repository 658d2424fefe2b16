//! `footpace audit`: plays scripted input through a rule set, and counts what can be heard.
//!
//! Every measurement is a scenario's TOML, run on a [`footpace::Walker`], so any can be replayed.

mod bench;
mod landings;
mod leaks;
mod parallel;
mod report;
mod running;
mod script;
mod search;
mod sneaking;
mod table;

use std::io::Write;

use anyhow::Context;

use crate::input::RulesArg;
use crate::output;
use bench::Bench;
use report::{Part, Report};
use search::Family;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArg,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    /// Print only the fastest near-silent input, as a scenario to replay
    #[arg(long, conflicts_with_all = ["json", "only"])]
    best_scenario: bool,
    /// Run only these parts
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
    /// Search only these families of input
    #[arg(long, value_name = "FAMILY", value_delimiter = ',')]
    family: Vec<Family>,
    /// How many random walks the family `free` makes; more find more
    #[arg(long, value_name = "COUNT", default_value_t = 6, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    free_walks: u32,
    /// Match your game's movement with a setting of a scenario's mover, such as crouch_factor=0.5
    #[arg(long, value_name = "NAME=NUMBER", value_parser = mover_setting)]
    mover: Vec<(String, f64)>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let bench = Bench::new(args.rules.load()?, &args.mover)?;
    let parts = if args.best_scenario { &[Part::Search][..] } else { &args.only };
    let report = Report::measure(&bench, parts, &args.family, args.free_walks);
    let mut out = output::stdout();
    if args.best_scenario {
        let scenario = report.best_scenario().context("the search found no near-silent input")?;
        out.write_all(scenario.as_bytes())?;
    } else if args.json {
        // Through a string, so that a closed pipe stays an `io::Error`.
        writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?;
    } else {
        write!(out, "{report}")?;
    }
    Ok(out.flush()?)
}

fn mover_setting(text: &str) -> Result<(String, f64), &'static str> {
    let (name, number) = text.split_once('=').ok_or("expected NAME=NUMBER")?;
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err("expected the name of a mover setting before the =");
    }
    Ok((name.to_owned(), number.trim().parse().map_err(|_| "expected a number after the =")?))
}
