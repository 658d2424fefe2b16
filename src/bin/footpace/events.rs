//! `footpace events`: the events as CSV, or every decision with its reason.

use std::collections::HashMap;
use std::io::{self, Write};

use footpace::{Event, Outcome, Walker};

use crate::input::{InputArgs, RulesArg};
use crate::output::{self, Decimal, text_cell};

const HEADER: &str = "time,character,kind,surface,foot,volume";
const EXPLAIN_HEADER: &str =
    "time,character,kind,surface,foot,volume,speed,threshold,rule,reason,steps,explanation";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RulesArg,
    /// List every decision, silent ones too, with the speed, the threshold and the rule
    #[arg(long)]
    explain: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.load()?;
    let input = args.input.open()?;
    input.check()?;

    output::table(if args.explain { EXPLAIN_HEADER } else { HEADER }, |out| {
        let mut walkers = HashMap::new();
        for row in input.frames()? {
            let (character, frame) = row?;
            // Boxed, so that the spare room in a large map stays small.
            let fresh = || Box::new(Walker::new(input.world()).numbered(character));
            let outcome = walkers.entry(character).or_insert_with(fresh).advance(&rules, &frame);
            match args.explain {
                true => write_decisions(out, character, &outcome)?,
                false => write_events(out, character, &outcome)?,
            }
        }
        Ok(())
    })
}

fn write_events(out: &mut impl Write, character: u64, outcome: &Outcome) -> io::Result<()> {
    for event in outcome.events() {
        write_event_cells(out, character, &event)?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_decisions(out: &mut impl Write, character: u64, outcome: &Outcome) -> io::Result<()> {
    for decision in outcome.decisions() {
        match decision.event() {
            Some(event) => write_event_cells(out, character, &event)?,
            None => write!(out, "{:.6},{character},,,,", decision.time_s())?,
        }
        for speed in [outcome.speed(), outcome.threshold()] {
            write!(out, ",")?;
            speed.map_or(Ok(()), |speed| write!(out, "{}", Decimal::<3>(speed)))?;
        }
        let reason = decision.reason();
        let explanation = text_cell(reason.explanation());
        writeln!(out, ",{},{},{},{explanation}", reason.rule(), reason.name(), decision.steps())?;
    }
    Ok(())
}

fn write_event_cells(out: &mut impl Write, character: u64, event: &Event) -> io::Result<()> {
    write!(
        out,
        "{:.6},{character},{},{},{},{}",
        event.time_s(),
        event.kind().name(),
        text_cell(event.surface().name()),
        event.foot().name(),
        Decimal::<6>(event.volume()),
    )
}
