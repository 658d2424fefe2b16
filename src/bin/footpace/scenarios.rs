//! `footpace scenarios`: the built-in scenarios, or the script of one.

use std::io::Write;

use anyhow::Context;
use footpace::sim::Scenario;

use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Print this scenario's TOML script, to start your own from
    name: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = output::stdout();
    if let Some(name) = args.name {
        let scenario = Scenario::named(&name).with_context(|| {
            format!("there is no scenario `{name}`; `footpace scenarios` lists them")
        })?;
        out.write_all(scenario.toml().as_bytes())?;
    } else {
        let scenarios = Scenario::all();
        let width = scenarios.iter().map(|scenario| scenario.name().len()).max().unwrap_or(0);
        for scenario in scenarios {
            writeln!(out, "{:width$}  {}", scenario.name(), scenario.listen_for())?;
        }
    }
    Ok(out.flush()?)
}
