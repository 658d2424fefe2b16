//! `footpace rules`: a rule set as commented TOML.

use std::ffi::OsString;
use std::io::Write;

use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// A preset (consistent, legacy, classic, natural or proposal), or a TOML file to show with every setting that counts
    #[arg(default_value = "consistent")]
    rules: OsString,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = input::load_rules(&args.rules)?;
    let mut out = output::stdout();
    out.write_all(rules.to_toml().as_bytes())?;
    Ok(out.flush()?)
}
