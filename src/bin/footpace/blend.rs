//! `footpace blend`: the torso's weights as CSV.

use std::collections::HashMap;
use std::io::Write;

use footpace::TorsoBlend;

use crate::input::{InputArgs, RulesArg};
use crate::output::{self, Decimal};

const HEADER: &str = "time,character,moving,idle,crouch_idle,walk,run,crouch_walk";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RulesArg,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.load()?;
    let input = args.input.open()?;
    input.check()?;

    output::table(HEADER, |out| {
        let mut torsos = HashMap::new();
        for row in input.frames()? {
            let (character, frame) = row?;
            let torso = torsos.entry(character).or_insert_with(|| TorsoBlend::new(input.world()));
            let Some(weights) = torso.advance(&rules, &frame) else { continue };
            write!(out, "{:.6},{character}", frame.get_time_s())?;
            for weight in [
                weights.moving(),
                weights.idle(),
                weights.crouch_idle(),
                weights.walk(),
                weights.run(),
                weights.crouch_walk(),
            ] {
                write!(out, ",{}", Decimal::<6>(weight))?;
            }
            writeln!(out)?;
        }
        Ok(())
    })
}
